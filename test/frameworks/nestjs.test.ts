import { test } from "vitest";
import { check } from "../reach/check.ts";

test("NestJS starts at main and calls decorated handlers", () =>
  check(
    {
      "package.json": '{"private":true,"dependencies":{"@nestjs/core":"10"}}',
      "src/main.ts": `import { NestFactory } from "@nestjs/core";\nimport { AppModule } from "./app.module";
NestFactory.create(AppModule);`,
      "src/app.module.ts": `import { Module } from "@nestjs/common";\nimport { BooksController } from "./books.controller";
@Module({ controllers: [BooksController] })\nexport class AppModule {}`,
      "src/books.controller.ts": `import { Controller, Get } from "@nestjs/common";\nimport { Books } from "./books";
@Controller("books")
export class BooksController {
  constructor(private books: Books) {}
  @Get()
  list() { return this.books.all(); }
}`,
      "src/books.ts": `import { Injectable } from "@nestjs/common";
@Injectable()\nexport class Books {\n  all() {}\n  spare() {}\n}`,
    },
    ["src/books.ts:Books.spare"],
  ));
