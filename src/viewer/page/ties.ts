// Adds up the dependencies between files into ties between the groups that the page shows.
import { sumTies, type Tie } from "../../graph/strongest.ts";
import type { FileLinks, Overview } from "../protocol.ts";
import { type Item, type Tree, trail } from "./tree.ts";

/** Dependencies between files, as the paths from the root to both ends. */
export type FileTies = [from: Item[], to: Item[]][];

export function fileTiesOf({ placed }: Overview, links: FileLinks, { items }: Tree): FileTies {
  const trails = placed.map(({ id }) => {
    const item = items.get(id);
    return item && trail(item);
  });
  return links.flatMap((targets, index) =>
    targets.flatMap((target): FileTies => {
      const [from, to] = [trails[index], trails[target]];
      return from && to ? [[from, to]] : [];
    }),
  );
}

/** The dependencies among the children of a group. */
export function tiesWithin(fileTies: FileTies, group: Item): Tie[] {
  const depth = trail(group).length;
  return sumTies(
    fileTies.flatMap(([from, to]): [string, string][] => {
      const [a, b] = [from[depth], to[depth]];
      return a?.parent === group && b?.parent === group ? [[a.id, b.id]] : [];
    }),
  );
}

/** The dependencies that cross a group's border. The near end is the group, and the far end the largest part that does not hold the group. */
export function tiesAcross(fileTies: FileTies, group: Item): Tie[] {
  const own = trail(group);
  const inside = (path: Item[]): boolean => path[own.length - 1] === group;
  const part = (path: Item[]): string =>
    (inside(path) ? group : (path.find((item, depth) => item !== own[depth]) ?? group)).id;
  return sumTies(
    fileTies.flatMap(([from, to]): [string, string][] => (inside(from) === inside(to) ? [] : [[part(from), part(to)]])),
  );
}
