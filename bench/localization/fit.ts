import { groupBy } from "../../src/graph/collections.ts";
import { byHistory, FILES_FOLLOWED, HITS_FOLLOWED, withCompanions } from "../../src/ranking/companions.ts";
import { fileWorth, softmax, weigh } from "../../src/ranking/ranking.ts";
import { secondSignals } from "../../src/ranking/second-pass.ts";
import type { Signals } from "../../src/ranking/signals.ts";
import { type Case, cloneName } from "./cases.ts";
import type { Measured } from "./measure.ts";
import { type Example, rowsOf, train } from "./train.ts";

export type Sample = Case & Measured;

export interface Answer {
  files: string[];
  functions: string[];
}

const FOLDS = 6;
const DECAY = 2;

type Weights = Record<string, number>;
/** The signals that each pass may use. */
export type Names = Record<"first" | "second", string[]>;
export type Model = Record<keyof Names, Weights>;

function exampleOf({ candidates, files, functions }: Sample, signals: Signals, names: string[]): Example {
  const rows = rowsOf(signals, names, candidates.length);
  const inFiles = candidates.flatMap(({ path }, row) => (files.includes(path) ? [row] : []));
  const inFunctions = candidates.flatMap(({ counted }, row) => (counted && functions.includes(counted) ? [row] : []));
  return { rows, targets: [inFunctions.length > 0 ? inFunctions : inFiles].filter((target) => target.length > 0) };
}

function fitPass(samples: Sample[], signalsOf: (sample: Sample) => Signals, names: string[]): Weights {
  const examples = samples.map((sample) => exampleOf(sample, signalsOf(sample), names));
  const weights = train(
    examples.filter(({ targets }) => targets.length > 0),
    new Float64Array(names.length),
    DECAY,
  );
  return Object.fromEntries(names.map((name, index) => [name, Number(weights[index].toFixed(2))]));
}

function afterFirstPass({ candidates, signals, kinship }: Sample, first: Weights): Signals {
  return secondSignals(weigh(signals, first, candidates.length), { ...kinship, uses: (index) => kinship.uses[index] });
}

export function fitModel(samples: Sample[], names: Names): Model {
  const first = fitPass(samples, ({ signals }) => signals, names.first);
  return { first, second: fitPass(samples, (sample) => afterFirstPass(sample, first), names.second) };
}

/** As `locate` answers: functions by their own score, and files by their candidates together and their ties. */
export function answer(sample: Sample, scores: number[], followsTies = true): Answer {
  const shares = softmax(scores);
  const ranked = sample.candidates.map((candidate, row) => ({ ...candidate, share: shares[row] }));
  ranked.sort((a, b) => b.share - a.share);
  const own = [...groupBy(ranked, ({ path }) => path)]
    .map(([path, members]) => ({ path, share: fileWorth(members.map(({ share }) => share)) }))
    .sort((a, b) => b.share - a.share);
  const hits = ranked.filter(({ ties }) => ties).slice(0, HITS_FOLLOWED);
  const companions = [
    ...hits.flatMap(({ ties, share }) => ties.map((tie) => ({ ...tie, strength: tie.strength * share }))),
    ...own.slice(0, FILES_FOLLOWED).flatMap((file) => byHistory(sample.history, file)),
  ].filter(({ path }) => sample.sources.has(path));
  const files = followsTies ? withCompanions(own, companions) : own;
  return { files: files.map(({ path }) => path), functions: ranked.flatMap(({ counted }) => counted ?? []) };
}

/** Scores each case's candidates with weights fitted on other repositories only. */
export function crossValidate(samples: Sample[], names: Names): Map<Sample, number[]> {
  const folds: Sample[][] = Array.from({ length: FOLDS }, () => []);
  const repositories = [...groupBy(samples, ({ repo }) => cloneName(repo)).values()];
  for (const cases of repositories.sort((a, b) => b.length - a.length)) {
    folds.reduce((a, b) => (b.length < a.length ? b : a)).push(...cases);
  }
  const scores = new Map<Sample, number[]>();
  for (const fold of folds) {
    const { first, second } = fitModel(folds.filter((other) => other !== fold).flat(), names);
    for (const sample of fold)
      scores.set(sample, weigh(afterFirstPass(sample, first), second, sample.candidates.length));
  }
  return scores;
}
