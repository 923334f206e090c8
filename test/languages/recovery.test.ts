import { describe, expect, test } from "vitest";
import { parseSource } from "../../src/languages/parse.ts";
import { link } from "./check.ts";

async function read(path, text) {
  const { files, linked } = await link(`-- ${path} --\n${text}`);
  const { outline } = files.get(path);
  const calls = linked.get(path).edges.filter(({ kind }) => kind === "invokes");
  return {
    broken: outline.broken,
    ids: outline.entries.map(({ localId }) => localId),
    calls: calls.map(({ from, to }) => `${from.localId} ${to.localId}`).sort(),
  };
}

const FILES = {
  "a.ts": (odd) =>
    `class Job {\n  first() {\n    this.last()\n    ${odd}\n    this.next()\n  }\n  next() {}\n  last() {}\n}\nfunction tail() {}`,
  "a.js": (odd) =>
    `class Job {\n  first() {\n    this.last();\n    ${odd};\n    this.next();\n  }\n  next() {}\n  last() {}\n}\nfunction tail() {}`,
  "a.go": (odd) =>
    `package a\ntype Job struct{}\nfunc (j Job) first() {\n\tswitch {\n\tcase true:\n\t\tj.last()\n\t\t${odd}\n\t\tj.next()\n\t}\n}\nfunc (j Job) next() {}\nfunc (j Job) last() {}\nfunc tail() {}`,
  "a.rs": (odd) =>
    `struct Job;\nimpl Job {\n  fn first(&self) {\n    self.last();\n    ${odd};\n    self.next();\n  }\n  fn next(&self) {}\n  fn last(&self) {}\n}\nfn tail() {}`,
  "a.swift": (odd) =>
    `class Job {\n  func first() {\n    last()\n    ${odd}\n    next()\n  }\n  func next() {}\n  func last() {}\n}\nfunc tail() {}`,
  "a.dart": (odd) =>
    `class Job {\n  void first() {\n    last();\n    ${odd};\n    next();\n  }\n  void next() {}\n  void last() {}\n}\nvoid tail() {}`,
  "a.cc": (odd) =>
    `class Job {\n  void first() {\n    last();\n    ${odd};\n    next();\n  }\n  void next() {}\n  void last() {}\n};\nvoid tail() {}`,
};

const UNKNOWN_SYNTAX = [
  "inspect (a) is { 1 => b; _ => c }",
  "a |> b(%) |> c(%)",
  "unless a then { b } otherwise { c }",
  "class of < ( fn [ ] ) struct",
  "for each a from b by c { d }",
  "if if if ( a",
];

describe("syntax that no grammar knows costs only its own statement", () => {
  test.each(Object.keys(FILES))("%s", async (path) => {
    const clean = await read(path, FILES[path]("a()"));
    expect(clean).toMatchObject({ broken: false, calls: ["Job.first Job.last", "Job.first Job.next"] });
    // Swift lets a program define its own operators.
    const unknown = UNKNOWN_SYNTAX.filter((odd) => path !== "a.swift" || !odd.includes("|>"));
    for (const odd of unknown) expect(await read(path, FILES[path](odd)), odd).toEqual({ ...clean, broken: true });
  });

  test("a definition with an unknown head keeps its name and its body", async () => {
    const text = "fn a() {}\nfn b(x: u8) effects(io, net) ensures x > 1 {\n  a();\n}\nfn c() { b(1); }";
    expect(await read("a.rs", text)).toEqual({ broken: true, ids: ["a", "b", "c"], calls: ["b a", "c b"] });
  });
});

/** `TOP`, `STATEMENT` and `MEMBER` are the places for unknown syntax. */
const PLACES = {
  "braces.scala":
    "package p\nTOP\nclass Job {\n  def first(): Unit = {\n    last()\n    STATEMENT\n    next()\n  }\n  MEMBER\n  def next(): Unit = {}\n  def last(): Unit = {}\n}\nobject Tail",
  "indented.scala":
    "TOP\nclass Job:\n  def first(n: Int): Unit = n match\n    case 0 => last()\n    case 1 =>\n      STATEMENT\n      next()\n  MEMBER\n  def next(): Unit = ()\n  def last(): Unit = ()\nend Job\nobject Tail",
  "a.lua":
    "local M = {}\nTOP\nfunction M.first()\n  M.last()\n  STATEMENT\n  M.next()\nend\nfunction M.next() end\nfunction M.last()\nend\nreturn M",
  "a.sh": "TOP\nfirst() {\n  last\n  STATEMENT\n  next\n}\nnext() { :; }\nlast() {\n  :\n}",
  "a.php":
    "<?php\nnamespace App;\nTOP;\nclass Job {\n  function first() {\n    $this->last();\n    STATEMENT;\n    $this->next();\n  }\n  MEMBER;\n  function next() {}\n  function last() {}\n}\nclass Tail {}",
  "a.kt":
    "package p\nTOP\nclass Job {\n  fun first() {\n    last()\n    STATEMENT\n    next()\n  }\n  MEMBER\n  fun next() {}\n  fun last() {}\n}\nclass Tail",
};

test.each(Object.entries(PLACES))("unknown syntax anywhere in %s loses no other code", async (path, template) => {
  const filled = (place, odd) => `${template.replace(place, () => odd).replace(/(TOP|STATEMENT|MEMBER);?/g, "")}\n`;
  const clean = await read(path, filled("TOP", "a"));
  expect(clean.calls).toHaveLength(2);
  for (const place of ["TOP", "STATEMENT", "MEMBER"]) {
    for (const odd of [...UNKNOWN_SYNTAX, "contract Foo[T^] requires (a) -> b"]) {
      const { ids, calls } = await read(path, filled(place, odd));
      expect([...ids, ...calls], `${place} ${odd}`).toEqual(expect.arrayContaining([...clean.ids, ...clean.calls]));
    }
  }
});

test.each([
  ["a.scala", "def a() = 1\ndef b[T^](x: T) uses ~(io, ]): Int =\n  a()\ndef c() = b(1)"],
  [
    "a.scala",
    "def a() = 1\ndef b(x: Int) = {\n  val page =\n<p id={x}>it's\n<br/><!-- } -->\n</p>\n  a()\n}\ndef c() = b(1)",
  ],
  ["a.lua", "function a() end\nfunction b<T>(x: { T }, y: number?): (T, string)\n  a()\nend\nfunction c() b(1) end"],
  ["a.kt", "fun a() {}\nfun b(): Int | Failure = a()\nfun c() { b() }"],
])("a definition in %s keeps its name and its body beside what the grammar lacks", async (path, text) => {
  expect(await read(path, `${text}\n`)).toEqual({ broken: true, ids: ["a", "b", "c"], calls: ["b a", "c b"] });
});

const VALID = {
  typescript: [
    'import defer * as a from "a";\nimport source b from "b";',
    'export { a } from "a" with { type: "json" };',
    "async function f() { for (using a of b) c(a); for (await using a of b) c(a); }",
    "abstract class A { static accessor #a = 1; abstract accessor b: T; abstract?: boolean; abstract(): void; }",
    "type A = [object: string, number?: number];",
    "interface A {\n  a: string\n  <T>(a: T): void\n  // Two.\n  <\n    T,\n    U,\n  >(a: T): U\n}",
    "interface A<\n  /** Doc. */\n  out T,\n> {}",
    "function f(using, override) {\n  if (using.length)\n    return override(1);\n}",
  ],
  tsx: ['const a = <a href="?a=1&b=2">Q&A</a>;'],
  javascript: ['import a from "a" assert { type: "json" };', "class A { accessor a = 1; }", 'export a from "a";'],
  go: ["package a\nfunc f() { p := new(1 + g()) }", "package a\nfunc (a A) M[T any](x T) {}"],
  rust: [
    'unsafe extern "C" { pub safe fn a(); pub safe static B: i32; }',
    "impl const Default for A { fn default() -> Self { A } }\nconst fn f<T: [const] Add>() {}",
    "fn f() { let A { #[cfg(a)] b, .. } = c; try!(d); str![[]]; }",
    "trait A = B + C;\nm! { a ~ b }",
  ],
  c: [
    "int f(int a) { switch (a) { case 1 ... 5: goto *p; }\nend: }",
    "enum e : unsigned char { A };",
    'void f(void) {\ndone:\n#if __has_warning("a")\n  g("a" B(c) "d");\n#endif\n  return;\n}\nPOP_WARNINGS() // Why.',
    "void f(void) { s = va_arg(ap, const char *); p = container_of(q, struct a, b); each(p, l) g(p); }",
    "LIB_DEFN int32_t LIB_CALLING\nf(unused int a, char FAR *b) { LOCK(a)\n return 0; }",
  ],
  cpp: [
    "void f(A a = {}, int* = nullptr);",
    "typedef int (A::*F)(int);\ntemplate class B<int>;",
    "int f() { auto p = new int*[3]; (o->*m)(1); const T& r(a.b()); if consteval { g(); } }",
    "char* lib_nonnull f(const char* lib_nonnull a);",
    "void f() { CHECK_THROWS({ g(); }, Error); }",
  ],
};

test.each(Object.keys(VALID))("valid %s that its grammar lacks is wholly parsed", async (language) => {
  for (const text of VALID[language])
    expect((await parseSource(language, `${text}\n`)).outline.broken, text).toBe(false);
});

test("the calls in a respelled statement are kept", async () => {
  const cpp =
    "void g() {}\nint h(int) { return 1; }\nvoid f() {\n  CHECK_THROWS({ g(); }, Error);\n  MAKE(struct a *, h(1));\n}";
  expect((await read("a.cc", cpp)).calls).toEqual(["f g", "f h"]);
  const go = "package a\ntype T struct{}\nfunc (T) m() {}\nfunc g() T { return T{} }\nfunc f() { new(g()).m() }";
  expect((await read("a.go", go)).calls).toEqual(["f T.m", "f g", "g T"]);
});

test("a Qt translation is not read as TypeScript", async () => {
  const text = '<?xml version="1.0"?>\n<TS version="2.1">\n<source>class A { open() {} }</source>\n</TS>\n';
  expect(await read("app_de.ts", text)).toEqual({ broken: false, ids: [], calls: [] });
});
