// How far a grouping of files agrees with a published architecture.
import { groupBy } from "../../src/graph/collections.ts";
import { best, total } from "../../src/hierarchy/profile.ts";

/** The published format: components, each with the paths of its files. */
export interface Architecture {
  structure: { name: string; nested: { name: string }[] }[];
}

export interface Agreement {
  /** The files of the architecture that were found. */
  files: number;
  /** For each level of the map, and each depth of folders. */
  levels: number[];
  depths: number[];
}

/** The adjusted Rand index of two labellings of the same things: 1 if they group alike, and about 0 by chance. */
export function adjustedRand(labels: [string, string][]): number {
  const pairs = (keyOf: (label: [string, string]) => string): number =>
    total(groupBy(labels, keyOf).values(), ({ length }) => (length * (length - 1)) / 2);
  const [left, right] = [pairs(([a]) => a), pairs(([, b]) => b)];
  const expected = (left * right) / pairs(() => "");
  const most = (left + right) / 2;
  return most === expected ? 1 : (pairs(([a, b]) => `${a}\0${b}`) - expected) / (most - expected);
}

/** Files are matched by the end of their paths; of several, the shortest path counts. */
export function agreement(places: Map<string, string>, { structure }: Architecture): Agreement {
  const byName = groupBy(places.keys(), (path) => path.split("/").at(-1));
  const components = new Map<string, string>();
  for (const { name: component, nested } of structure) {
    for (const { name } of nested) {
      const matches = (byName.get(name.split("/").at(-1)) ?? []).filter((path) => `/${path}`.endsWith(`/${name}`));
      const path = best(matches, ({ length }) => -length);
      if (path) components.set(path, component);
    }
  }
  const score = (groupOf: (path: string) => string[], depth: number): number =>
    adjustedRand([...components].map(([path, component]) => [component, groupOf(path).slice(0, depth).join("/")]));
  const deepest = Math.max(...[...components.keys()].map((path) => path.split("/").length - 1));
  return {
    files: components.size,
    levels: [1, 2, 3].map((level) => score((path) => places.get(path)?.split("/") ?? [], level)),
    depths: Array.from({ length: deepest }, (_, index) => score((path) => path.split("/").slice(0, -1), index + 1)),
  };
}
