import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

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
  ["index.ts", "repository.ts"],
  ["mcp"],
  ["cli"],
];
const PURE = ["graph", "link"];
const IO = /^node:(fs|child_process|net|http|os|worker_threads)/;

const layerOf = (path) => LAYERS.findIndex((row) => row.includes(path.split("/")[0]));

function violations(path, source) {
  const folder = path.split("/")[0];
  if (layerOf(path) < 0) return [`${path} is in no layer`];
  const specifiers = [...source.matchAll(/(?:\bfrom |\bimport\(|^import )"([^"]+)"/gm)].map((match) => match[1]);
  return specifiers.flatMap((specifier) => {
    if (!specifier.startsWith(".")) return PURE.includes(folder) && IO.test(specifier) ? [`${path} does I/O`] : [];
    const target = posix.join(posix.dirname(path), specifier);
    if (folder === "link" && /^languages\/[^/]+\//.test(target)) return [`${path} knows a language`];
    if (target === "languages/registry.ts" || path === "workspace/roles.ts") return [];
    const together = target.split("/")[0] === folder || (!path.includes("/") && !target.includes("/"));
    return together || layerOf(target) < layerOf(path) ? [] : [`${path} imports ${target}`];
  });
}

test("each folder imports only from those above it", () => {
  const paths = readdirSync("src", { recursive: true })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => /\.tsx?$/.test(path));
  expect(paths.length).toBeGreaterThan(0);
  expect(paths.flatMap((path) => violations(path, readFileSync(`src/${path}`, "utf8")))).toEqual([]);
});

test("the rule catches each kind of violation", () => {
  expect(violations("store/a.ts", 'import { a } from "../ranking/a.ts";')).toEqual(["store/a.ts imports ranking/a.ts"]);
  expect(violations("words/a.ts", 'await import("../store/a.ts");')).toEqual(["words/a.ts imports store/a.ts"]);
  expect(violations("link/a.ts", 'import { a } from "node:fs";')).toEqual(["link/a.ts does I/O"]);
  expect(violations("link/a.ts", 'import a from "../languages/go/a.ts";')).toEqual(["link/a.ts knows a language"]);
  expect(violations("extra/a.ts", "")).toEqual(["extra/a.ts is in no layer"]);
});
