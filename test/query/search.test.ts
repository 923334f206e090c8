import { describe, expect, test } from "vitest";
import { searchText } from "../../src/operations/search/text.ts";
import { project } from "../repo.ts";
import { SHOP } from "./shop.ts";

const ids = ({ results }) => results.map(({ id }) => id);
const CHECK = "shop/auth/tokens.py:ResetTokens.check_token";

describe("by features", () => {
  test("a plain question finds its function, and production code comes before tests", async () => {
    const { repository } = await project(SHOP);
    const found = ids(await repository.search("where are password reset tokens checked for expiry", { limit: -1 }));
    expect(found[0]).toBe(CHECK);
    const firstTest = found.findIndex((id) => id.startsWith("tests/"));
    expect(firstTest).toBeGreaterThan(0);
    expect(found.slice(firstTest).filter((id) => id.startsWith("shop/"))).toEqual([]);
  });

  test("a question that asks for tests gets them early", async () => {
    const { repository } = await project(SHOP);
    const found = ids(await repository.search("test for an expired reset token", { limit: 3 }));
    expect(found).toContain("tests/test_tokens.py:test_expired_reset_token");
  });

  test("a limit cuts the list without changing it, and the text says so", async () => {
    const { repository } = await project(SHOP);
    const [few, all] = [
      await repository.search("token", { limit: 2 }),
      await repository.search("token", { limit: -1 }),
    ];
    expect(few).toEqual({ ...all, results: all.results.slice(0, 2), total: all.results.length });
    expect(searchText(few)).toContain(`2 of ${all.total} shown. Raise the limit`);
    expect(searchText(all, 40)).toContain("Raise the budget");
  });

  test("words that the code lacks find nothing", async () => {
    const { repository } = await project(SHOP);
    expect(await repository.search("zebra xylophone")).toEqual({ results: [], total: 0 });
    expect(await repository.search("zebra", { mode: "features" })).toEqual({ results: [], total: 0 });
  });

  test("an edited index answers as a fresh one does", async () => {
    const { repository, write } = await project(SHOP);
    await repository.index();
    const edits = {
      "shop/auth/tokens.py": `def revoke_token(token):\n    pass\n${SHOP["shop/auth/tokens.py"]}`,
      "shop/cart/prices.py": null,
      "shop/cart/tax.py": "def add_tax(price):\n    return price * 1.2\n",
    };
    write(edits);
    const fresh = await project({ ...SHOP, ...edits });
    for (const text of ["revoke a token", "round the price"]) {
      expect(await repository.locate(text)).toEqual(await fresh.repository.locate(text));
    }
    expect(ids(await repository.search("revoke"))[0]).toBe("shop/auth/tokens.py:revoke_token");
  });
});

describe("by snippets", () => {
  const snippets = async (text, options) =>
    (await project(SHOP)).repository.search(text, { mode: "snippets", ...options });

  test.each([
    ["> MAX_AGE:", [CHECK]],
    ["ount must lie betw", ["shop/cart/prices.py:apply_discount"]],
    ["discount must lie", ["shop/cart/prices.py:apply_discount"]],
    ["DISCOUNT must lie", []],
    ["(1 - rate)", ["shop/cart/prices.py:apply_discount"]],
    ["or max_age is", []],
    ["token.issued > max_age:", [CHECK]],
    [".*", []],
  ])("%s is literal text", async (text, expected) => {
    expect(ids(await snippets(text))).toEqual(expected);
  });

  test("a match has its line", async () => {
    expect((await snippets("> MAX_AGE:")).results[0].snippets).toEqual([
      { line: 13, text: "if time.time() - token.issued > MAX_AGE:", kind: "mention" },
    ]);
  });

  test.each([
    [CHECK, CHECK],
    ["ResetTokens.check_token", CHECK],
    ["tokens.py:check_token", CHECK],
    ["auth/tokens.py", "shop/auth/tokens.py"],
  ])("%s names a node", async (text, id) => {
    expect(ids(await snippets(text))[0]).toBe(id);
  });

  test("auto falls back to literal text", async () => {
    const { repository } = await project(SHOP);
    expect(ids(await repository.search("scoun"))).toContain("shop/cart/prices.py:apply_discount");
    expect(ids(await repository.search([], { terms: ["(1 - rate)"] }))[0]).toBe("shop/cart/prices.py:apply_discount");
  });

  test("auto looks inside words for a given term, but not for a question", async () => {
    const { repository } = await project(SHOP);
    expect(ids(await repository.search([], { terms: ["scount mus"] }))).toEqual(["shop/cart/prices.py:apply_discount"]);
    expect(ids(await repository.search("scount mus"))).toEqual([]);
  });
});

describe("limits", () => {
  test.each(["shop/cart", "shop/cart/", "./shop/cart/*.py", "**/cart/**", "cart", "shop\\cart"])(
    "path %s",
    async (path) => {
      const { repository } = await project(SHOP);
      const { results } = await repository.search([], { path });
      const files = results.filter(({ kind }) => kind === "file").map(({ id }) => id);
      expect(files).toEqual(["shop/cart/checkout.py", "shop/cart/prices.py"]);
    },
  );

  test("a path finds the abstract nodes that are grounded in it", async () => {
    const { repository } = await project(SHOP);
    const { results } = await repository.search([], { path: "tests" });
    expect(results.filter(({ kind }) => kind === "area").map(({ paths }) => paths)).toEqual([["tests"]]);
  });

  test("a path with glob characters matches itself, and one that matches nothing warns", async () => {
    const { repository, warnings } = await project({ "app/(shop)/[id]/page.py": "def show(): pass\n" });
    expect(ids(await repository.search("show", { path: "app/(shop)/[id]" }))).toContain("app/(shop)/[id]/page.py:show");
    expect((await repository.search("show", { path: "lib" })).total).toBe(0);
    expect(warnings.join()).toContain('No indexed file matches "lib"');
  });

  test("lines give the definitions there, and bound literal text", async () => {
    const { repository } = await project(SHOP);
    const path = "shop/auth/tokens.py";
    expect(ids(await repository.search([], { path, lines: [13, 13] }))).toEqual([`${path}:ResetTokens`, CHECK]);
    expect(ids(await repository.search("MAX_AGE", { mode: "snippets", path, lines: [12, 14] }))).toEqual([CHECK]);
  });

  test("a scope keeps what lies below it", async () => {
    const { repository } = await project(SHOP);
    const found = ids(await repository.search("reset token", { scopes: ["Tests"] }));
    expect(found[0]).toBe("tests/test_tokens.py:test_expired_reset_token");
    expect(found.filter((id) => id.startsWith("shop/"))).toEqual([]);
  });

  test.each([
    ["", {}, /nothing to search for/],
    ["x".repeat(10_001), {}, /use locate/],
    ["a", { lines: [1, 2] }, /needs a file/],
    ["a", { path: "a.py", lines: [5, 2] }, /last line/],
    ["a", { limit: 0 }, /limit/],
    ["a", { mode: "fuzzy" }, /no search mode/],
    ["a", { scopes: ["nowhere"] }, /no feature/],
    ["a", { path: "*a".repeat(20) }, /wildcards/],
  ])("bad input %# is explained", async (text, options, message) => {
    await expect((await project(SHOP)).repository.search(text, options)).rejects.toThrow(message);
  });
});
