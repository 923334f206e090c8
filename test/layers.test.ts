import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { dependencyOrder } from "../src/graph/order.ts";
import { isManifest, LANGUAGE_NAMES, LANGUAGES } from "../src/languages/registry.ts";

// A folder may import from the rows above its own. Folders in one row stay apart.
const LAYERS = [
  ["graph"],
  ["workspace"],
  ["syntax"],
  ["languages"],
  ["resources"],
  ["link"],
  ["models"],
  ["words"],
  ["hierarchy"],
  ["store"],
  ["indexer"],
  ["ranking"],
  ["operations"],
  ["viewer"],
  ["repository.ts"],
  ["mcp"],
  ["hub"],
  ["index.ts"],
  ["cli"],
];
const PURE = ["graph", "link"];
const IO = /^node:(fs|child_process|net|http|os|worker_threads)/;

const REGISTRY = "languages/registry.ts";

const SOURCES = new Map(
  readdirSync("src", { recursive: true })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => [path, readFileSync(`src/${path}`, "utf8")]),
);

const layerOf = (path) => LAYERS.findIndex((row) => row.includes(path.split("/")[0]));

function violations(path, source) {
  const folder = path.split("/")[0];
  if (layerOf(path) < 0) return [`${path} is in no layer`];
  const specifiers = [...source.matchAll(/(?:\bfrom |\bimport\(|^import )"([^"]+)"/gm)].map((match) => match[1]);
  return specifiers.flatMap((specifier) => {
    if (!specifier.startsWith(".")) return PURE.includes(folder) && IO.test(specifier) ? [`${path} does I/O`] : [];
    const target = posix.join(posix.dirname(path), specifier);
    if (folder === "link" && /^languages\/[^/]+\//.test(target)) return [`${path} knows a language`];
    // The registry is plain data, as the test of start-up below shows.
    if (target === REGISTRY) return [];
    const together = target.split("/")[0] === folder || (!path.includes("/") && !target.includes("/"));
    return together || layerOf(target) < layerOf(path) ? [] : [`${path} imports ${target}`];
  });
}

test("each folder imports only from those above it", () => {
  expect(SOURCES.size).toBeGreaterThan(0);
  expect([...SOURCES].flatMap(([path, source]) => violations(path, source))).toEqual([]);
});

test("the rule catches each kind of violation", () => {
  expect(violations("store/a.ts", 'import { a } from "../ranking/a.ts";')).toEqual(["store/a.ts imports ranking/a.ts"]);
  expect(violations("words/a.ts", 'await import("../store/a.ts");')).toEqual(["words/a.ts imports store/a.ts"]);
  expect(violations("link/a.ts", 'import { a } from "node:fs";')).toEqual(["link/a.ts does I/O"]);
  expect(violations("link/a.ts", 'import a from "../languages/go/a.ts";')).toEqual(["link/a.ts knows a language"]);
  expect(violations("extra/a.ts", "")).toEqual(["extra/a.ts is in no layer"]);
});

const NAMES = new Set(LANGUAGE_NAMES.flatMap((name) => [name, LANGUAGES[name].title, ...LANGUAGES[name].extensions]));
/** These look for rpgraph's own package. */
const OWN_MANIFEST = ["operations/setup/launch.ts"];

/** The languages, extensions and manifests that code outside `languages/` names. Comments and messages may. */
function languagesNamed(path, source) {
  if (path.startsWith("languages/")) return [];
  const code = source.replace(/^\s*(\/\/|\/?\*).*$|`.*`|COLLATE "C"/gm, "");
  const texts = [...code.matchAll(/"([^"\n]*)"|\bLANGUAGES\.(\w+)/g)].map((match) => match[1] ?? match[2]);
  const isNamed = (text) =>
    NAMES.has(text) ||
    LANGUAGE_NAMES.some((name) => text.includes(`languages/${name}/`)) ||
    (/^[\w.-]+$/.test(text) && isManifest(text) && !OWN_MANIFEST.includes(path));
  return texts.filter(isNamed).map((text) => `${path} names ${text}`);
}

test("only languages/ names a language, its extensions or its manifests", () => {
  expect([...SOURCES].flatMap(([path, source]) => languagesNamed(path, source))).toEqual([]);
  const lines = [
    'a === "ruby"',
    'a.endsWith(".py")',
    'read("go.mod")',
    "LANGUAGES.php",
    'import("../languages/c/a.ts")',
  ];
  for (const line of lines) expect(languagesNamed("store/a.ts", line)).toHaveLength(1);
  expect(languagesNamed("store/a.ts", '// As in "ruby".')).toEqual([]);
});

/** The modules that load with this one. Types and `import()` load nothing. */
function loadedBy(path, sources) {
  const imports = (sources.get(path) ?? "").matchAll(/^(?:import|export) (?!type )(?:[\w\s{},*]+ from )?"(\.[^"]+)"/gm);
  return [...imports].map((match) => posix.join(posix.dirname(path), match[1]));
}

// A value may be a call, whose callee is a member, which is sought in bases, which are values again. These modules are that
// one recursive evaluator, divided by subject. Nothing else in the linker may join the cycle.
const EVALUATOR =
  `attributes calls collections evaluate extensions flow generics includes inheritance library members namesakes
  overloads overrides questions scopes summarise views`
    .split(/\s+/)
    .map((name) => `link/${name}.ts`);

function cycles(sources) {
  // Statements hold expressions and expressions hold statements, so the modules of one language's reader call each other.
  const readerOf = (path) => (EVALUATOR.includes(path) ? "evaluator" : (/^languages\/\w+\//.exec(path)?.[0] ?? path));
  return dependencyOrder([...sources.keys()], (path) => loadedBy(path, sources).filter((each) => sources.has(each)))
    .map(({ nodes }) => nodes.toSorted())
    .filter((nodes) => new Set(nodes.map(readerOf)).size > 1);
}

test("modules form no cycle, outside one language's reader and the linker's evaluator", () => {
  expect(cycles(SOURCES)).toEqual([]);
  const pair = (a, b, kind = "") =>
    new Map([
      [a, `import ${kind}{ b } from "./${posix.relative(posix.dirname(a), b)}";`],
      [b, `import {\n  a,\n} from "./${posix.relative(posix.dirname(b), a)}";`],
    ]);
  expect(cycles(pair("store/a.ts", "store/b.ts"))).toEqual([["store/a.ts", "store/b.ts"]]);
  expect(cycles(pair("languages/c/a.ts", "languages/go/b.ts"))).toHaveLength(1);
  expect(cycles(pair("link/evaluate.ts", "link/link.ts"))).toHaveLength(1);
  expect(cycles(pair("languages/go/a.ts", "languages/go/b.ts"))).toEqual([]);
  expect(cycles(pair("store/a.ts", "store/b.ts", "type "))).toEqual([]);
});

test("the registry loads one description of each language, and no reader", () => {
  const loaded = new Set([REGISTRY]);
  for (const path of loaded) for (const each of loadedBy(path, SOURCES)) loaded.add(each);
  const described = LANGUAGE_NAMES.map((name) => `languages/${name}/index.ts`);
  expect([...loaded].sort()).toEqual([REGISTRY, "graph/collections.ts", "languages/language.ts", ...described].sort());
});
