import { expect, test } from "vitest";
import { exploreText } from "../../src/operations/explore/text.ts";
import { fetchText } from "../../src/operations/fetch/text.ts";
import { parseRequest } from "../../src/operations/shared/urls.ts";
import { project } from "../repo.ts";
import { APP, BORROW, REMOVE, SHOW } from "./library-app.ts";

test("a route is found however it is typed", async () => {
  const { repository } = await project(APP);
  const cases = [
    ...["{book_id}", "{id}", ":id", "<int:pk>", "[id]", "7", "7/", "7?full=1#top"].map((end) => [
      `GET /api/books/${end}`,
      SHOW,
    ]),
    ...["route:get /", "route: GET /", "get /", "GET:/", "route:GET/", "GET ", "GET http://localhost:8000/"].map(
      (start) => [`${start}api/books/7`, SHOW],
    ),
    ['"GET /api/books/7 HTTP/1.1"', SHOW],
    ["GET /books/7", SHOW],
    ["GET https://example.com/shop/api/books/7", SHOW],
    ["/api/books/7", SHOW, REMOVE],
    ["/api/books/new", "route:GET /api/books/new"],
    ["localhost:8000/api/books/7/loans", BORROW],
    ["POST /api/books/7/loans.json", BORROW],
    ["GET /about/us", "route:GET /{page}"],
  ];
  for (const [text, ...expected] of cases) {
    expect([text, ...(await repository.fetch(text)).results.map((node) => node.id)]).toEqual([text, ...expected]);
  }
  expect((await repository.fetch(["DELETE", "/api/books/7"])).results).toMatchObject([{ id: REMOVE }]);
});

test.each(["get user", "delete", "options/page.ts", "src/a.py:12", "get the /tmp folder", "a.py:f"])(
  "%s is no request",
  (text) => expect(parseRequest(text)).toBeUndefined(),
);

test("a route is fetched with its callers and its handler's code, and chains pass through it", async () => {
  const { repository } = await project(APP);
  const text = fetchText(await repository.fetch("POST /api/books/1/loans"));
  expect(text).toContain(`${BORROW} [api/app.py:21] (route)
handled by: api/app.py:borrow
requested by: web/books.ts:take, tests/test_books.py:test_loan

api/app.py:borrow [21-23] (function)`);
  expect(text).toContain("23      return lend(book_id)");
  expect(fetchText(await repository.fetch("take"))).toContain(`requests: ${BORROW}`);
  const chain = await repository.explore("take", { to: "lend" });
  expect(chain.paths).toEqual([["web/books.ts:take", BORROW, "api/app.py:borrow", "api/app.py:lend"]]);
  expect(exploreText(chain)).toContain("↓ requests at line 2: return fetch(");
});

test("some lines of a file can be fetched", async () => {
  const { repository } = await project(APP);
  expect(fetchText(await repository.fetch("app.py:6-7"))).toMatch(
    /lines 6-7 of \d+\n6 {2}def lend\(number\):\n7 +return number$/,
  );
  expect((await repository.fetch("notes.md:50")).results).toMatchObject([{ id: "notes.md", excerpt: [30, 70] }]);
  expect((await repository.fetch("app.py:7")).results).toMatchObject([{ id: "api/app.py:lend" }]);
  expect(fetchText(await repository.fetch("notes.md"), 150)).toMatch(/or fetch notes\.md:\d+-100\.$/);
  await expect(repository.fetch("notes.md:200-300")).rejects.toThrow("has lines 1 to 100");
});
