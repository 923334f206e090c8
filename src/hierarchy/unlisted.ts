// Places the files that a saved map does not list, beside the files that the derived map puts them with.
import { append, groupBy } from "../graph/collections.ts";
import { purposeStems } from "../words/vocabulary.ts";
import { folderOf } from "./ground.ts";
import { baseName } from "./names.ts";
import { lineage, nameOf, type Places, prefix } from "./places.ts";
import { best, type FileProfile, total } from "./profile.ts";
import type { Users } from "./stems.ts";

/** What counts for a place, beside one vote for each neighbour in it. */
const VOTES = { sameFolder: 1, linked: 4, named: 4 };

/** Lists under its new path each file that has moved since the map was saved, if its name leaves no doubt. */
export function followMoves(listed: Places, paths: string[]): Places {
  const present = new Set(paths);
  const missing = groupBy(
    [...listed.keys()].filter((path) => !present.has(path)),
    nameOf,
  );
  const places: Places = new Map([...listed].filter(([path]) => present.has(path)));
  for (const [name, [path, ...others]] of groupBy(
    paths.filter((each) => !listed.has(each)),
    nameOf,
  )) {
    const [old, ...rivals] = missing.get(name) ?? [];
    const place = old && listed.get(old);
    if (path && place && others.length + rivals.length === 0) places.set(path, place);
  }
  return places;
}

/**
 * Changes derived `places` into those of a saved map. A file that it lacks goes where the listed files of its derived
 * subcategory went. If that is new, it is made below the place of its category's files, and so on up.
 */
export function followListed(files: FileProfile[], listed: Places, users: Users, places: Places): void {
  const neighbours = new Map<string, string[]>();
  for (const [path, place] of places)
    if (listed.has(path)) for (const node of lineage(place)) append(neighbours, node, path);
  for (const { path, uses } of files) {
    const derived = places.get(path);
    if (listed.has(path) || !derived) continue;
    const known = lineage(derived).findLast((node) => neighbours.has(node));
    if (!known) continue;
    const levels = known.split("/").length;
    const linked = new Set([...uses, ...(users.get(path) ?? []).map((user) => user.path)]);
    const words = purposeStems([baseName(path)]);
    const vote = (other: string): number =>
      1 + VOTES.sameFolder * Number(folderOf(other) === folderOf(path)) + VOTES.linked * Number(linked.has(other));
    const options = groupBy(neighbours.get(known) ?? [], (other) => prefix(listed.get(other) ?? "", levels));
    const isNamed = (place: string): boolean => [...purposeStems([place])].some((word) => words.has(word));
    const [place] = best(options, ([option, all]) => total(all, vote) + VOTES.named * Number(isNamed(option))) ?? [];
    places.set(path, place + derived.slice(known.length));
  }
  for (const [path, place] of listed) places.set(path, place);
}
