// Scores `invokes` edges against a trace from ruby/record.rb or php/record.php.
// usage: npx tsx bench/calls/score-trace.ts ROOT LANGUAGE TRACE.json PREFIX [--list]
import { readFileSync } from "node:fs";
import { ensure } from "../../src/graph/collections.ts";
import { linkFolder } from "./graph.ts";

const [root, language, trace, prefix, list] = process.argv.slice(2);
if (!prefix) throw new Error("usage: score-trace.ts ROOT LANGUAGE TRACE.json PREFIX [--list]");
const { files, linked } = await linkFolder(root, [language]);

const entriesAt = (path, line) =>
  files.get(path)?.outline.entries.filter(({ lines }) => lines[0] <= line && line <= lines[1]) ?? [];

/** A method that has no node of its own, as one from `define_method`, cannot be found, and is a miss. */
function targetOf({ path, line, name, class: className }) {
  if (className) return `class ${className}`;
  const around = entriesAt(path, line).filter(({ kind }) => kind !== "class");
  // One node stands for both methods of an attribute.
  const entry = around.findLast((each) => each.name === name || `${each.name}=` === name) ?? around.at(-1);
  return `${path}:${entry?.localId ?? `${name}@${line}`}`;
}

// A group is one function's calls of one name.
const groups = new Map();
const keyOf = (path, caller, name) => `${path}:${caller} ${name}`;
for (const { path, line, name, reached, above } of JSON.parse(readFileSync(trace, "utf8"))) {
  const caller = entriesAt(path, line).at(-1);
  if (caller?.kind !== "method" && caller?.kind !== "function") continue;
  const key = keyOf(path, caller.localId, name);
  const group = ensure(groups, key, () => ({
    key,
    path,
    line,
    reached: [],
    right: new Set(),
    edges: new Set(),
    lines: new Set(),
  }));
  group.lines.add(line);
  group.reached.push(...reached.map(targetOf));
  for (const each of [...reached, ...above]) group.right.add(targetOf(each));
}

// An edge from a line that did not run is not judged, and earns no recall.
const onLine = new Map();
for (const group of groups.values())
  for (const line of group.lines) ensure(onLine, `${group.path}:${line}`, () => []).push(group);
for (const { from, to, kind, sites } of [...linked.values()].flatMap((each) => each.edges)) {
  const entry = kind === "invokes" && files.get(to.path).outline.entries.find((each) => each.localId === to.localId);
  if (!entry) continue;
  const target = entry.kind === "class" ? `class ${entry.name}` : `${to.path}:${to.localId}`;
  for (const line of sites) {
    const here = onLine.get(`${from.path}:${line}`) ?? [];
    const named = groups.get(keyOf(from.path, from.localId, entry.name));
    const other = groups.get(keyOf(from.path, from.localId, entry.kind === "class" ? "new" : `${entry.name}=`));
    // An edge has the name of its call, unless that is an alias.
    const right = here.filter((group) => group.right.has(target));
    const judged = right.length > 0 ? right : here.filter((group) => group === (named ?? other));
    for (const group of judged) group.edges.add(target);
  }
}

const isFound = (group) => [...group.edges].some((edge) => group.right.has(edge));
const scored = [...groups.values()].filter((group) => group.reached.length > 0);
const foreign = [...groups.values()].filter((group) => group.reached.length === 0);
const strays = foreign.filter((group) => [...group.edges].some((edge) => !group.right.has(edge)));
for (const group of list ? strays : []) console.log(`stray ${group.key} ${group.line} ${[...group.edges]}`);
for (const group of list ? scored : []) {
  const place = `${group.key} ${group.line}`;
  if (!isFound(group)) console.log(`missed ${place} -> ${group.reached[0]}`);
  for (const edge of group.edges)
    if (!group.right.has(edge)) console.log(`wrong ${place} ${edge} -> ${group.reached[0]}`);
}

function report(label, chosen) {
  const verdicts = chosen.flatMap((group) => [...group.edges].map((edge) => group.right.has(edge)));
  const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}% (${part} of ${whole})`;
  const precision = percent(verdicts.filter(Boolean).length, verdicts.length);
  console.log(`${label}: precision ${precision}, recall ${percent(chosen.filter(isFound).length, chosen.length)}`);
}

report(
  `callers in ${prefix}`,
  scored.filter((group) => group.path.startsWith(prefix)),
);
report("all callers", scored);
console.log(`calls that only left the repository: ${strays.length} of ${foreign.length} have an edge`);
