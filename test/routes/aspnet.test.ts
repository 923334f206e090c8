import { expect, test } from "vitest";
import { routesOf } from "./check.ts";

test("controllers, conventional routes and minimal APIs", async () => {
  const routes = await routesOf(`
-- Base.cs --
[ApiController, Route("api/[controller]")]
public abstract class ApiBase : ControllerBase {}
-- Controllers.cs --
public class OrdersController : ApiBase {
  [HttpGet] public void List() {}
  [HttpGet("{id:int}")] public void One(int id) {}
  [HttpPost("/checkout")] public void Pay() {}
  public void Helper() {}
}
public class HomeController : Controller {
  public void Details(int id) {}
}
-- Program.cs --
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapDefaultControllerRoute();
app.MapGet("/", () => Todos.Count());
app.MapGroup("/todos").WithTags("a").MapTodos();
-- Todos.cs --
public static class Todos {
  public static void MapTodos(this RouteGroupBuilder group) { group.MapPut("/{id}", Save); }
  static void Save() {}
  public static int Count() => 0;
}
-- tests/OrderTests.cs --
class OrderTests { async Task One() { await client.GetAsync($"/api/orders/{id}"); } }
`);
  expect(routes).toMatchInlineSnapshot(`
    [
      "GET /api/Orders → OrdersController.List",
      "GET /api/Orders/{id} → OrdersController.One ← OrderTests.One",
      "POST /checkout → OrdersController.Pay",
      "ANY /Home/Details/{id} → HomeController.Details",
      "GET / → Todos, Todos.Count",
      "PUT /todos/{id} → Todos.Save",
    ]
  `);
});

test("a project's own overloads, which take the handler first", async () => {
  const routes = await routesOf(`
-- Program.cs --
var app = WebApplication.CreateBuilder(args).Build();
var items = app.MapGroup("/items");
items.MapPost(Items.Create);
items.MapPut(Items.Update, "{id}");
-- Items.cs --
static class Items {
  public static void Create() {}
  public static void Update(int id) {}
  public static void MapPut(this IEndpointRouteBuilder builder, Delegate handler, string pattern) {
    builder.MapPut(pattern, handler);
  }
}
`);
  expect(routes).toEqual(["POST /items → Items.Create", "PUT /items/{id} → Items.Update"]);
});
