// Scores Rust's `invokes` edges against rust-analyzer.
// In the clone: rust-analyzer scip .   Then: npx tsx bench/calls/rust/run.ts CLONE CLONE/index.scip [--only REGEXP] [--list]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { commandLine, scoreSites } from "../sites.ts";
import { readOccurrences } from "./scip.ts";

const options = commandLine();
const { root, file } = options;

const occurrences = [];
for (const { path, occurrences: own } of readOccurrences(readFileSync(file))) {
  const lines = readFileSync(join(root, path), "utf8").split("\n");
  for (const { line, start, end, symbol, defines } of own) {
    // Columns count bytes.
    const bytes = Buffer.from(lines[line - 1] ?? "");
    const [before, name, after] = [[0, start], [start, end], [end]].map((range) => bytes.subarray(...range).toString());
    const key = symbol.startsWith("local ") ? `${path} ${symbol}` : symbol;
    occurrences.push({ path, line, column: before.length, before, name, after, key, defines });
  }
}

const definitions = new Map();
for (const each of occurrences)
  if (each.defines) definitions.set(each.key, [...(definitions.get(each.key) ?? []), each]);

// A file that is part of two crates is indexed for one, so the other's symbols have no definition and cannot be judged.
const packageOf = (symbol) => symbol.split(" ", 3).join(" ");
const packages = new Set([...definitions.keys()].map(packageOf));
const names = {};
for (const { path, line, name, key } of occurrences) {
  names[path] ??= {};
  if (definitions.has(key) || !packages.has(packageOf(key))) names[path][line] = [...(names[path][line] ?? []), name];
}

/** Two test programs, or two functions' inner items, can have one symbol. */
function definedAs(key, path) {
  const all = definitions.get(key) ?? [];
  return all.some((each) => each.path === path) ? all.filter((each) => each.path === path) : all;
}

const calls = [];
for (const { path, line, column, name, after, key, defines } of occurrences) {
  if (defines) continue;
  const defined = definedAs(key, path);
  const isFunction = defined.some(({ before }) => /\bfn\s+$/.test(before));
  const isMacro = defined.some(({ before }) => /macro_rules!\s*$/.test(before));
  const required = isFunction ? /^(::<.*>)?\s*\(/.test(after) : isMacro && after.startsWith("!");
  if (isFunction && !required) continue;
  // The index does not tell a literal from a pattern, so making a struct or a variant counts only for precision.
  const owner = key.replace(/(?<=#)\w+#$/, "").replace(/impl#\[`?(\w+)[^\]]*\](\[.*\])?$/, "$1#");
  const made = required || !/^(::<.*>)?\s*[({]/.test(after) ? [] : [...defined, ...definedAs(owner, path)];
  const targets = (required ? defined : made).map((each) => [each.path, each.line, each.name]);
  if (targets.length > 0) calls.push({ path, line, column, name, targets, required });
}
await scoreSites(options, ["rust"], { calls, names });
