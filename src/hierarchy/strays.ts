import { groupBy } from "../graph/collections.ts";
import { purposeStems } from "../words/vocabulary.ts";
import { isApart, nameOf, type Places, prefix } from "./places.ts";
import { best } from "./profile.ts";

/** A shorter definition is not worth a place of its own. */
export const MIN_STRAY_LINES = 12;

/** A top-level definition, with the file at the other end of each of its dependency edges. */
export interface LinkedDefinition {
  path: string;
  name: string;
  linked(): string[];
}

/**
 * The subcategory of a definition whose purpose clearly differs from its file's: nothing ties it to the rest of its
 * file, most of its edges lead to one subcategory of another area, and it is named for that one and not for its own.
 */
export function strayPlace({ path, name, linked }: LinkedDefinition, places: Places): string | undefined {
  const own = places.get(path);
  if (!own || isApart(own)) return undefined;
  const words = [...purposeStems([name])];
  const here = purposeStems([path, own]);
  const files = words.some((word) => here.has(word)) ? [] : linked();
  if (files.includes(path)) return undefined;
  const targets = files.flatMap((other) => places.get(other) ?? []).filter((place) => !isApart(place));
  const [place, same] = best(groupBy(targets, String), ([, all]) => all.length) ?? [];
  if (!place || !same || same.length < 2 || same.length < 0.6 * targets.length) return undefined;
  const there = purposeStems([nameOf(place), nameOf(prefix(place, 2))]);
  return prefix(place, 1) !== prefix(own, 1) && words.some((word) => there.has(word)) ? place : undefined;
}
