// Scores each candidate again by how the others fared, which no signal of the candidate alone can tell.
import { at } from "../graph/collections.ts";
import type { Corpus } from "./corpus.ts";
import { softmax } from "./ranking.ts";
import type { Signals } from "./signals.ts";
import { add, type Sparse } from "./sparse.ts";

/** How the candidates stand to each other. Each is known by its place in their list. */
export interface Kinship {
  files: number[];
  /** The top-level definition around each. */
  groups: number[];
  /** The other candidates that one uses. */
  uses(index: number): number[];
}

/** The edges of a candidate with a smaller share are not worth reading. */
const LEAST_SHARE = 0.005;
const MAX_USED = 300;

export function kinshipOf(corpus: Corpus, candidates: number[]): Kinship {
  const places = new Map(candidates.map((document, index) => [document, index]));
  return {
    files: candidates.map((document) => at(corpus.layout.fileOf, document)),
    groups: candidates.map((document) => at(corpus.layout.groupOf, document)),
    uses: (index) =>
      corpus
        .links(at(candidates, index), "out", MAX_USED)
        .flatMap(({ document }) => places.get(document) ?? [])
        .filter((other) => other !== index),
  };
}

export function secondSignals(scores: number[], { files, groups, uses }: Kinship): Signals {
  const shares = softmax(scores);
  const scaled = (share: number): number => 2 * Math.sqrt(Math.max(0, share));
  const restOf = (holders: number[]): number[] => {
    const sums: Sparse = new Map();
    for (const [index, holder] of holders.entries()) add(sums, holder, at(shares, index));
    return holders.map((holder, index) => scaled((sums.get(holder) ?? 0) - at(shares, index)));
  };
  const used: Sparse = new Map();
  for (const [index, share] of shares.entries()) {
    if (share > LEAST_SHARE) for (const other of uses(index)) add(used, other, share);
  }
  return {
    firstScore: scores,
    restOfFile: restOf(files),
    restOfClass: restOf(groups),
    "edge.usedByBest": shares.map((_, index) => scaled(used.get(index) ?? 0)),
  };
}
