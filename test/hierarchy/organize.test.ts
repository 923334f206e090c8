import { expect, test } from "vitest";
import { byFolder, score } from "../../bench/hierarchy/co-change.ts";
import { drift } from "../../src/hierarchy/drift.ts";
import { ground } from "../../src/hierarchy/ground.ts";
import { organize } from "../../src/hierarchy/organize.ts";
import { splitCompound } from "../../src/hierarchy/spelling.ts";
import { file, SHOP } from "./project.ts";

test.each([
  [["src/graph"], ["src/graph"]],
  [["src/graph", "src/store"], ["src"]],
  [["src/a/x", "src/a/y"], ["src/a"]],
  [["src/a", "src/a/x"], ["src/a"]],
  [
    ["src/a", "src/ab", "tools/a"],
    ["src", "tools/a"],
  ],
  [
    [".", "src/a"],
    [".", "src/a"],
  ],
  [[], []],
])("grounds %j in %j", (folders, paths) => {
  expect(ground(folders)).toEqual(paths);
  expect(ground(folders.toReversed())).toEqual(paths);
});

test("drift runs from the same purpose to another", () => {
  expect(drift(["validate tokens"], ["validating token"])).toBe(0);
  expect(drift(["validate token"], ["validate invoice"])).toBe(0.5);
  expect(drift(["get token"], ["get invoice"])).toBe(1);
  expect(drift([], [])).toBe(0);
});

const areasOf = (places) => [...new Set([...places.values()].map((place) => place.split("/")[0]))].sort();

test("areas follow purpose: a utility joins the code that it serves", () => {
  const places = organize(SHOP);
  expect(areasOf(places)).toEqual(["Authentication", "Billing", "Catalog", "Tests"]);
  expect(places.get("shop/utils/money.py")).toMatch(/^Billing\//);
  expect(places.get("tests/test_login.py")).toMatch(/^Tests\/authentication\//);
});

test("neither the order of files nor tests, examples and vendored code shape the map", () => {
  const source = SHOP.filter(({ role }) => role === "source");
  const others = [file("examples/demo.py", "issue invoice", [SHOP[0].path]), file("vendor/zip.py", "hash password")];
  const places = organize([...SHOP, ...others].reverse());
  expect(Object.fromEntries(places)).toMatchObject(Object.fromEntries(organize(source)));
  expect(areasOf(places)).toEqual(expect.arrayContaining(["Examples", "Vendored code"]));
});

test("counterparts in variant folders sit together, and unlike namesakes do not", () => {
  const backends = ["base", "mysql", "oracle"].flatMap((name) => [
    file(`shop/db/${name}/schema.py`, "alter table, drop column", [], { title: "DatabaseSchemaEditor" }),
    file(`shop/db/${name}/client.py`, "open shell, quote arguments"),
  ]);
  const models = ["auth", "billing", "catalog"].map((app) => file(`shop/${app}/models.py`, `represent ${app}`));
  const spatial = file("shop/catalog/geo/schema.py", "add geometry column", ["shop/db/base/schema.py"]);
  const places = organize([...SHOP, ...backends, ...models, spatial]);
  const placesOf = (name) => new Set([...places].filter(([path]) => path.endsWith(name)).map(([, place]) => place));
  expect([...placesOf("schema.py")]).toEqual([expect.stringMatching(/^Database\/.*schema editor$/)]);
  expect(placesOf("models.py").size).toBe(3);
});

test("a three-file project gets a small map", () => {
  const files = [file("parser.py", "parse query"), file("storage.py", "save rows"), file("utils.py", "format dates")];
  expect(areasOf(organize(files))).toEqual(["Format dates", "Parser", "Storage"]);
});

test("every file gets three names, whatever it is called", () => {
  const paths = ["__init__.py", "src/main.py", "lib/utils/index.js", "1/2.py", "名前/値.py", "_/-.py", "a\nb/c.py"];
  const places = organize(paths.map((path) => file(path, "provide helper", [], { title: "" })));
  expect(places.size).toBe(paths.length);
  for (const place of places.values()) expect(place).toMatch(/^[^/\n]+\/[^/\n]+\/[^/\n]+$/);
});

test("a large flat folder is cut into few areas, and no node is crowded", () => {
  const word = (number) => `topic${number}x`;
  const files = Array.from({ length: 900 }, (_, i) => file(`src/${word(i % 90)}_part${i}.py`, `load ${word(i % 90)}`));
  const places = organize(files);
  const children = new Map();
  for (const [path, place] of places) {
    const names = [...place.split("/"), path];
    names.forEach((name, level) => {
      const parent = names.slice(0, level).join("/");
      children.set(parent, (children.get(parent) ?? new Set()).add(name));
    });
  }
  expect(children.get("").size).toBeGreaterThanOrEqual(5);
  expect(children.get("").size).toBeLessThanOrEqual(15);
  expect(Math.max(...[...children.values()].map(({ size }) => size))).toBeLessThanOrEqual(25);
});

test("the co-change measure counts pairs, against folders cut to a like number", () => {
  const paths = ["s/a/1", "s/a/2", "s/a/x/3", "s/b/4"];
  const folders = byFolder(paths, 2);
  expect([...folders.values()]).toEqual(["s/a/", "s/a/", "s/a/", "s/"]);
  expect(score(folders, [paths.slice(0, 2), paths.slice(2)])).toMatchObject({
    groups: 2,
    together: 0.5,
    chance: 0.625,
  });
});

test("a compound is parted into the repository's own words, but not at a function word", () => {
  const dictionary = new Map(["static", "file", "for", "matter"].map((word) => [word, 9]));
  expect(splitCompound("staticfiles", dictionary)).toEqual(["static", "files"]);
  expect(splitCompound("formatter", dictionary)).toEqual(["formatter"]);
});

test("an area of helpers for tests is not named like the tests", () => {
  const helpers = ["client", "runner", "cases"].map((name) =>
    file(`shop/test/${name}.py`, `simulate ${name}, simulate browser`, [], { role: "source" }),
  );
  expect(organize([...SHOP, ...helpers]).get("shop/test/client.py")).toMatch(/^Testing\//);
});
