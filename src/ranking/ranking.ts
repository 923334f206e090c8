import { groupBy } from "../graph/collections.ts";
import behaviourWeights from "./behaviour-weights.json" with { type: "json" };
import type { Corpus } from "./corpus.ts";
import { chooseCandidates, type Evidence, type Task } from "./evidence.ts";
import questionWeights from "./question-weights.json" with { type: "json" };
import { measureSignals, type Signals } from "./signals.ts";
import { type Sparse, top } from "./sparse.ts";
import issueWeights from "./weights.json" with { type: "json" };

export interface Ranked {
  document: number;
  /** The shares of all candidates sum to 1. */
  share: number;
}

/** How many of the best matches by words get a close look. */
export const CANDIDATES: Record<Task, number> = { issue: 150, behaviour: 250, question: 80 };

const FILE_POWER = 1.5;
/** Fitted by bench/localization and bench/search. */
export const WEIGHTS: Record<Task, Record<string, number>> = {
  issue: issueWeights,
  behaviour: behaviourWeights,
  question: questionWeights,
};
/** Each further hit of a file counts for this much of what it would as the file's best. */
const REPEAT_WORTH = 0.3;

/** With embeddings: how many candidates come by meaning alone, and the weight of a cosine. */
const BY_MEANING = 30;
const LIKENESS_WEIGHT = 12;

/** Moves each score by how its likeness differs from the mean. One without a vector stays where it is. */
export function rerank(scores: number[], likeness: (number | undefined)[], weight: number): number[] {
  const known = likeness.filter((value) => value !== undefined);
  const mean = known.reduce((sum, value) => sum + value, 0) / (known.length || 1);
  return scores.map((score, index) => score + weight * ((likeness[index] ?? mean) - mean));
}

/** What a file's candidates are worth together. Above 1, the power favours one strong candidate over many weak ones. */
export function fileWorth(shares: number[]): number {
  return shares.reduce((sum, share) => sum + share ** FILE_POWER, 0) ** (1 / FILE_POWER);
}

/** An order in which one file does not fill the list: its best hit stands for all of its hits, and the others fall back. */
export function acrossFiles<Hit extends { share: number }>(
  ranked: Hit[],
  fileOf: (hit: Hit) => unknown,
  repeatWorth: number = REPEAT_WORTH,
): Hit[] {
  return [...groupBy(ranked, fileOf).values()]
    .flatMap((hits) => {
      const together = fileWorth(hits.map(({ share }) => share));
      return hits.map((hit, index) => ({ hit, worth: index === 0 ? together : hit.share * repeatWorth ** index }));
    })
    .sort((a, b) => b.worth - a.worth)
    .map(({ hit }) => hit);
}

/** The candidates of a search, best first. `likeness` is empty without embeddings. */
export function rank(
  corpus: Corpus,
  evidence: Evidence,
  likeness: Sparse,
  task: Task,
  allows: (document: number) => boolean,
): Ranked[] {
  const byWords = chooseCandidates(corpus, evidence, CANDIDATES[task], allows);
  const candidates = [...new Set([...byWords, ...top(likeness, BY_MEANING, allows)])];
  const signals = measureSignals(corpus, evidence, candidates, WEIGHTS[task]);
  const cosines = candidates.map((document) => likeness.get(document));
  return rankedBy(candidates, rerank(weigh(signals, WEIGHTS[task], candidates.length), cosines, LIKENESS_WEIGHT));
}

/** The score of each of `count` candidates. */
export function weigh(measured: Signals, weights: Record<string, number>, count: number): number[] {
  const signals = Object.entries(measured);
  return Array.from({ length: count }, (_, index) =>
    signals.reduce((sum, [name, values]) => sum + (weights[name] ?? 0) * (values[index] ?? 0), 0),
  );
}

/** Shares that sum to 1. */
export function softmax(scores: number[]): number[] {
  const most = Math.max(...scores);
  const whole = scores.reduce((sum, score) => sum + Math.exp(score - most), 0);
  return scores.map((score) => Math.exp(score - most) / whole);
}

export function rankedBy(candidates: number[], scores: number[]): Ranked[] {
  const shares = softmax(scores);
  return candidates
    .map((document, index) => ({ document, share: shares[index] ?? 0 }))
    .sort((a, b) => b.share - a.share || a.document - b.document);
}
