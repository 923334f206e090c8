// Edits functions one at a time, and compares the tests that `impact` lists with those that a trace saw run each.
// It does so without `observe`, and after `observe` has read REPORT, or else the trace.
// usage: npx tsx bench/impact/run.ts CLONE TRACE.lcov [--observe REPORT] [--edits N] [--seed TEXT] [--list]
import { hash } from "node:crypto";
import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join, posix, relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { openRepository } from "../../dist/index.js";
import { append, compare, ensure } from "../../src/graph/collections.ts";
import { walk } from "../../src/graph/walk.ts";
import { parseSource } from "../../src/languages/parse.ts";
import { languageOf } from "../../src/languages/registry.ts";
import { roleOf } from "../../src/languages/roles.ts";

const text = { type: "string" };
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    observe: text,
    edits: { ...text, default: "30" },
    seed: { ...text, default: "1" },
    list: { type: "boolean" },
  },
});
if (positionals.length !== 2)
  throw new Error("usage: run.ts CLONE TRACE.lcov [--observe REPORT] [--edits N] [--seed TEXT] [--list]");
const [root, trace] = positionals.map((path) => resolve(path));
const read = (path) => readFileSync(join(root, path), "utf8");
const repository = await openRepository(root);
const graph = await repository.export();
const files = graph.nodes.filter(({ kind }) => kind === "file").map(({ path }) => path);

// The trace is read here, and not by `observe`, so that a fault in that reader cannot hide itself.
const records = [...readFileSync(trace, "utf8").matchAll(/^TN:(.*)\nSF:(.*)\n((?:DA:.*\n)*)/gm)];
const functions = new Map();
for (const node of graph.nodes)
  if (node.kind === "function" || node.kind === "method") append(functions, node.path, node);
const allTests = new Set();
const runBy = new Map();
for (const [, name, source, hits] of records) {
  const [written, ...names] = name.split("::");
  const file = files.find((path) => path === written) ?? files.find((path) => path.endsWith(`/${written}`));
  const test = names.length > 0 ? `${file}:${names.join(".")}` : file;
  allTests.add(test);
  const path = relative(root, resolve(root, source));
  for (const [, line] of roleOf(path) === "source" ? hits.matchAll(/DA:(\d+)/g) : []) {
    const around = (functions.get(path) ?? []).filter(({ lines }) => lines[0] <= line && line <= lines[1]);
    const [innermost] = around.sort((a, b) => b.lines[0] - a.lines[0]);
    if (innermost) ensure(runBy, innermost, () => new Set()).add(test);
  }
}

/** The files that load each file: by an import, or as the language or its test runner loads them unasked. */
function importers() {
  const found = new Map();
  for (const { from, to, kind } of graph.edges) if (kind === "imports") append(found, to, from);
  const inFolder = (folder) => files.filter((path) => posix.dirname(path) === folder);
  for (const path of files) {
    const folder = posix.dirname(path);
    if (/(^|\/)(conftest|__init__)\.py$/.test(path)) {
      for (const other of files) if (folder === "." || other.startsWith(`${folder}/`)) append(found, path, other);
    }
    if (!path.endsWith(".go")) continue;
    const module = /^module (\S+)/m.exec(read("go.mod"))[1];
    const imported = [...read(path).matchAll(/^(?:import|\t)[\w. ]*"([^"]+)"/gm)].flatMap(([, name]) =>
      name.startsWith(module) ? inFolder(name.slice(module.length + 1) || ".") : [],
    );
    for (const other of [...imported, ...inFolder(folder)]) {
      if (!other.endsWith("_test.go") || (path.endsWith("_test.go") && posix.dirname(other) === folder))
        append(found, other, path);
    }
  }
  return found;
}

/** The file's text with a statement that does nothing at the start of a function's body. */
async function edited({ id, path }) {
  const source = read(path);
  const { outline } = await parseSource(languageOf(path), source);
  const { body } = outline.entries.find(({ localId }) => `${path}:${localId}` === id);
  if (!body) return undefined;
  const [before, inside, after] = [source.slice(0, body[0]), source.slice(...body), source.slice(body[1])];
  if (path.endsWith(".py")) {
    const indent = before.slice(before.lastIndexOf("\n") + 1);
    return `${before}assert 1${indent.trim() ? "; " : `\n${indent}`}${inside}${after}`;
  }
  if (!inside.startsWith("{")) return `${before}(0, ${inside})${after}`;
  return `${before}{ ${path.endsWith(".go") ? "_ = 0" : "void 0"}; ${inside.slice(1)}${after}`;
}

/** The traced tests that a list holds. A file or a class holds all that is in it. */
function covered(nodes) {
  const ids = new Set(nodes.map(({ id }) => id));
  const holds = (test) =>
    ids.has(test) || [...test.matchAll(/[:.]/g)].some(({ index }) => ids.has(test.slice(0, index)));
  return new Set([...allTests].filter(holds));
}

const observations = join(root, ".rpgraph/observed/runs.json.gz");
rmSync(observations, { force: true });
await repository.observe([values.observe ?? trace]);
const observed = readFileSync(observations);

/** The answers without the observations, and with them. */
async function impacts() {
  rmSync(observations);
  const plain = await repository.impact();
  writeFileSync(observations, observed);
  return [plain, await repository.impact()];
}

const loadedBy = importers();
const keyOf = ({ id }) => hash("sha256", `${values.seed} ${id}`);
const totals = {
  edits: 0,
  needed: 0,
  proved: 0,
  provedFound: 0,
  listed: 0,
  found: 0,
  importing: 0,
  complete: 0,
  empty: 0,
  narrowed: 0,
  narrowedFound: 0,
};
for (const node of [...runBy.keys()].sort((a, b) => compare(keyOf(a), keyOf(b)))) {
  if (totals.edits === Number(values.edits)) break;
  const [original, changed] = [read(node.path), await edited(node)];
  if (!changed) continue;
  const { atime, mtime } = statSync(join(root, node.path));
  writeFileSync(join(root, node.path), changed);
  const [result, withCoverage] = await impacts().finally(() => writeFileSync(join(root, node.path), original));
  // Or else the next run would take the report for older than the code.
  utimesSync(join(root, node.path), atime, mtime);
  if (!result.changed.some(({ id }) => id === node.id)) throw new Error(`the edit of ${node.id} was not seen`);
  const needed = [...runBy.get(node)];
  const [proved, listed] = [covered(result.tests), covered([...result.tests, ...result.possibleTests])];
  const narrowed = covered([...withCoverage.tests, ...withCoverage.possibleTests]);
  const loaders = walk([node.path], (path) => (loadedBy.get(path) ?? []).map((each) => ({ node: each })));
  const missed = needed.filter((test) => !listed.has(test));
  const counts = {
    edits: 1,
    needed: needed.length,
    proved: proved.size,
    provedFound: needed.filter((test) => proved.has(test)).length,
    listed: listed.size,
    found: needed.length - missed.length,
    importing: covered([...loaders.keys()].map((id) => ({ id }))).size,
    complete: Number(missed.length === 0),
    empty: Number(listed.size === 0),
    narrowed: narrowed.size,
    narrowedFound: needed.filter((test) => narrowed.has(test)).length,
  };
  for (const [name, count] of Object.entries(counts)) totals[name] += count;
  if (values.list) {
    const note =
      missed.length > 0 ? `MISSED ${missed.length}, as ${missed[0]}` : (result.possibleTests.at(-1)?.reason ?? "");
    console.log(
      [
        node.id,
        counts.needed,
        counts.proved,
        counts.listed,
        counts.importing,
        counts.narrowed,
        counts.narrowedFound,
        note,
      ].join("\t"),
    );
  }
}
rmSync(observations, { force: true });
await repository.close();

const share = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;
const mean = (sum) => (sum / totals.edits).toFixed(1);
console.log(`${totals.edits} edits, ${allTests.size} tests
recall: proved ${share(totals.provedFound, totals.needed)}, both lists ${share(totals.found, totals.needed)}
edits with every test found: ${totals.complete}; with no test listed: ${totals.empty}
mean tests: needed ${mean(totals.needed)}, proved ${mean(totals.proved)}, both lists ${mean(totals.listed)}, importing the file ${mean(totals.importing)}
both lists: ${share(totals.listed, totals.importing)} of those importing, ${(totals.listed / totals.needed).toFixed(2)} times those needed
with observe: recall ${share(totals.narrowedFound, totals.needed)}, mean tests ${mean(totals.narrowed)}, ${(totals.narrowed / totals.needed).toFixed(2)} times those needed`);
