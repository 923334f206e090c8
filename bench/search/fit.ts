// Measures each query's candidates as `search` would, and fits weights to them.
import type { Context } from "../../src/indexer/context.ts";
import { LEAST_SHARE } from "../../src/operations/search/features.ts";
import { Corpus } from "../../src/ranking/corpus.ts";
import { chooseCandidates, gatherEvidence } from "../../src/ranking/evidence.ts";
import { readIssue } from "../../src/ranking/issue.ts";
import { taskOf } from "../../src/ranking/query-form.ts";
import { CANDIDATES, WEIGHTS } from "../../src/ranking/ranking.ts";
import { measureSignals, type Signals } from "../../src/ranking/signals.ts";
import { top } from "../../src/ranking/sparse.ts";
import { type Example, rowsOf, train } from "../localization/train.ts";
import type { Query } from "./sets.ts";

export interface Sample extends Query {
  candidates: { id: string; path: string }[];
  signals: Signals;
}

const DECAY = 5;
/** The weights are drawn towards this share of those of `locate`, which has seen many more functions. */
const PRIOR = 0.7;
/** There are few questions that ask for a function, so each counts this many times. */
const FUNCTION_WORTH = 3;

/** A behaviour seldom lies in a constant or a short function, but a topic may. The sets have too few to learn it. */
const OF_FUNCTIONS = /^(isVariable|lines)$/;

export function measure(context: Context, query: Query): Sample {
  const corpus = new Corpus(context);
  const task = taskOf(query.text);
  const evidence = gatherEvidence(corpus, readIssue(query.text), task);
  const { rough } = evidence;
  const floor = LEAST_SHARE * rough[top(rough, 1)[0]];
  const documents = chooseCandidates(corpus, evidence, CANDIDATES[task], (each) => rough[each] >= floor).filter(
    (each) => corpus.layout.roleOf(each) === "source",
  );
  const candidates = documents.map((each) => ({ id: corpus.node(each).id, path: corpus.layout.pathOf(each) }));
  return { ...query, candidates, signals: measureSignals(corpus, evidence, documents) };
}

export function exampleOf({ candidates, signals, files, functions }: Sample, names: string[]): Example {
  const rowsWhere = (isRight: (candidate: Sample["candidates"][0]) => boolean): number[] =>
    candidates.flatMap((candidate, row) => (isRight(candidate) ? [row] : []));
  const targets = [
    ...Array(FUNCTION_WORTH).fill(rowsWhere(({ id }) => functions.includes(id))),
    ...files.map((file) => rowsWhere(({ path }) => path === file)),
  ];
  return { rows: rowsOf(signals, names, candidates.length), targets: targets.filter((rows) => rows.length > 0) };
}

function fitWeights(samples: Sample[], names: string[]): Record<string, number> {
  const examples = samples.map((sample) => exampleOf(sample, names)).filter(({ targets }) => targets.length > 0);
  const weights = train(
    examples,
    Float64Array.from(names, (name) => PRIOR * (WEIGHTS.issue[name] ?? 0)),
    DECAY,
  );
  return Object.fromEntries(names.map((name, index) => [name, Number(weights[index].toFixed(2))]));
}

/** Behaviours are too few to be fitted alone, so their weights learn from every query. */
export function fitTasks(samples: Sample[]): Record<"behaviour" | "question", Record<string, number>> {
  const names = Object.keys(samples[0].signals);
  return {
    behaviour: fitWeights(samples, names),
    question: fitWeights(
      samples.filter(({ text }) => taskOf(text) === "question"),
      names.filter((name) => !OF_FUNCTIONS.test(name)),
    ),
  };
}

/** semble's measure: a file's rank is that of its first result. */
export function ndcgAt10(paths: (string | undefined)[], files: string[]): number {
  const gain = (ranks: number[]): number => ranks.reduce((sum, rank) => sum + 1 / Math.log2(rank + 2), 0);
  const ranks = new Set(files.map((file) => paths.slice(0, 10).indexOf(file)).filter((rank) => rank >= 0));
  return gain([...ranks]) / gain([...files.slice(0, 10).keys()]);
}
