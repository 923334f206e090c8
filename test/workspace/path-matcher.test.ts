import { expect, test } from "vitest";
import { listMatcher, pathMatcher } from "../../src/workspace/path-matcher.ts";
import { project } from "../repo.ts";

const [ITEMS, DEEP, PAGE, TOP, VENDORED] = [
  "shop/cart/items.py",
  "shop/cart/tax/rates.ts",
  "app/(shop)/[id]/page.ts",
  "lib/a.py",
  "vendor/lib/a.py",
];
const PATHS = [ITEMS, DEEP, PAGE, TOP, VENDORED];

test.each([
  ["cart", [ITEMS, DEEP]],
  ["cart/", [ITEMS, DEEP]],
  ["cart/*.py", [ITEMS]],
  ["shop\\cart\\*.py", [ITEMS]],
  ["/repo/shop/cart/tax", [DEEP]],
  ["*.@(ts|js)", [DEEP, PAGE]],
  ["{items,rates}.*", [ITEMS, DEEP]],
  ["app/(shop)/[id]", [PAGE]],
  ["app/(shop)/**/*.ts", [PAGE]],
  ["lib/a.py", [TOP]],
  ["a.py", [TOP, VENDORED]],
  ["./lib/*.py", [TOP]],
  ["/lib", [TOP]],
  ["!*.py", [DEEP, PAGE]],
  [".", PATHS],
  ["car", []],
])("%s", (pattern, expected) => {
  expect(PATHS.filter(pathMatcher("/repo", pattern, PATHS))).toEqual(expected);
});

test("a list keeps the meaning that it has in .gitignore, where it has one", () => {
  const matching = (...patterns) => PATHS.filter(listMatcher("/repo", patterns, PATHS));
  expect(matching("lib/*.py")).toEqual([TOP]);
  expect(matching("cart/*.py", "[id]/page.ts")).toEqual([ITEMS, PAGE]);
  expect(matching("*.py", "!cart/*.py")).toEqual([TOP, VENDORED]);
});

test.each(["cart", "cart/*.py"])("%s means the same to search, plan and lift", async (pattern) => {
  const { repository } = await project({ [ITEMS]: "def total():\n  pass\n", "shop/pay.py": "def total():\n  pass\n" });
  const { results } = await repository.search("total", { path: pattern });
  expect(results.filter((node) => node.kind === "function").map((node) => node.path)).toEqual([ITEMS]);
  expect(await repository.plan({ scope: [pattern] })).toMatchObject({ files: 1 });
  expect(await repository.plan({ keep: [pattern] })).toMatchObject({ files: 1 });
  const batch = JSON.stringify(await repository.liftNext({ scope: [pattern] }));
  expect([batch.includes(ITEMS), batch.includes("pay.py")]).toEqual([true, false]);
});
