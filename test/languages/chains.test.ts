import { expect, test } from "vitest";
import { project } from "../repo.ts";

const LINKS = 1200;
const links = (text, between) => Array.from({ length: LINKS }, (_, n) => text(n)).join(between);
const ladder = links((n) => `if (x == ${n}) { leaf(); }\n`, "else ");
const bareLadder = links((n) => `if x == ${n} {\nleaf();\n}`, " else ");
const sum = () => links(() => "leaf()", " +\n        ");

test.each([
  ["ladder.ts", `function leaf() {}\nfunction pick(x) {\n${ladder}}`],
  ["sum.js", `function leaf() {}\nfunction pick() {\nreturn ${sum()};\n}`],
  ["choice.js", `function leaf() {}\nfunction pick(x) {\nreturn ${links((n) => `x == ${n} ? leaf()`, "\n: ")} : 0;\n}`],
  ["methods.js", `function leaf() {}\nfunction pick(x) {\nreturn x${links(() => ".pick(leaf())", "\n")};\n}`],
  ["union.ts", `class leaf {}\ntype pick =\n${links((n) => `| [leaf, ${n}]`, "\n")};`],
  ["sum.py", `def leaf(): pass\ndef pick():\n    return (${sum()})`],
  ["ladder.c", `void leaf() {}\nvoid pick(int x) {\n${ladder}}`],
  ["Ladder.java", `class A { void leaf() {}\nvoid pick(int x) {\n${ladder}} }`],
  ["Ladder.cs", `class A { void leaf() {}\nvoid pick(int x) {\n${ladder}} }`],
  ["ladder.kt", `fun leaf() {}\nfun pick(x: Int) {\n${ladder}}`],
  ["ladder.php", `<?php function leaf() {}\nfunction pick($x) {\n${ladder}}`],
  ["ladder.go", `package p\nfunc leaf() {}\nfunc pick(x int) {\n${bareLadder}\n}`],
  ["ladder.rs", `fn leaf() {}\nfn pick(x: i32) {\n${bareLadder}\n}`],
  ["ladder.rb", `def leaf; end\ndef pick(x)\n${links((n) => `if x == ${n}\nleaf()\n`, "els")}end\nend`],
])("a chain of many links in %s is read, with the use in each link", async (path, text) => {
  const { repository } = await project({ [path]: `${text}\n` });
  expect((await repository.index()).skipped).toEqual([]);
  const uses = (await repository.export()).edges.filter(
    ({ from, kind }) => from.endsWith("pick") && kind !== "contains",
  );
  expect(uses.map(({ to, sites }) => [to.slice(-4), sites.length])).toEqual([["leaf", LINKS]]);
});

test("a file whose lines end in CR alone has lines", async () => {
  const { repository } = await project({ "a.py": "def one():\r    return 1\r\rdef two():\r    return one()\r" });
  expect((await repository.fetch("two")).results).toMatchObject([
    { lines: [4, 5], source: "def two():\n    return one()" },
  ]);
});
