// Scores `locate` on real issues, cross-validated by repository, beside plain BM25. See docs/benchmarks.md.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { deserialize } from "node:v8";
import secondWeights from "../../src/ranking/second-weights.json" with { type: "json" };
import firstWeights from "../../src/ranking/weights.json" with { type: "json" };
import { readCases, snapshotOf } from "./cases.ts";
import { answer, crossValidate, fitModel, type Sample } from "./fit.ts";
import { measureSnapshot, signalsFile } from "./measure.ts";
import { askAgent, withEmbeddings } from "./models.ts";
import { HEADER, rows } from "./report.ts";
import { takeSnapshots } from "./snapshot.ts";

const USAGE = `Usage: npx tsx bench/localization/run.ts CASES CLONES CACHE [options]
  CASES            a folder of .jsonl files
  CLONES           a clone named owner__name for each repository; cases without one are left out
  CACHE            a folder for each commit's index and each case's signals
  --quick          link only the files that changed since the last case
  --cached         index no further commit, and score those that are in the cache
  --remeasure      measure the signals again, after a change to src/ranking
  --without REGEX  also score without the signals that match; can be repeated
  --embeddings M   also score with this embedding model
  --agent          also score \`locate --agent\`, with the model that RPGRAPH_MODEL and the like name
  --write          fit on every case, and write weights.json and second-weights.json in src/ranking`;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    quick: { type: "boolean" },
    cached: { type: "boolean" },
    remeasure: { type: "boolean" },
    without: { type: "string", multiple: true, default: [] },
    embeddings: { type: "string" },
    agent: { type: "boolean" },
    write: { type: "boolean" },
  },
});
const [folder, clones, cache] = positionals;
if (!folder || !cache) {
  console.error(USAGE);
  process.exit(2);
}

const cases = readCases(folder);
if (flags.remeasure) rmSync(join(cache, "signals"), { recursive: true, force: true });
if (!flags.cached) await takeSnapshots(cases, clones, cache, flags.quick);
const samples: Sample[] = [];
for (const each of cases) {
  const file = signalsFile(cache, each);
  if (!existsSync(file) && existsSync(snapshotOf(cache, each))) await measureSnapshot(each, clones, cache);
  if (existsSync(file)) samples.push({ ...each, ...deserialize(readFileSync(file)) });
}
if (samples.length === 0) throw new Error(`${cache} holds no index of any case.`);

// A signal joins the fit by getting a weight, of any value.
const names = { first: Object.keys(firstWeights), second: Object.keys(secondWeights) };
console.log(`${samples.length} of ${cases.length} cases have an index.\n\n${HEADER}`);
console.log(rows(samples, "BM25", ({ bm25 }) => bm25));
function print(method: string, scores: Map<Sample, number[]>): void {
  console.log(rows(samples, method, (sample) => answer(sample, scores.get(sample))));
}
const scores = crossValidate(samples, names);
print("rpgraph", scores);
console.log(rows(samples, "without companions", (sample) => answer(sample, scores.get(sample), false)));
for (const without of flags.without) {
  const kept = (all: string[]): string[] => all.filter((name) => !new RegExp(without).test(name));
  print(`without ${without}`, crossValidate(samples, { first: kept(names.first), second: kept(names.second) }));
}
if (flags.embeddings) print("with embeddings", await withEmbeddings(scores, flags.embeddings, cache));
if (flags.agent) {
  const answers = await askAgent(samples, cache);
  console.log(rows(samples, "with an agent", (sample) => answers.get(sample)));
}
if (flags.write) {
  const { first, second } = fitModel(samples, names);
  for (const [name, weights] of Object.entries({ weights: first, "second-weights": second })) {
    writeFileSync(new URL(`../../src/ranking/${name}.json`, import.meta.url), `${JSON.stringify(weights, null, 2)}\n`);
  }
}
