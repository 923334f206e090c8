import type { Corpus } from "./corpus.ts";
import { chooseCandidates, type Evidence } from "./evidence.ts";
import { measureSignals } from "./signals.ts";
import { type Sparse, top } from "./sparse.ts";
import fitted from "./weights.json" with { type: "json" };

/** An issue asks for the code to change, and a question for the code that does something. */
export type Task = "issue" | "question";

export interface Ranked {
  document: number;
  /** The shares of all candidates sum to 1. */
  share: number;
}

/** How many of the best matches by words get a close look. */
export const CANDIDATES: Record<Task, number> = { issue: 150, question: 50 };

const FILE_POWER = 1.5;
const FITTED: Record<string, number> = fitted;
/** The weights are fitted on issues. A question leans more on what a definition itself says. */
const FOR_QUESTIONS: Record<string, number> = { text: 3, doc: 2, features: 1 };

function weightOf(signal: string, task: Task): number {
  return (FITTED[signal] ?? 0) + (task === "question" ? (FOR_QUESTIONS[signal] ?? 0) : 0);
}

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

/** The candidates, best first. `likeness` is empty without embeddings. */
export function rank(
  corpus: Corpus,
  evidence: Evidence,
  likeness: Sparse,
  task: Task,
  allows: (document: number) => boolean,
): Ranked[] {
  const byWords = chooseCandidates(corpus, evidence, CANDIDATES[task], allows);
  const candidates = [...new Set([...byWords, ...top(likeness, BY_MEANING, allows)])];
  const signals = Object.entries(measureSignals(corpus, evidence, candidates));
  const sums = candidates.map((_, index) =>
    signals.reduce((sum, [name, values]) => sum + weightOf(name, task) * (values[index] ?? 0), 0),
  );
  const cosines = candidates.map((document) => likeness.get(document));
  const scores = rerank(sums, cosines, LIKENESS_WEIGHT);
  const most = Math.max(...scores);
  const whole = scores.reduce((sum, score) => sum + Math.exp(score - most), 0);
  return candidates
    .map((document, index) => ({ document, share: Math.exp((scores[index] ?? 0) - most) / whole }))
    .sort((a, b) => b.share - a.share || a.document - b.document);
}
