import { expect, test } from "vitest";
import { routesOf } from "./check.ts";

test("Express: routers through modules, parameters and factories", async () => {
  const routes = await routesOf(`
-- server.js --
const express = require("express");
const { make } = require("./make");
const app = express();
app.use("/orders", require("./orders"));
require("./setup")(app);
const [a, b] = [1, 2];
const users = make();
const teams = make();
users.get("/", list);
teams.post("/:id(\\\\d+)", list);
app.use("/users", users).use("/teams", teams);
function list() {}
new Map().get("/no", list);
-- make.js --
const { Router } = require("express");
exports.make = function () { return Router(); };
-- orders.js --
const router = require("express").Router();
function load() {}
function guard() {}
router.route("/:id").get(guard, (request, response) => response.json(load())).delete(guard);
module.exports = router;
-- setup.js --
function ping() {}
module.exports = (app) => { app.all("/ping", ping); };
-- tests/orders.js --
const request = require("supertest");
function drops(app) { return request(app).delete("/orders/1"); }
`);
  expect(routes).toMatchInlineSnapshot(`
    [
      "GET /orders/{id} → guard, load",
      "DELETE /orders/{id} → guard ← drops",
      "GET /users → list",
      "POST /teams/{id} → list",
      "ANY /ping → ping",
    ]
  `);
});

test("Fastify plugins, Hono's chains and NestJS controllers", async () => {
  const routes = await routesOf(`
-- fastify/server.ts --
import Fastify from "fastify";
import notes from "./notes";
const app = Fastify();
app.register(notes, { prefix: "/notes" });
-- fastify/notes.ts --
import type { FastifyInstance } from "fastify";
function save() {}
export default async function notes(server: FastifyInstance) {
  server.get("/", save);
  server.route({ method: ["PUT"], url: "/:id", handler: save });
}
-- hono/app.ts --
import { Hono } from "hono";
import books from "./books";
export const app = new Hono().basePath("/api");
app.route("/books", books);
-- hono/books.ts --
import { Hono } from "hono";
function show() {}
export default new Hono().get("/:id{[0-9]+}", show).post("/", (c) => show());
-- nest/main.ts --
import { NestFactory } from "@nestjs/core";
async function start() { (await NestFactory.create()).setGlobalPrefix("v2"); }
-- nest/cats.ts --
import { Controller, Get, Post } from "@nestjs/common";
@Controller("cats")
export class Cats {
  @Get(":id") one() {}
  @Post() add() {}
}
`);
  expect(routes).toMatchInlineSnapshot(`
    [
      "GET /notes → save",
      "PUT /notes/{id} → save",
      "GET /api/books/{id} → show",
      "POST /api/books → show",
      "GET /v2/cats/{id} → Cats.one",
      "POST /v2/cats → Cats.add",
    ]
  `);
});

test("Next.js and SvelteKit routes follow from folders", async () => {
  const routes = await routesOf(`
-- next/package.json --
{ "dependencies": { "next": "15" } }
-- next/app/(shop)/items/[id]/page.tsx --
export default function Item() {}
-- next/app/api/[...rest]/route.ts --
export async function POST() {}
export const runtime = "edge";
-- next/pages/api/hello.ts --
export default function hello() {}
-- kit/package.json --
{ "devDependencies": { "@sveltejs/kit": "2" } }
-- kit/src/routes/blog/[slug]/+page.svelte --
<h1>Post</h1>
-- kit/src/routes/blog/[slug]/+page.server.ts --
export function load() {}
export const actions = {};
-- kit/src/routes/feed/+server.ts --
export const GET = () => 1;
-- other/app/page.tsx --
export default function Page() {}
`);
  expect(routes).toMatchInlineSnapshot(`
    [
      "GET /blog/{slug} → load",
      "POST /blog/{slug} → actions",
      "GET /feed → GET",
      "GET /items/{id} → Item",
      "POST /api/{rest} → POST",
      "ANY /api/hello → hello",
    ]
  `);
});

test("requests: instances, wrappers, generated clients and what cannot be known", async () => {
  const routes = await routesOf(`
-- server.js --
import express from "express";
const app = express();
function handle() {}
app.get("/api/books", handle);
app.post("/api/books", handle);
app.get("/api/books/:id", handle);
app.get("/status", handle);
-- web/http.ts --
import axios from "axios";
export const api = axios.create({ baseURL: "/api" });
export const PATHS = { books: "/api/books" };
export function send(path: string, options?: object) { return fetch("/api" + path, options); }
-- web/use.ts --
import { api, PATHS, send } from "./http";
export const viaInstance = (id) => api.get(\`/books/\${id}\`);
export const viaWrapper = () => send("/books", { method: "POST" });
export const viaConstant = () => fetch(PATHS.books);
export const generated = (id) => request(config, { method: "GET", url: "/api/books/{id}", path: { id } });
export const anyMethod = (options) => fetch("/api/books", options);
export const unknownHost = () => fetch(\`\${process.env.BASE}/status\`);
export const otherHost = () => fetch("https://example.org/status");
export const noRequest = (cache) => cache.get("/status");
`);
  expect(routes).toMatchInlineSnapshot(`
    [
      "GET /api/books → handle ← viaConstant, anyMethod?",
      "POST /api/books → handle ← viaWrapper, anyMethod?",
      "GET /api/books/{id} → handle ← viaInstance, generated",
      "GET /status → handle ← unknownHost?",
    ]
  `);
});

test("routers and routes that a loop declares", async () => {
  const routes = await routesOf(`
-- app.js --
import express from "express";
const app = express();
const users = express.Router();
const teams = express.Router();
function list() {}
function about() {}
users.get("/", list);
teams.get("/", list);
const mounted = [{ path: "/users", router: users }, { path: "/teams", router: teams }];
mounted.forEach((each) => app.use(each.path, each.router));
for (const [name, page] of [["about", about], ["help", list]]) app.get(\`/pages/\${name}\`, page);
`);
  expect(routes).toEqual([
    "GET /users → list",
    "GET /teams → list",
    "GET /pages/about → about",
    "GET /pages/help → list",
  ]);
});

test.each([
  [
    'app.setGlobalPrefix("api"); app.enableVersioning({ type: VersioningType.URI })',
    "/api/v1/cats /api/v2/cats/new /api/v3/cats/new /api/cats/up /api/dogs",
  ],
  ['app.enableVersioning({ defaultVersion: "4" })', "/v1/cats /v2/cats/new /v3/cats/new /cats/up /v4/dogs"],
  ["app.enableVersioning({ type: VersioningType.HEADER })", "/cats /cats/new /cats/up /dogs"],
])("NestJS versions after %s", async (setUp, paths) => {
  const routes = await routesOf(`
-- main.ts --
import { VersioningType } from "@nestjs/common";
function start(app) { ${setUp}; }
-- pets.ts --
import { Controller, Get, Version, VERSION_NEUTRAL } from "@nestjs/common";
@Controller({ path: "cats", version: "1" })
export class Cats {
  @Get() all() {}
  @Version(["2", "3"]) @Get("new") latest() {}
  @Version(VERSION_NEUTRAL) @Get("up") health() {}
}
@Controller("dogs")
export class Dogs {
  @Get() all() {}
}
`);
  expect(routes.map((route) => route.split(" ")[1])).toEqual(paths.split(" "));
});
