import { expect, test } from "vitest";
import { locateText } from "../../src/operations/locate/text.ts";
import { routesText } from "../../src/operations/routes/text.ts";
import { searchText } from "../../src/operations/search/text.ts";
import { project } from "../repo.ts";
import { APP, BORROW, REMOVE, SHOW } from "./library-app.ts";

const ids = (nodes) => nodes.map((node) => node.id);

test("the routes are listed with their handlers and callers", async () => {
  const { repository } = await project(APP);
  const result = await repository.routes();
  expect(result.routes.find(({ id }) => id === BORROW)).toMatchObject({
    kind: "route",
    path: "api/app.py",
    method: "POST",
    url: "/api/books/{book_id}/loans",
    handlers: ["api/app.py:borrow"],
    callers: ["web/books.ts:take", "tests/test_books.py:test_loan"],
  });
  expect(routesText(result, "")).toBe(`GET /api/books/new → api/app.py:blank_form
DELETE /api/books/{book_id} → api/app.py:remove
GET /api/books/{book_id} → api/app.py:show
POST /api/books/{book_id}/loans → api/app.py:borrow
  ← web/books.ts:take, 1 test
GET /{page} → api/app.py:fallback`);
  expect(routesText(result, "", 110)).toMatch(/2 of 5 routes shown.+\nCallers are left out/);
  const cases = [
    ["loans", BORROW],
    ["/loans", BORROW],
    ["borrow", BORROW],
    ["DELETE", REMOVE],
    ["GET http://localhost:8000/api/books/7?x=1", SHOW],
    ["/api/books/7", SHOW, REMOVE],
    ["authors"],
  ];
  for (const [text, ...expected] of cases) {
    expect([text, ...ids((await repository.routes(text)).routes)]).toEqual([text, ...expected]);
  }
});

test("search and locate take a URL", async () => {
  const { repository } = await project(APP);
  const found = await repository.search("POST /api/books/7/loans");
  expect(ids(found.results)).toEqual([
    BORROW,
    "api/app.py:borrow",
    "web/books.ts:take",
    "tests/test_books.py:test_loan",
  ]);
  expect(searchText(found)).toMatch(/^route:POST .+\n.*borrow \[21-23\] {2}handles POST/);
  expect(ids((await repository.search("who answers DELETE /api/books/7?")).results)[0]).toBe(REMOVE);
  expect(ids((await repository.search("/api/books/7/loans", { path: "web" })).results)).toEqual(["web/books.ts:take"]);

  const located = await repository.locate("The form is blank, and `DELETE https://example.com/api/books/7` gives 500.");
  expect(located.functions[0]).toMatchObject({ id: "api/app.py:remove" });
  expect(locateText(located)).toContain("handles DELETE /api/books/{book_id}");
  const link = await repository.locate("The form is blank, as in https://example.com/issues/7 and /usr/lib/x.");
  expect(locateText(link)).not.toContain("handles");
});

test("a request that no route answers says which do", async () => {
  const { repository } = await project(APP);
  await expect(repository.fetch("PUT /api/books/7")).rejects.toThrow(`That path has:\n  ${SHOW}\n  ${REMOVE}`);
  await expect(repository.fetch("/home/me/gone.py")).rejects.toThrow("There is no node");
  await expect(repository.notesDoc("/api/books/7")).rejects.toMatchObject({ code: "ambiguous_id" });
});
