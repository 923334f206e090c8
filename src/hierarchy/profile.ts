import type { Role } from "../graph/types.ts";

/** What the hierarchy knows of a file. */
export interface FileProfile {
  path: string;
  role: Role;
  lineCount: number;
  features: string[];
  /** The name of its main definition, or "" if it has none. */
  title: string;
  /** The features of its definitions, run together. Read only for source files. */
  text: string;
  /** The files that it depends on. */
  uses: string[];
}

/** A file while it is being organised. */
export interface Item {
  file: FileProfile;
  /** The folders in which it counts as lying: its own, unless it belongs with its counterparts elsewhere. */
  home: string[];
  /** How much room it takes in the map. */
  mass: number;
  /** How much it matters to a newcomer: its mass, raised by the files that use it. */
  rank: number;
  vector: Vector;
  /** Set, and the same for all, on files that share a home with their counterparts in other folders. */
  counterpart?: string;
}

/** A sparse vector. */
export interface Vector {
  dimensions: number[];
  values: number[];
}

/** Files that stay together at one level: a folder, or one loose file. */
export interface Piece {
  items: Item[];
  mass: number;
  /** The folders down to and with the piece's own. A loose file has none. */
  folder?: string[];
}

export function massOf(lineCount: number): number {
  return Math.sqrt(Math.min(lineCount, 3000)) + 0.1;
}

export function rankOf(lineCount: number, users: number): number {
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
