// What the map knows of a file, and the small sums that its rules are made of.
import type { Role } from "../graph/types.ts";

/** All that decides where a file lies. Its size and its features do not, so an ordinary edit moves nothing. */
export interface FileProfile {
  path: string;
  role: Role;
  /** A tool wrote it. */
  generated: boolean;
  /** The name of its main definition, or "" if it has none. */
  title: string;
  /** The files that it depends on. */
  uses: string[];
}

/** How much room a file takes in the map. */
export function massOf(lineCount: number): number {
  return Math.sqrt(Math.min(lineCount, 3000)) + 0.1;
}

/** A file matters by its length, and by the number of files that use it. */
export function importance(lineCount: number, users: number): number {
  return massOf(lineCount) * (1 + Math.log1p(Math.min(users, 30)) / 2);
}

export function total<T>(values: Iterable<T>, measure: (value: T) => number): number {
  let sum = 0;
  for (const value of values) sum += measure(value);
  return sum;
}

export function addTo<K>(sums: Map<K, number>, key: K, amount: number): void {
  sums.set(key, (sums.get(key) ?? 0) + amount);
}

/** The value that measures most; of equals, the first. */
export function best<T>(values: Iterable<T>, measure: (value: T) => number): T | undefined {
  let winner: T | undefined;
  let most = Number.NEGATIVE_INFINITY;
  for (const value of values) {
    const amount = measure(value);
    if (amount > most) [winner, most] = [value, amount];
  }
  return winner;
}
