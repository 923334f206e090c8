import { expect, test } from "vitest";
import { routesOf } from "./check.ts";

test("Spring in Java and Kotlin", async () => {
  const routes = await routesOf(`
-- shop/Paths.java --
package shop;
class Paths { static final String PETS = "/pets"; }
-- shop/Pets.java --
package shop;
import org.springframework.web.bind.annotation.*;
@RestController @RequestMapping(Paths.PETS)
class Pets {
  @GetMapping({"/{id}", "/by-id/{id}"}) void show() {}
  @GetMapping("/new") void form() {}
  @RequestMapping(method = RequestMethod.POST) void add() {}
}
-- shop/Vets.kt --
package shop
import org.springframework.web.bind.annotation.*
@RestController
@RequestMapping("/vets")
class Vets {
    @DeleteMapping(value = ["/{id}"])
    fun drop() {}
}
-- tests/PetTests.java --
package shop;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.*;
class PetTests {
  void form() { mvc.perform(get("/pets/new")); }
  void show() { mvc.perform(get("/pets/{id}", 1)); }
  void add() { template.postForEntity("http://localhost:" + port + "/pets", null); }
  void drop() { client.delete().uri("/vets/1"); }
  void none() { map.get("/pets/new"); }
}
`);
  expect(routes).toMatchInlineSnapshot(`
    [
      "GET /pets/{id} → Pets.show ← PetTests.show",
      "GET /pets/by-id/{id} → Pets.show",
      "GET /pets/new → Pets.form ← PetTests.form",
      "POST /pets → Pets.add ← PetTests.add",
      "DELETE /vets/{id} → Vets.drop ← PetTests.drop",
    ]
  `);
});
