// The measurements. Each takes the tools with their own checkouts of one repository, rpgraph first, and returns lines.
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { checkout, git, median, megabytesOnDisk, newFunction, percentile, scratch } from "./measure.ts";

const COMMITS_AWAY = 3;

const middle = (results, field = "seconds") => median(results.map((each) => each[field]));
const fixed = (value) => value.toFixed(2);
const relinked = ({ stdout }) => JSON.parse(stdout).relinked;

/** Each tool's results. They take turns, so that a machine whose speed drifts treats them alike. */
function inTurns(tools, count, step) {
  const rounds = Array.from({ length: count }, (_, n) => tools.map((tool) => step(tool, n)));
  return tools.map((_, i) => rounds.map((round) => round[i]));
}

function beside(tools, label, figures) {
  const others = tools.slice(1).map(({ name }, i) => {
    return `${name} ${fixed(figures[i + 1])} (ours: ${fixed(figures[0] / figures[i + 1])}×)`;
  });
  return [`${label}: ${fixed(figures[0])}`, ...others].join("; ");
}

/** The other rows start from the indexes that this one leaves. */
export function cold(tools, { runs }) {
  const results = inTurns(tools, runs, (tool) => {
    rmSync(join(tool.cwd, tool.data), { recursive: true, force: true });
    return tool.run(tool.cwd, ...tool.cold);
  });
  const of = (field) => results.map((each) => middle(each, field));
  const disk = tools.map(({ cwd, data }) => megabytesOnDisk(join(cwd, data)));
  const lines = [
    beside(tools, "cold index (s)", of("seconds")),
    beside(tools, "cold index (CPU-s)", of("cpu")),
    `main thread's share of the CPU time: ${fixed(middle(results[0], "mainShare"))}`,
    beside(tools, "peak memory (MB)", of("megabytes")),
    beside(tools, "on disk (MB)", disk),
  ];
  return { lines, seconds: middle(results[0]) };
}

function edit(tools, { runs, edited, body }) {
  const results = inTurns(tools, 3 * runs, (tool, n) => {
    appendFileSync(join(tool.cwd, edited), newFunction(edited, n, body?.(n)));
    return tool.run(tool.cwd, ...tool.update, ...(tool === tools[0] ? ["--json"] : []));
  });
  const [own] = tools;
  const idle = middle(Array.from({ length: 3 * runs }, () => own.run(own.cwd, "index")));
  git(own.cwd, "checkout", "-q", "--", edited);
  own.run(own.cwd, "index");
  const seconds = results.map((each) => middle(each));
  const linked = Math.max(...results[0].map(relinked));
  return [
    beside(tools, "one edit (s)", seconds),
    `  ${fixed(seconds[0] / idle)}× an index with no change (${fixed(idle)} s); at most ${linked} files linked`,
  ];
}

function query(tools, { runs, symbol }) {
  const results = inTurns(tools, 7 * runs, (tool) => tool.run(tool.cwd, ...tool.query, symbol));
  for (const [i, { name }] of tools.entries()) {
    if (!results[i][0].stdout.includes(symbol)) throw new Error(`${name} did not find ${symbol}`);
  }
  const seconds = results.map((each) => middle(each));
  return [beside(tools, "query (s)", seconds)];
}

/** Each of the last commits of the main line is one update. A merge brings all of its branch at once. */
function replay([{ cwd, run }], { commits }) {
  const [first, ...rest] = git(cwd, "rev-list", "--first-parent", "--reverse", `-${commits + 1}`, "HEAD").split("\n");
  const step = (commit) => {
    git(cwd, "checkout", "-q", commit);
    return run(cwd, "index", "--json");
  };
  step(first);
  const results = rest.map(step);
  const [seconds, linked] = [results.map((each) => each.seconds), results.map(relinked)];
  const [usual, slow] = [median(seconds), percentile(seconds, 0.95)];
  return [
    `${rest.length} commits replayed (s): median ${fixed(usual)}, 95th percentile ${fixed(slow)} (${fixed(slow / usual)}×)`,
    `  files linked: median ${median(linked)}, 95th percentile ${percentile(linked, 0.95)}`,
  ];
}

function carry([{ cwd, run }], { clone, coldSeconds }) {
  const commit = git(cwd, "rev-parse", `HEAD~${COMMITS_AWAY}`);
  const [tree, file] = [`${cwd}-worktree`, join(scratch, "index.gz")];
  git(cwd, "worktree", "add", "-q", "--detach", tree, commit);
  const seeded = run(tree, "index", "--json");
  run(cwd, "index", "--export", file);
  const imported = run(checkout(clone, `${cwd}-import`, commit), "index", "--json", "--import", file);
  return Object.entries({ "new worktree": seeded, import: imported }).map(([name, result]) => {
    const { parsed, relinked: linked } = JSON.parse(result.stdout);
    const share = fixed(result.seconds / coldSeconds);
    return `${name}, ${COMMITS_AWAY} commits away (s): ${fixed(result.seconds)} (${share} of cold; ${parsed} parsed, ${linked} linked)`;
  });
}

export const ROWS = { edit, query, carry, replay };
