// Scores runs of the trial with a coding agent side by side. docs/benchmarks.md has the method.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";

const { values: flags, positionals: runs } = parseArgs({
  allowPositionals: true,
  options: { calls: { type: "boolean" } },
});
if (runs.length === 0) {
  console.error(
    "Usage: node bench/agent/score.mjs RUN... [--calls]\n  --calls  also list each task's calls and misses",
  );
  process.exit(2);
}
const TOOLS = ["rpgraph", "grep", "ls", "read"];
const { applications } = JSON.parse(readFileSync(new URL("tasks.json", import.meta.url), "utf8"));
const tasks = applications.flatMap(({ name, tasks }) => tasks.map((task) => ({ ...task, application: name })));

/** A key without a name is met by anything in its file. A name is met by any part of a dotted name. */
function meets(place, key) {
  const [path, ...rest] = place.replace(/^\.\//, "").split(":");
  const [keyPath, names] = key.split(":");
  const parts = rest.join(".").split(/[.#(\s]/);
  return path === keyPath && (names === undefined || names.split("|").some((name) => parts.includes(name)));
}

/** A place that the key only allows counts neither way. The last answer counts. */
function scoreOf({ id, need, allow }, log) {
  const entries = log.filter((entry) => entry.id === id);
  const answer = entries.findLast(({ action }) => action === "answer");
  if (!answer) return undefined;
  const places = [...new Set(answer.words)];
  const missed = need.filter((key) => !places.some((place) => meets(place, key)));
  const wrong = places.filter((place) => ![...need, ...allow].some((key) => meets(place, key)));
  const found = need.length - missed.length;
  const calls = entries.filter(({ action }) => TOOLS.includes(action));
  return { recall: found / need.length, precision: found / (found + wrong.length || 1), calls, missed, wrong };
}

const sum = (values) => values.reduce((total, value) => total + value, 0);
const scores = runs.map((run) => {
  const log = readFileSync(join(run, "log.jsonl"), "utf8").trim().split("\n").map(JSON.parse);
  return new Map(tasks.map((task) => [task, scoreOf(task, log)]));
});
const answered = tasks.filter((task) => scores.every((ofRun) => ofRun.get(task)));
console.log(`${answered.length} of ${tasks.length} tasks were answered in every run, and only those are counted.\n`);
console.log(
  `| Tasks | Run | Recall | Precision | Calls | ${TOOLS.join(" / ")} | Characters read |\n${"|---".repeat(7)}|`,
);
for (const group of ["all", ...new Set(answered.map(({ kind }) => kind)), ...applications.map(({ name }) => name)]) {
  const some = answered.filter(({ kind, application }) => ["all", kind, application].includes(group));
  for (const [index, run] of some.length > 0 ? runs.entries() : []) {
    const own = some.map((task) => scores[index].get(task));
    const mean = (field) => ((100 * sum(own.map((score) => score[field]))) / own.length).toFixed(1);
    const calls = own.flatMap((score) => score.calls);
    const byTool = TOOLS.map((tool) => calls.filter(({ action }) => action === tool).length).join(" / ");
    const read = sum(calls.map(({ characters }) => characters)).toLocaleString("en");
    const cells = [
      `${group} (${some.length})`,
      basename(run),
      mean("recall"),
      mean("precision"),
      calls.length,
      byTool,
      read,
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
}
for (const task of flags.calls ? answered : []) {
  for (const [index, run] of runs.entries()) {
    const { calls, missed, wrong } = scores[index].get(task);
    console.log(`\n${task.id} in ${basename(run)}`);
    for (const { action, words, characters } of calls) console.log(`  ${characters}\t${action} ${words.join(" ")}`);
    for (const key of missed) console.log(`  missed\t${key}`);
    for (const place of wrong) console.log(`  wrong\t${place}`);
  }
}
