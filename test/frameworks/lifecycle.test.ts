import { expect, test } from "vitest";
import { edgesOf } from "./edges.ts";

test("NestJS and Angular call their hooks, where they are imported", async () => {
  const edges = await edgesOf(`
-- warmup.ts --
import { Injectable } from "@nestjs/common";
@Injectable() class Warmup { onModuleInit() {} spare() {} }
-- shell.ts --
import { Component } from "@angular/core";
@Component({}) class Shell { ngOnInit() {} spare() {} }
-- plain.ts --
class Plain { onModuleInit() {} ngOnInit() {} }
`);
  expect(edges).toMatchInlineSnapshot(`
    [
      "Shell ⇒ Shell.ngOnInit",
      "Warmup ⇒ Warmup.onModuleInit",
    ]
  `);
});

test("Spring prepares the model and the binder before each handler of the same controller", async () => {
  const edges = await edgesOf(`
-- Owners.java --
import org.springframework.web.bind.annotation.*;
class Owners {
  @ModelAttribute("owner") Object findOwner() { return null; }
  @InitBinder void bind() {}
  @PostMapping("/a") void save(@ModelAttribute Object owner) {}
  @GetMapping("/b") void show() {}
}
class Pets { @GetMapping("/c") void list() {} }
`);
  expect(edges).toEqual([
    "Owners.save ⇒ Owners.bind",
    "Owners.save ⇒ Owners.findOwner",
    "Owners.show ⇒ Owners.bind",
    "Owners.show ⇒ Owners.findOwner",
  ]);
});
