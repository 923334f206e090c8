import fc from "fast-check";
import { expect, test } from "vitest";
import { project } from "../repo.ts";

// The versions that each file can have. Null deletes it.
const VERSIONS = {
  "config.py": ['PREFIX = "/api"\n', 'PREFIX = "/v2"\n', "PREFIX = compute()\n", null],
  "main.py": ["", "app.include_router(books.router)", "app.include_router(books.router, prefix=PREFIX)"].map(
    (line) => `from fastapi import FastAPI\nimport books\nfrom config import PREFIX\napp = FastAPI()\n${line}\n`,
  ),
  "books.py": [
    ...['@router.get("/{id}")\ndef show(id): pass', '\n@router.get("/new")\ndef form(): pass', "def show(): pass"].map(
      (code) => `from fastapi import APIRouter\nrouter = APIRouter(prefix="/books")\n${code}\n`,
    ),
    null,
  ],
  "web/http.ts": ['export function send(path) { fetch("/api" + path); }', "export function send(path) {}", null],
  "web/use.ts": [
    'import { send } from "./http";\nexport function load() { send("/books/new"); }',
    'export function load(url) { fetch("/v2/books/1"); fetch(url); }',
    null,
  ],
  "web/package.json": ['{ "dependencies": { "next": "15" } }', "{}"],
  "web/app/api/books/new/route.ts": ["export function GET() {}", "\n\nexport function GET() {}", null],
};

const edit = fc.oneof(
  ...Object.entries(VERSIONS).map(([path, texts]) => fc.constantFrom(...texts).map((text) => [path, text])),
);

async function facts(repository) {
  const { nodes, edges } = await repository.export();
  const status = await repository.status();
  expect([status.nodes, status.edges]).toEqual([nodes.length, edges.length]);
  const routes = nodes.filter((node) => node.kind === "route");
  const possible = routes.length > 0 ? (await repository.explore(routes.map((route) => route.id))).possible : [];
  return { routes, possible, edges: edges.filter((edge) => edge.kind !== "composes") };
}

test("after any edits, the updated routes and requests equal fresh ones", async () => {
  let requests = 0;
  const property = fc.asyncProperty(fc.array(edit, { minLength: 8, maxLength: 10 }), async (edits) => {
    const texts = Object.fromEntries(
      Object.entries(VERSIONS).map(([path, all]) => [path, all[path === "main.py" ? 2 : 0]]),
    );
    const updated = await project(texts);
    await updated.repository.index();
    for (const [path, text] of edits) {
      texts[path] = text;
      updated.write({ [path]: text });
      const fresh = await project(texts);
      const expected = await facts(fresh.repository);
      await fresh.repository.close();
      expect(await facts(updated.repository)).toEqual(expected);
      requests += expected.edges.filter(({ to, kind }) => kind === "invokes" && to.startsWith("route:")).length;
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 4, endOnFailure: true });
  expect(requests).toBeGreaterThan(5);
});
