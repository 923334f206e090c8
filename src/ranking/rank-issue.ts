// Ranks the code for a report, in two passes. bench/localization fits the weights of both.
import type { Corpus } from "./corpus.ts";
import { chooseCandidates, type Evidence } from "./evidence.ts";
import { issueSignals } from "./issue-signals.ts";
import { CANDIDATES, type Ranked, rankedBy, WEIGHTS, weigh } from "./ranking.ts";
import { kinshipOf, secondSignals } from "./second-pass.ts";
import secondWeights from "./second-weights.json" with { type: "json" };
import { measureSignals, type Signals } from "./signals.ts";

export interface Measurement {
  candidates: number[];
  signals: Signals;
}

/** With `wanted`, it leaves out those signals of `search` that have no weight there. */
export function measureIssue(corpus: Corpus, evidence: Evidence, wanted?: Record<string, number>): Measurement {
  const candidates = chooseCandidates(corpus, evidence, CANDIDATES.issue, () => true);
  const signals = measureSignals(corpus, evidence, candidates, wanted);
  for (const [name, signal] of Object.entries(issueSignals(corpus, evidence, candidates))) {
    signals[name] = candidates.map(signal);
  }
  return { candidates, signals };
}

/** The candidates, best first. */
export function rankIssue(corpus: Corpus, evidence: Evidence): Ranked[] {
  const { candidates, signals } = measureIssue(corpus, evidence, WEIGHTS.issue);
  const first = weigh(signals, WEIGHTS.issue, candidates.length);
  const second = secondSignals(first, kinshipOf(corpus, candidates));
  return rankedBy(candidates, weigh(second, secondWeights, candidates.length));
}
