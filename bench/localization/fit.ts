import { groupBy } from "../../src/graph/collections.ts";
import { withCompanions } from "../../src/ranking/companions.ts";
import { fileWorth } from "../../src/ranking/ranking.ts";
import { type Case, cloneName } from "./cases.ts";
import type { Measured } from "./measure.ts";
import { type Example, rowsOf, scoresOf, train } from "./train.ts";

export type Sample = Case & Measured;

export interface Answer {
  files: string[];
  functions: string[];
}

const FOLDS = 6;
const DECAY = 2;

function exampleOf(sample: Sample, names: string[]): Example {
  const { candidates, signals, files, functions } = sample;
  const rows = rowsOf(signals, names, candidates.length);
  const inFiles = candidates.flatMap(({ path }, row) => (files.includes(path) ? [row] : []));
  const inFunctions = candidates.flatMap(({ counted }, row) => (counted && functions.includes(counted) ? [row] : []));
  return { rows, targets: [inFunctions.length > 0 ? inFunctions : inFiles].filter((target) => target.length > 0) };
}

export function fitWeights(samples: Sample[], names: string[]): Float64Array {
  const examples = samples.map((sample) => exampleOf(sample, names));
  return train(
    examples.filter(({ targets }) => targets.length > 0),
    new Float64Array(names.length),
    DECAY,
  );
}

/** As `locate` answers: functions by their own score, and files by their candidates together and their ties. */
export function answer(sample: Sample, scores: number[]): Answer {
  const ranked = sample.candidates.map((candidate, row) => ({ ...candidate, mass: Math.exp(scores[row]) }));
  ranked.sort((a, b) => b.mass - a.mass);
  const whole = ranked.reduce((sum, { mass }) => sum + mass, 0);
  const own = [...groupBy(ranked, ({ path }) => path)]
    .map(([path, members]) => ({ path, share: fileWorth(members.map(({ mass }) => mass / whole)) }))
    .sort((a, b) => b.share - a.share);
  const files = withCompanions(own, sample.companions);
  return { files: files.map(({ path }) => path), functions: ranked.flatMap(({ counted }) => counted ?? []) };
}

/** Scores each case's candidates with weights fitted on other repositories only. */
export function crossValidate(samples: Sample[], names: string[]): Map<Sample, number[]> {
  const folds: Sample[][] = Array.from({ length: FOLDS }, () => []);
  const repositories = [...groupBy(samples, ({ repo }) => cloneName(repo)).values()];
  for (const cases of repositories.sort((a, b) => b.length - a.length)) {
    folds.reduce((a, b) => (b.length < a.length ? b : a)).push(...cases);
  }
  const scores = new Map<Sample, number[]>();
  for (const fold of folds) {
    const weights = fitWeights(folds.filter((other) => other !== fold).flat(), names);
    for (const sample of fold) scores.set(sample, [...scoresOf(exampleOf(sample, names).rows, weights)]);
  }
  return scores;
}
