import { compare } from "./collections.ts";

/** A dependency between two parts of a repository, weighed by the pairs of files that make it up. */
export interface Tie {
  from: string;
  to: string;
  weight: number;
}

const HEAVIEST = 16;

/** Adds up dependencies between files, each given as the parts that hold its ends. The heaviest come first. */
export function sumTies(pairs: Iterable<[from: string, to: string]>): Tie[] {
  const ties = new Map<string, Tie>();
  for (const [from, to] of pairs) {
    if (from === to) continue;
    const key = `${from}\0${to}`;
    ties.set(key, { from, to, weight: (ties.get(key)?.weight ?? 0) + 1 });
  }
  return [...ties.values()].sort((a, b) => b.weight - a.weight || compare(a.from, b.from) || compare(a.to, b.to));
}

/** Nearly every part uses every other a little, so a diagram keeps the heaviest ties, and the heaviest of each part. */
export function strongest(ties: Tie[]): Tie[] {
  const tied = new Set<string>();
  return ties.filter(({ from, to }, rank) => {
    const isKept = rank < HEAVIEST || !tied.has(from) || !tied.has(to);
    if (isKept) tied.add(from).add(to);
    return isKept;
  });
}
