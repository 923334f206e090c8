import { test } from "vitest";
import { check } from "../reach/check.ts";

test("ASP.NET runs the program and its controllers", () =>
  check(
    {
      "Shop.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web"></Project>',
      "Program.cs": "var app = WebApplication.CreateBuilder(args).Build();\napp.MapControllers();\napp.Run();\n",
      "BooksController.cs": `using Microsoft.AspNetCore.Mvc;\nnamespace Shop;
[ApiController]\n[Route("books")]
public class BooksController : ControllerBase {
  [HttpGet]\n  public int List() => new Books().Count();
  private void Spare() {}
}\n`,
      "Books.cs": "namespace Shop;\npublic class Books {\n  public int Count() => 0;\n  public void Old() {}\n}\n",
    },
    ["Books.cs:Books.Old", "BooksController.cs:BooksController.Spare"],
  ));
