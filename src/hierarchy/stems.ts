// Splits a large flat folder: files that share a word of their names form a group, and a file that only one group
// uses joins it. What many files use says nothing about any of them, so it pulls nothing together.
import { append, compare, groupBy } from "../graph/collections.ts";
import { clearVerb, singular, wordSet } from "../words/lexicon.ts";
import { splitWords } from "../words/words.ts";
import { type Group, partNamed } from "./groups.ts";
import { baseName, isIndexFile, isTelling, label, nameKey } from "./names.ts";
import { addTo, best, type FileProfile } from "./profile.ts";

/** A folder with no more modules than this is read at a glance. */
const SMALL_FOLDER = 9;
/** In a folder with more modules than this, two files with a word in common are chance. */
const LARGE_FOLDER = 40;
/** A word in this share of the names, such as "action" in `actions/`, tells none of them apart. */
const COMMON_SHARE = 0.6;
/** A middle-sized folder is split only if this share of it finds a group. */
const WORTH_SHARE = 0.4;
/** Words for the form of a thing, which files with nothing else in common share. */
const FORMS = wordSet(`
  abstract base basic common core default generic simple new old all no not non use type data info item manager
  helper util utility impl internal misc shared main
`);

/** Files with one name, such as a header and its source. */
interface Module {
  name: string;
  words: string[];
  files: FileProfile[];
}

/** The name of the group that each module is in. */
type Names = Map<Module, string>;

export type Users = ReadonlyMap<string, FileProfile[]>;

function modulesIn(group: Group): Module[] {
  const named = group.files.filter(({ path }) => !isIndexFile(path));
  const all = [...groupBy(named, ({ path }) => baseName(path))].map(([name, files]) => ({
    name,
    words: splitWords(name).map(singular),
    files,
  }));
  const counts = new Map<string, number>();
  for (const { words } of all) for (const word of new Set(words)) addTo(counts, word, 1);
  const said = new Set(splitWords(group.name).map(singular));
  const isRare = (word: string): boolean => (counts.get(word) ?? 0) < COMMON_SHARE * all.length;
  return all.map((module) => {
    const words = module.words.filter(isRare);
    // `OwnerController` in `owner/` is about the folder's own subject.
    return { ...module, words: said.has(words[0] ?? "") ? [] : words.filter((word) => !said.has(word)) };
  });
}

/** A name's first noun is most often its subject, and its last word what kind of thing it is. */
function subjectOf({ words }: Module): string[] {
  return [words.find((word) => !clearVerb(word)) ?? words[0] ?? ""];
}

/** The words that all these names start with, or else the one word, as most of them spell it. */
function sharedName(members: Module[], word: string): string {
  const spelled = members.map(({ name }) => label(name).split(" "));
  const tails = spelled.map((words) => words.slice(words.findIndex((each) => singular(each.toLowerCase()) === word)));
  const first = best(groupBy(tails, (tail) => tail[0]).values(), (same) => same.length)?.[0] ?? [word];
  const end = first.findIndex((each, index) => tails.some((tail) => nameKey(tail[index] ?? "") !== nameKey(each)));
  return first.slice(0, end < 0 ? undefined : Math.max(end, 1)).join(" ");
}

/** Groups modules by a word that `least` of them share, the commonest word first. */
function groupByWord(modules: Module[], wordsOf: (module: Module) => string[], least: number, names: Names): void {
  const holders = new Map<string, Module[]>();
  for (const module of modules.filter((each) => !names.has(each))) {
    for (const word of new Set(wordsOf(module))) {
      if (isTelling(word) && !FORMS.has(word)) append(holders, word, module);
    }
  }
  for (const [word, members] of [...holders].sort((a, b) => b[1].length - a[1].length || compare(a[0], b[0]))) {
    const free = members.filter((module) => !names.has(module));
    if (free.length < least) continue;
    const name = sharedName(free, word);
    for (const module of free) names.set(module, name);
  }
}

/** A module joins the largest group that any word of its name stands for. */
function joinByWord(modules: Module[], names: Names): void {
  const sizes = groupBy(names.values(), nameKey);
  for (const module of modules.filter((each) => !names.has(each))) {
    const [name] =
      best(
        module.words.flatMap((word) => [sizes.get(word) ?? []]),
        ({ length }) => length,
      ) ?? [];
    if (name) names.set(module, name);
  }
}

function findGroups(modules: Module[], users: Users): Names {
  const names: Names = new Map();
  if (modules.length <= SMALL_FOLDER) return names;
  const isLarge = modules.length > LARGE_FOLDER;
  groupByWord(modules, subjectOf, isLarge ? 3 : 2, names);
  joinByWord(modules, names);
  groupByWord(modules, ({ words }) => words.filter((word) => !clearVerb(word)), isLarge ? 4 : 3, names);
  joinUsers(modules, names, users);
  return isLarge || names.size >= WORTH_SHARE * modules.length ? names : new Map();
}

/** Gives a module the group of its users, if they all lie in one group or are one module, which then starts a group. */
function joinUsers(modules: Module[], names: Names, users: Users): void {
  const moduleOf = new Map(modules.flatMap((module) => module.files.map((file) => [file, module] as const)));
  const helpers = new Map<Module, Module[]>();
  const joined = new Map<Module, string>();
  for (const module of modules.filter((each) => !names.has(each))) {
    const all = module.files.flatMap(({ path }) => users.get(path) ?? []).filter((user) => !isIndexFile(user.path));
    const owners = [...new Set(all.map((user) => moduleOf.get(user)))].filter((owner) => owner !== module);
    const [owner] = owners;
    const name = owner && names.get(owner);
    if (name && owners.every((other) => other && names.get(other) === name)) joined.set(module, name);
    else if (owner && owners.length === 1) append(helpers, owner, module);
  }
  // A file that uses much of its folder, such as a table of commands, owns none of it.
  const breadth = (files: FileProfile[]): number => new Set(files.flatMap((file) => file.uses)).size;
  const arrivals = groupBy(joined, ([, name]) => name);
  const sizes = groupBy(names.values(), String);
  for (const [name, all] of arrivals) {
    if (all.length <= (sizes.get(name)?.length ?? 0)) for (const [module] of all) names.set(module, name);
  }
  for (const [owner, own] of helpers) {
    if (own.length < 2 || names.has(owner) || breadth(owner.files) > 4 * own.length) continue;
    if (own.length > modules.length / 4) continue;
    for (const module of [owner, ...own]) if (!names.has(module)) names.set(module, label(owner.name));
  }
}

/** Splits the loose files of this one group. With `fully`, each that finds no company is a part of its own. */
export function splitFlat(group: Group, users: Users, fully: boolean = false): void {
  const modules = modulesIn(group);
  const names = findGroups(modules, users);
  const moved = new Set<FileProfile>();
  for (const module of modules) {
    const name = names.get(module) ?? (fully ? label(module.name) : undefined);
    if (name === undefined) continue;
    partNamed(group, name).files.push(...module.files);
    for (const file of module.files) moved.add(file);
  }
  group.files = group.files.filter((file) => !moved.has(file));
}
