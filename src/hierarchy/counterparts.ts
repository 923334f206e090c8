import { groupBy } from "../graph/collections.ts";
import { purposeStems } from "../words/vocabulary.ts";
import { folderOf } from "./ground.ts";
import { addTo, best, type Item, total } from "./profile.ts";

const MIN_FOLDERS = 3;
const MIN_LIKENESS = 0.3;

function baseName(item: Item): string {
  return item.file.path.slice(item.file.path.lastIndexOf("/") + 1).replace(/\.[^.]*$/, "");
}

/** The mean share of a file's words that half of the others have too. */
function likeness(family: Item[]): number {
  const vocabularies = family.map((item) => purposeStems([item.file.text]));
  const frequency = new Map<string, number>();
  for (const words of vocabularies) for (const word of words) addTo(frequency, word, 1);
  const isShared = (word: string): boolean => (frequency.get(word) ?? 0) - 1 >= (family.length - 1) / 2;
  return total(vocabularies, (words) => [...words].filter(isShared).length / (words.size || 1)) / family.length;
}

/** Alike files of one name in sibling folders that consist mostly of such files. */
function findFamilies(items: Item[]): Item[][] {
  const nested = items.filter((item) => item.home.length > 0 && item.file.title !== "");
  const namesakes = groupBy(nested, (item) => `${folderOf(folderOf(item.file.path))}/${baseName(item)}`);
  const alike = [...namesakes.values()].filter((all) => all.length >= MIN_FOLDERS && likeness(all) >= MIN_LIKENESS);
  const members = new Set(alike.flat());
  const balance = new Map<string, number>();
  for (const item of nested) addTo(balance, folderOf(item.file.path), members.has(item) ? 1 : -1);
  return alike
    .map((family) => family.filter((item) => (balance.get(folderOf(item.file.path)) ?? 0) > 0))
    .filter((family) => family.length >= MIN_FOLDERS);
}

/**
 * Where sibling folders are variants of one design (one for each database, say), a file's purpose is told by its name
 * and not by its folder. Such files get a home together, and so do their namesakes elsewhere that build on them.
 */
export function gatherCounterparts(items: Item[]): void {
  const namesakes = groupBy(items, baseName);
  const gathered = new Set<Item>();
  const families = findFamilies(items).sort((a, b) => total(b, (item) => item.rank) - total(a, (item) => item.rank));
  for (const all of families) {
    const family = all.filter((item) => !gathered.has(item));
    const leader = best(family, (item) => item.rank);
    if (!leader) continue;
    const home = [...leader.home.slice(0, -1), baseName(leader)];
    const paths = new Set(family.map((item) => item.file.path));
    const titles = new Set(family.map((item) => item.file.title));
    for (const item of namesakes.get(baseName(leader)) ?? []) {
      const builds = item.file.uses.some((path) => paths.has(path));
      if (gathered.has(item) || !(paths.has(item.file.path) || builds || titles.has(item.file.title))) continue;
      item.home = home;
      item.counterpart = leader.file.path;
      gathered.add(item);
    }
  }
}
