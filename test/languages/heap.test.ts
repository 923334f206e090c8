import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LANGUAGES } from "../../src/languages/registry.ts";
import { parserFor, parseTree } from "../../src/syntax/grammar.ts";

const GRAMMARS = readdirSync("dist/grammars").flatMap((file) => (file.endsWith(".wasm") ? [file.slice(0, -5)] : []));
// Every grammar reads every sample: the foreign ones give it errors and missing tokens to recover from.
const SAMPLES = [
  "",
  "# é😀\nclass A(B):\n    def f(self, x=1):\n        return [y for y in x if y]  # done\n",
  "package a;\n/* b */ public class A<T> extends B { int f(int x) { return g(x) + 1; } }",
  "<?php\nfunction f($x) { return $x->g(); }\nfn main() { let x = a::b(1); }\nfunc f() { x := 1 }\ndef f\n  1\nend\n",
  `${" ".repeat(300)}x = "${"y".repeat(300)}";`,
  `x = ${"f(a, ".repeat(100)}1${", b)".repeat(100)};`,
  readFileSync("src/graph/walk.ts", "utf8"),
];

function byCursor(cursor) {
  const { nodeType, nodeIsNamed, currentFieldName, startIndex, endIndex } = cursor;
  const children = [];
  if (cursor.gotoFirstChild()) {
    do children.push(byCursor(cursor));
    while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }
  return [nodeType, nodeIsNamed, currentFieldName ?? "", startIndex, endIndex, children];
}

const plain = ({ type, isNamed, role, start, end, children }) => [type, isNamed, role, start, end, children.map(plain)];

test.each(GRAMMARS)("the tree read from memory is the cursor's, in %s", async (name) => {
  const grammar = LANGUAGES[name]?.grammar ?? { name };
  for (const text of SAMPLES) {
    const expected = byCursor((await parserFor(grammar)).parse(text).walk());
    expect(plain((await parseTree(grammar, text)).root)).toEqual(expected);
  }
});

test("deep nesting is refused with its reason", async () => {
  const text = `x = ${"[".repeat(50_000)}${"]".repeat(50_000)}`;
  await expect(parseTree({ name: "python" }, text)).rejects.toThrow("nested too deeply");
});
