import ts from "typescript";
import { expect, test } from "vitest";
import { openRepository, unpack } from "../../src/index.ts";
import { project } from "../repo.ts";

const FILES = { "a.py": "def f():\n    pass\n" };

test("an argument of the wrong shape is refused, with the right shape", async () => {
  const { repository } = await project(FILES, { git: true });
  const cases = [
    [() => repository.impact("A..B"), 'must be an object such as { revision: "A..B" }, not this string'],
    [() => repository.impact({ revision: ["A", "B"] }), "option revision of impact() must be a string"],
    [() => repository.map("Database"), "Argument 1 of map()"],
    [() => repository.search("f", 5), "Argument 2 of search()"],
    [() => repository.search({ text: "f" }), "a string or an array of strings"],
    [() => repository.fetch([{ id: "a.py:f" }]), "a string or an array of strings"],
    [() => repository.locate(), "must be a string, not undefined"],
    [() => repository.lift(["src"]), "not this array"],
    [() => repository.plan({ scope: "src" }), "option scope of plan() must be an array of strings"],
    [() => openRepository({ onWarning: console.warn }), "Argument 1 of openRepository()"],
    [() => unpack("a.rpgpack", { output: "out" }), "Argument 2 of unpack()"],
  ];
  for (const [call, message] of cases) {
    await expect(call()).rejects.toMatchObject({ code: "usage", message: expect.stringContaining(message) });
  }
});

test("loose calls that mean one thing are still answered", async () => {
  const { repository } = await project(FILES);
  const plain = await repository.search("f");
  expect(await repository.search("f", false)).toEqual(plain);
  expect(await repository.search("f", { path: null, scopes: undefined, colour: true })).toEqual(plain);
  expect(await Promise.all(["f", "f"].map(repository.search))).toEqual([plain, plain]);
});

test("every type that the library's signatures name is exported", () => {
  const options = { module: ts.ModuleKind.NodeNext, allowImportingTsExtensions: true, noLib: true, types: [] };
  const program = ts.createProgram(["src/index.ts"], options);
  const checker = program.getTypeChecker();
  const resolve = (symbol) => (symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const entry = checker.getSymbolAtLocation(program.getSourceFile("src/index.ts"));
  const exported = new Set(checker.getExportsOfModule(entry).map(resolve));
  const named = new Set();
  const visit = (node) => {
    if (ts.isTypeReferenceNode(node)) named.add(resolve(checker.getSymbolAtLocation(node.typeName)));
    if (!ts.isBlock(node)) ts.forEachChild(node, visit);
  };
  const values = [...exported].filter((symbol) => symbol.flags & ts.SymbolFlags.Variable);
  const repository = [...exported].find((symbol) => symbol.name === "Repository");
  for (const symbol of [...values, ...checker.getDeclaredTypeOfSymbol(repository).getProperties()]) {
    for (const signature of checker.getTypeOfSymbol(symbol).getCallSignatures()) visit(signature.declaration);
  }
  const own = [...named].filter((symbol) => symbol?.declarations?.length);
  expect(own.map((symbol) => symbol.name)).toEqual(expect.arrayContaining(["Passphrases", "SearchResult"]));
  expect(own.filter((symbol) => !exported.has(symbol)).map((symbol) => symbol.name)).toEqual([]);
});
