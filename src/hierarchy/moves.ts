import { groupBy } from "../graph/collections.ts";
import { drift } from "./drift.ts";
import { nameOf } from "./places.ts";
import { best, type FileProfile } from "./profile.ts";

type Sighting = Pick<FileProfile, "path" | "role" | "title" | "features">;

/** A renamed file with features this close is the same file. One that kept its name may differ more. */
const RENAME_DRIFT = 0.3;
const MOVE_DRIFT = 0.5;

function sharedEnding(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.at(-1 - length) === b.at(-1 - length)) length++;
  return length;
}

/** For each file that appeared, the vanished file that it is, if any. */
export function findMoves<T extends Sighting>(vanished: T[], appeared: Sighting[]): Map<string, T> {
  const byName = groupBy(vanished, (file) => nameOf(file.path));
  const byTitle = groupBy(vanished, (file) => file.title || file.features.join());
  const moves = new Map<string, T>();
  const claimed = new Set<T>();
  for (const file of appeared) {
    const namesakes = byName.get(nameOf(file.path)) ?? [];
    // When a folder moves, hundreds of its files can share a name; the end of the path tells them apart.
    const nearest = best(
      namesakes.filter((old) => !claimed.has(old)),
      (old) => sharedEnding(old.path, file.path),
    );
    const alike = byTitle.get(file.title || file.features.join()) ?? [];
    const isSame = (old: T, limit: number): boolean =>
      !claimed.has(old) && old.role === file.role && drift(old.features, file.features) <= limit;
    const old = nearest && isSame(nearest, MOVE_DRIFT) ? nearest : alike.find((other) => isSame(other, RENAME_DRIFT));
    if (!old) continue;
    moves.set(file.path, old);
    claimed.add(old);
  }
  return moves;
}
