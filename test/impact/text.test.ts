import { expect, test } from "vitest";
import { impactText } from "../../src/operations/impact/text.ts";
import { committed } from "./edit.ts";

const API = `
-- docs/api.md --
Call \`find_book\` to get a book.
-- shop/api.py --
from flask import Flask

app = Flask(__name__)

def find_book(isbn):
    return isbn

@app.get("/books/<isbn>")
def book(isbn):
    return find_book(isbn)
-- tests/test_api.py --
from shop.api import app

def test_book():
    app.test_client().get("/books/1")
`;

test("a reviewer reads routes, public API, untested code and docs before the areas", async () => {
  const { after } = await committed(API);
  const result = await after(
    "shop/api.py",
    "def find_book(isbn):",
    "def spare():\n    pass\n\ndef find_book(isbn, shelf=1):",
  );
  const text = impactText(result, { markdown: true });
  expect(text.match(/^### .*/gm).slice(0, 5)).toEqual([
    "### Routes (1)",
    "### Public API (2)",
    "### Changed code that no test reaches (1)",
    "### Docs that name what changed (1)",
    "### Affected (1)",
  ]);
  expect(result.untested).toEqual(["shop/api.py:spare"]);
  expect(text).toContain("`docs/api.md` names `find_book`");
  expect(text).toContain("safe to rely on");
});

test("a comment fits a pull request however large the change, and names stay text", () => {
  const many = (make) => Array.from({ length: 5000 }, (_, i) => make(`@team/${"é".repeat(400)}\`<b>${i}.py`, i));
  const node = (id, i) => ({ id, path: id, kind: "function", area: `<i>${i}`, chain: ["a", id], reason: `@team ${i}` });
  const result = {
    changed: many((id) => ({ id, change: "removed", kind: "function", api: true })),
    untested: many((id) => id),
    notAnalysed: many((path, i) => ({ path, reason: `<b>${i}` })),
    ...Object.fromEntries(
      ["affected", "tests", "possibleTests", "routes", "resources"].map((key) => [key, many(node)]),
    ),
    possible: [],
  };
  const text = impactText(result, { markdown: true, budget: 1e6 });
  expect(text.length).toBeLessThan(65_536);
  expect(text.match(/^### /gm)).toHaveLength(9);
  expect(text.replace(/(`+).*?\1/g, "")).not.toMatch(/[<@]/);
});
