// Scores `invokes` edges against the calls that a compiler's front end saw. A place is `[path, line, name]`.
//   calls: { path, line, column, targets: [place], required }. An edge to any of the targets is right, and a call that is not
//     required, such as one that the compiler adds, does not count for recall.
//   names: { path: { line: [name] } }, all that the compiler resolved or defined. It may have skipped the other code.
//   untyped: ["path:line"], where the compiler could not tell the target either.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { linkFolder } from "./graph.ts";

const idOf = ({ path, localId }) => (localId ? `${path}:${localId}` : path);
const share = (part, whole) => `${((100 * part) / whole).toFixed(1)}% (${part} of ${whole})`;

function lineStarts(lines) {
  const starts = [0];
  for (const { length } of lines) starts.push(starts.at(-1) + length + 1);
  return starts;
}

/** The command line: `CLONE FILE [--only REGEXP] [--list]`. The pattern picks the callers by their paths. */
export function commandLine() {
  const options = { only: { type: "string", default: "" }, list: { type: "boolean" } };
  const { values, positionals } = parseArgs({ allowPositionals: true, options });
  if (positionals.length !== 2) throw new Error("usage: run.ts CLONE FILE [--only REGEXP] [--list]");
  return { root: resolve(positionals[0]), file: positionals[1], only: new RegExp(values.only), list: values.list };
}

export async function scoreSites({ root, only, list }, languages, { calls, names, untyped = [] }) {
  const { files, linked } = await linkFolder(root, languages);
  const sources = new Map([...files.keys()].map((path) => [path, readFileSync(join(root, path), "utf8").split("\n")]));
  const starts = new Map([...sources].map(([path, lines]) => [path, lineStarts(lines)]));
  const entriesOf = (path) => files.get(path)?.outline.entries ?? [];
  const nameLine = (path, { nameSpan, span }) =>
    starts.get(path).findLastIndex((start) => start <= (nameSpan ?? span)[0]) + 1;
  const callerOf = ({ path, line, column }) => {
    const offset = starts.get(path)[line - 1] + column;
    return idOf({
      path,
      localId: entriesOf(path).findLast(({ span }) => span[0] <= offset && offset < span[1])?.localId,
    });
  };
  // A target for which the graph has no node keeps an ID of its own, and so counts as missed.
  const targetOf = ([path, line, name]) => {
    const entry = entriesOf(path).findLast(
      (each) => each.name === name && each.lines[0] <= line && line <= each.lines[1],
    );
    return `${path}:${entry?.localId ?? `${name}@${line}`}`;
  };

  const allowed = new Set();
  const expected = new Map();
  for (const call of calls.filter(({ path }) => files.has(path) && only.test(path))) {
    const keys = call.targets
      .filter(([path]) => files.has(path))
      .map((each) => `${callerOf(call)} -> ${targetOf(each)}`);
    for (const key of keys) allowed.add(key);
    if (call.required && keys[0]) expected.set(keys[0], { call, keys });
  }

  const unknown = new Set(untyped);
  const saw = (path, line, name) => {
    const seen = names[path]?.[line];
    const isWritten = sources.get(path)[line - 1].split(/\W+/).includes(name);
    return seen !== undefined && (!isWritten || seen.includes(name));
  };
  const right = new Set();
  const wrong = [];
  let unjudged = 0;
  for (const [path, { edges }] of linked) {
    for (const { from, to, kind, basis, sites } of edges) {
      if (kind !== "invokes" || basis === "framework" || !only.test(path)) continue;
      const key = `${idOf(from)} -> ${idOf(to)}`;
      const target = entriesOf(to.path).find(({ localId }) => localId === to.localId);
      const site = sites.find((line) => saw(path, line, target?.name) && !unknown.has(`${path}:${line}`));
      if (allowed.has(key)) right.add(key);
      else if (!site || !target || !names[to.path]?.[nameLine(to.path, target)]) unjudged++;
      else wrong.push(`wrong  ${path}:${site} -> ${idOf(to)} | ${sources.get(path)[site - 1].trim()}`);
    }
  }

  const missed = [...expected.values()].filter(({ keys }) => !keys.some((key) => right.has(key)));
  if (list) {
    for (const line of wrong) console.log(line);
    for (const { call, keys } of missed) {
      const text = sources.get(call.path)[call.line - 1].trim();
      console.log(`missed ${call.path}:${call.line} -> ${keys[0].split(" -> ")[1]} | ${text}`);
    }
  }
  console.log(`precision ${share(right.size, right.size + wrong.length)}`);
  console.log(`recall    ${share(expected.size - missed.length, expected.size)}`);
  console.log(
    `not judged, because the compiler skipped the call or its target, or could not type it: ${unjudged} edges`,
  );
}
