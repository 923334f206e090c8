import { describe, expect, test } from "vitest";
import { parseSource, parseSyntax } from "../../src/languages/parse.ts";
import { LANGUAGES } from "../../src/languages/registry.ts";
import { scanTokens } from "../../src/syntax/tokens/scanner.ts";
import { SAMPLES } from "./samples.ts";

const outline = async (language, text) => (await parseSource(language, text)).outline;
const canonical = async (language, text) =>
  scanTokens(await LANGUAGES[language].tokens(), (await parseSyntax(language, text)).root).tokens.toString();

// Committed features are keyed by these values. Never update them to make a test pass: see docs/adding-a-language.md.
test.each(Object.keys(SAMPLES))("version 1 of the hash is fixed for %s", async (language) => {
  const { hash, topLevelHash, entries } = await outline(language, SAMPLES[language]);
  const named = entries.filter((entry) => entry.kind !== "variable");
  expect({
    text: JSON.stringify(await canonical(language, SAMPLES[language])),
    hash,
    topLevelHash,
    entries: named.map((entry) => [entry.localId, entry.hash, entry.ownHash].join(" ").trim()),
  }).toMatchSnapshot();
});

test.each([
  ["python", "x = f('a', b)  # why\n", 'x = f(\r\n    "a",\r\n    b,\r\n)\r\n'],
  ["python", 'def f():\n    """Doc."""\n', "def f(): pass"],
  ["python", "if a:\n\tb; c\n", "if (\n  a\n):\n    b\n    c\n"],
  ["python", "from a import b, c\nx = 1 + \\\n 2", "from a import (\n b,\n c,\n)\nx = 1+2"],
  ["python", String.raw`x = 'it\'s', U'a', F'{b}'`, `x = "it's", "a", f"{b}"`],
  ["typescript", "const a = {b: 'c',}\nf(x => x)", 'const a = { b: "c" };\n/** d */\nf((x) => x);;'],
  ["typescript", "interface A { a: 1, b(): void }", "interface A {\n  a: 1;\n  b(): void;\n}"],
  ["typescript", "type A = 1 | 2", "type A =\n  | 1\n  | 2;"],
  ["tsx", "f(<a b='c'>x y</a>)", 'f((\n<a b="c">\n  x\n  y\n</a>\n))'],
  ["vue", "<template>\n<a b/>\n</template>", "<template>\n    <!-- c -->\n    <a   b/>\n</template>\n"],
  ["go", "package a\nfunc f() { g(1); h() }", "package a\n\n// f\nfunc f() {\n\tg(\n\t\t1,\n\t)\n\th()\n}\n"],
  ["rust", "fn f(a: u8) { match a { _ => g(a) } }", "/// d\nfn f(\n a: u8,\n) {\n match a {\n _ => g(a),\n }\n}"],
  ["java", "class A { int[] a = {1}; }", "/** d */\nclass A\n{\n  int[] a = { 1, };\n}"],
  ["kotlin", "fun f() { g(1); h() }\n", "fun f() {\n  g(1,) // c\n  h();\n}\n"],
  ["csharp", "#if A\nenum E { B }\n#endif\n", "#if  A // c\nenum E\n{\n  B,\n}\n#endif\n"],
  ["c", "#define A 1 + 2\nint *a;", "#  define A 1 /* c */ + \\\n 2 // d\nint* a;\n"],
  ["ruby", "def f; g('a', b); end", '# d\ndef f\n  g(\n    "a",\n    b,\n  )\nend\n'],
  ["php", "<?php f('a');", '<?php\n# c\nf(\n  "a",\n);\n'],
  ["swift", "func f() { g(1); h(a+b) }", "/// d\nfunc f() {\n  g(\n    1,\n  )\n  h(a + b)\n}\n"],
  ["dart", "void f() { g(1); }", "/// d\nvoid f() {\n  g(\n    1,\n  );\n}\n"],
  ["scala", "def f = g(1)\n", "/** d */\ndef f =\n  g(\n    1,\n  )\n"],
  ["lua", "function f() g('a'); h{1} end", '-- d\nfunction f()\n  g("a")\n  h { 1, }\nend\n'],
  ["shell", "f() {\ng a b\n}", "# d\nf() {\n\tg  a \\\n b # c\n\n}\n"],
])("%s: %j is the same code as %j", async (language, a, b) => {
  expect(await canonical(language, a)).toBe(await canonical(language, b));
});

test.each([
  ["python", "x = (a,)", "x = (a)"],
  ["python", "x[a,]", "x[a]"],
  ["python", "if a:\n  b\n  c", "if a:\n  b\nc"],
  ["python", "x = 'a b'", "x = 'a  b'"],
  ["python", "x = f'{a = }'", "x = f'{a=}'"],
  ["python", String.raw`x = r'a\'b'`, `x = r"a'b"`],
  ["python", "#!/bin/a\nx", "#!/bin/b\nx"],
  ["python", "# coding: latin-1\nx", "x"],
  ["javascript", "function f() { return\na }", "function f() { return a }"],
  ["javascript", "a++ + b", "a + ++b"],
  ["javascript", "x = [a,,]", "x = [a,]"],
  ["javascript", "if (a); b()", "if (a) b()"],
  ["javascript", "x = `a b`", "x = `a  b`"],
  ["typescript", "// @ts-nocheck\na", "a"],
  ["vue", "<template><a b='c'/></template>", "<template><a b='d'/></template>"],
  ["vue", "<template><pre>a b</pre></template>", "<template><pre>a  b</pre></template>"],
  ["go", "//go:build linux\n\npackage a", "//go:build unix\n\npackage a"],
  ["go", 'package a\n// int a;\nimport "C"', 'package a\n// int b;\nimport "C"'],
  ["rust", "type A = (u8,);", "type A = (u8);"],
  ["rust", "m!(a,);", "m!(a);"],
  ["kotlin", "fun f() { a\n-b }\n", "fun f() { a - b }\n"],
  ["csharp", "class A { int[,] a; }", "class A { int[] a; }"],
  ["cpp", "int a GUARDED_BY(x);", "int a GUARDED_BY(y);"],
  ["c", "#define A(x) y", "#define A (x) y"],
  ["c", "#define A\nint b;", "#define A int b;"],
  ["ruby", "f [1]", "f[1]"],
  ["ruby", "f -1", "f - 1"],
  ["ruby", "x = '#{a}'", 'x = "#{a}"'],
  ["ruby", "# frozen_string_literal: true\nx", "x"],
  ["php", "<?php f('$a');", '<?php f("$a");'],
  ["php", "<?php f() ?> a", "<?php f() ?>  a"],
  ["swift", "#if A\nf()\n#endif", "#if B\nf()\n#endif"],
  ["swift", "let a = try await f()", "let a = try f()"],
  ["dart", "var a = (1,);", "var a = (1);"],
  ["dart", "var a = [?b];", "var a = [b];"],
  ["scala", "def f =\n  a\n  b\n", "def f =\n  a\nb\n"],
  ["scala", "private enum A:\n  case B\n", "enum A:\n  case B\n"],
  ["lua", "a = [[b c]]", "a = [[b  c]]"],
  ["shell", "a=b c", "a= b c"],
  ["shell", "echo 'a'", 'echo "a"'],
  ["shell", "a >b <<<c", "a >b <c"],
  ["shell", "#!/bin/sh\na", "#!/bin/bash\na"],
])("%s: %j is not the same code as %j", async (language, a, b) => {
  expect((await outline(language, a)).hash).not.toBe((await outline(language, b)).hash);
});

test("a definition keeps its hash when it is renamed, moved or indented", async () => {
  const [alone] = (await outline("python", "def f(a):\n  if a:\n    return 1\n")).entries;
  const [, method, other] = (
    await outline("python", "class A:\n\tdef g(a):\n\t\tif a: return 1\n\tdef h(a):\n\t\tif a: return 2\n")
  ).entries;
  expect(method.hash).toBe(alone.hash);
  expect(other.hash).not.toBe(alone.hash);
});

describe.each([
  ["python", "import a\n@@class A(B):\n  'doc'\n  if a: b()\n  ##\n", "@d\ndef f():\n  if a: b\n", "def m(s): 1"],
  ["typescript", "import 'a'\n@@export class A extends B {##}", "export const f = () => 1, g = 2\n", "x = 1; m() {}"],
  ["go", 'package p\nimport "B"\n@@type A interface {\nB\n##}', "type T int\nvar v = 1\nfunc f() {}\n", "M()\n"],
  ["rust", "use a;\n@@trait A: B {##}", "#[test]\npub fn f() {}\nconst C: u8 = 1;", "fn m();"],
  ["java", "import a.B;\n@@class A extends B {##}", "class F {}", "private int x; @O void m() {}"],
  ["kotlin", "import a.B\n@@class A : B() {##}\n", "fun f() = 1\n", "\nval x = 1\nfun m() {}\n"],
  ["csharp", "using a;\n@@class A : B {##}", "class F {}", "public int X { get; } void M() {}"],
  ["cpp", "#include <a>\n@@class A : B {##};", "struct F {};\nstatic int f() {}\n", "static int n(); void m() {}"],
  ["ruby", "require 'a'\n@@class A < B\n##\nend", "def f\n  1\nend\n", "def m; end"],
  ["php", "<?php use a;\n@@class A extends B {##}", "function f() {}", "public function m() {}"],
  ["swift", "import a\n@@class A: B {##}", "func f() {}\n", "\nvar x = 1\nfunc m() {}\n"],
  ["dart", "import 'a';\n@@class A extends B {##}", "void f() {}", "int x = 1; @override void m() {}"],
  ["scala", "import a.B\n@@class A extends B {##}\n", "def f = 1\n", "\nval x = 1\ndef m() = {}\n"],
])("%s", (language, frame, definition, member) => {
  const read = async (text, outer, inner) => {
    const { topLevelHash, entries } = await outline(language, text.replace("@@", outer).replace("##", inner));
    return [topLevelHash, entries.find((entry) => entry.name === "A").ownHash];
  };

  test("adding a definition changes neither the top level nor the class around it", async () => {
    expect(await read(frame, definition, member)).toEqual(await read(frame, "", ""));
  });

  test("an import changes the top level, and a base the class", async () => {
    const [top, own] = await read(frame, "", "");
    const [otherTop, otherOwn] = await read(frame.replace(/\ba\b/, "z").replaceAll("B", "Z"), "", "");
    expect(otherTop).not.toBe(top);
    expect(otherOwn).not.toBe(own);
  });
});
