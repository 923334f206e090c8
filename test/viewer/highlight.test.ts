import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";
import { expect, test, vi } from "vitest";
import { LANGUAGE_NAMES } from "../../src/languages/registry.ts";
import { highlight } from "../../src/viewer/page/highlight.ts";

// The script that the build joins for the page.
vi.stubGlobal("window", globalThis);
runInThisContext(readFileSync("dist/viewer/highlighter.js", "utf8"));

test.each([
  ["python", 'x = """a\n# b""" # c', ['"""a', '# b"""'], ["# c"]],
  ["javascript", "x = /[`']/; // c\ny = a / b / 'd'", ["/[`']/", "'d'"], ["// c"]],
  ["rust", "fn f<'a>(x: &'a str) { 'c' } /* d */\n", ["'c'"], ["/* d */"]],
  ["ruby", "x = %w[it's] # c", ["%w[it's]"], ["# c"]],
  ["vue", "<!-- a -->\n<script>\nf('b')\n</script>", ["'b'"], ["<!-- a -->"]],
  ["yml", 'a: "b" # c', ['"b"'], ["# c"]],
  ["extend", "it's # plain", [], []],
])("highlighting %s loses no text", (language, text, strings, comments) => {
  const lines = highlight(text, language);
  const of = (kind) => lines.flat().flatMap((token) => (token.kind === kind ? [token.text] : []));
  expect(lines.map((line) => line.map((token) => token.text).join("")).join("\n")).toBe(text);
  expect([of("string"), of("comment")]).toEqual([strings, comments]);
});

test("a name inside a string's interpolation is a word, which can be a link", () => {
  expect(highlight('f"a {total(x)}"', "python")[0]).toContainEqual({ text: "total", kind: "word" });
});

test("every language has a grammar, or is markup", () => {
  expect(LANGUAGE_NAMES.filter((name) => !Prism.languages[name]).sort()).toEqual(["svelte", "vue"]);
});
