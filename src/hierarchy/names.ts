import { at, groupBy } from "../graph/collections.ts";
import { FUNCTION_WORDS } from "../words/lexicon.ts";
import { FILLER } from "../words/vocabulary.ts";
import { splitWords, stem } from "../words/words.ts";
import { fileWords } from "./features.ts";
import { best, type FileProfile, type Item, type Piece, total } from "./profile.ts";
import { type Dictionary, spell, splitCompound } from "./spelling.ts";

/** A name lists parts of its group until they make up this share of it. */
const COVERAGE = 0.7;
const MAX_PARTS = 3;
const MAX_LENGTH = 32;
const MAX_LABEL_WORDS = 4;
/** The strength of a label that is not the file's or folder's own name, and of one that says nothing new. */
const FALLBACK = 0.4;
const REPEAT = 0.1;

export interface Naming {
  dictionary: Dictionary;
  /** Words that name the whole project. */
  project: Set<string>;
  /** The names of the nodes above. Their words need not be said again. */
  above: string[];
}

interface Label {
  words: string[];
  stems: string[];
  rank: number;
}

interface Part {
  words: string[];
  covered: Label[];
}

function clean(words: string[], dictionary: Dictionary): string[] {
  const all = words
    .flatMap((word) => (FILLER.has(word) ? [] : splitCompound(word, dictionary)))
    .filter((word) => !FILLER.has(word) && !/^\d+$/.test(word));
  const label = all.slice(0, MAX_LABEL_WORDS);
  while (all.length > MAX_LABEL_WORDS && FUNCTION_WORDS.has(label.at(-1) ?? "")) label.pop();
  return label;
}

/**
 * The first candidate that is not all filler, without what the names above have said: "admin filters" under Admin is
 * "filters".
 */
export function chooseLabel(candidates: string[][], naming: Naming): { words: string[]; strength: number } {
  const { dictionary, project, above } = naming;
  // The parts of a list are named again one level down.
  const said = new Set(splitWords(above.filter((name) => !name.includes(" and ")).join(" ")).map(stem));
  const isNew = (word: string): boolean =>
    !project.has(word) && !splitWords(spell(word)).every((part) => said.has(stem(part)));
  for (const [index, candidate] of candidates.entries()) {
    const words = clean(candidate, dictionary);
    if (words.length === 0) continue;
    const start = words.findIndex(isNew);
    const rest = start < 0 || FUNCTION_WORDS.has(words[start] ?? "") ? words : words.slice(start);
    return { words: rest, strength: start < 0 ? REPEAT : index > 0 ? FALLBACK : 1 };
  }
  return { words: ["code"], strength: REPEAT / 2 };
}

/** What a file could be called, best first. */
export function fileCandidates(file: Pick<FileProfile, "path" | "title" | "features">): string[][] {
  const folders = file.path.split("/").slice(-3, -1).reverse().map(splitWords);
  const title = /^[A-Z]/.test(file.title) && /[a-z]/.test(file.title) ? splitWords(file.title) : [];
  return [fileWords(file.path), title, ...folders, splitWords(file.title), ...file.features.map(splitWords)];
}

/** The end that most counterparts' main definitions share, if it spells their file name out: "schema editor". */
function sharedTitle(items: Item[], name: string[]): string[] {
  const titles = items.map((item) => splitWords(item.file.title));
  const endings = titles.flatMap((words) => {
    const start = words.findIndex((word) => stem(word) === stem(name[0] ?? ""));
    return start < 0 ? [] : [words.slice(start).join(" ")];
  });
  const common = best(groupBy(endings, (ending) => ending).values(), (same) => same.length);
  return common && common.length > items.length / 2 ? splitWords(at(common, 0)) : [];
}

function labelOf(piece: Piece, naming: Naming): Label {
  const leader = best(piece.items, (item) => item.rank) ?? at(piece.items, 0);
  const folder = splitWords(piece.folder?.at(-1) ?? "");
  const title = piece.items.every((item) => item.counterpart) ? sharedTitle(piece.items, folder) : [];
  const byFile = chooseLabel(fileCandidates(leader.file), naming);
  const byFolder = piece.folder && chooseLabel([title.length > 0 ? title : folder], naming);
  const { words, strength } = byFolder && byFolder.strength >= byFile.strength ? byFolder : byFile;
  return { words, stems: words.map(stem), rank: total(piece.items, (item) => item.rank) * strength };
}

/** The name of the folder that a group is most of, if no node above has it yet. */
function folderName(pieces: Piece[], siblings: Item[], naming: Naming): string | undefined {
  const items = pieces.flatMap((piece) => piece.items);
  const largest = best(pieces, (piece) => piece.mass) ?? at(pieces, 0);
  const home = largest.folder?.slice(0, -1) ?? at(largest.items, 0).home;
  const depth = home.length;
  const inside = (item: Item): number =>
    home.slice(0, depth).every((name, i) => item.home[i] === name) ? item.mass : 0;
  const mass = total(items, inside);
  if (pieces.length < 2 || depth === 0 || mass < 0.8 * total(items, (item) => item.mass)) return undefined;
  if (mass < 0.8 * total(siblings, inside)) return undefined;
  const { words, strength } = chooseLabel([splitWords(at(home, depth - 1))], naming);
  const name = words.map(spell).join(" ");
  return strength < 1 || name.toLowerCase() === naming.above.at(-1)?.toLowerCase() ? undefined : name;
}

/** The label, or the word shared by several labels, that stands for most of them. */
function strongestPart(labels: Label[]): Part {
  const leaders = labels.toSorted((a, b) => b.rank - a.rank).slice(0, 12);
  const options = leaders
    .flatMap(({ words }) => [
      words,
      ...words.filter((word) => word.length > 2 && !FUNCTION_WORDS.has(word)).map((word) => [word]),
    ])
    .map((words) => {
      const stems = words.map(stem);
      return { words, covered: labels.filter((label) => stems.every((word) => label.stems.includes(word))) };
    });
  const whole = new Set(leaders.map((label) => label.words));
  // One word out of a label loses meaning, so it has to cover clearly more.
  const worth = ({ words, covered }: Part): number =>
    total(covered, (label) => label.rank) * (whole.has(words) ? 1 : 0.6);
  return best(options, worth) ?? at(options, 0);
}

function list(parts: string[]): string {
  return parts.length < 2 ? parts.join("") : `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}`;
}

function nameGroup(pieces: Piece[], naming: Naming): string {
  let labels = pieces.map((piece) => labelOf(piece, naming));
  const allowedRest = total(labels, (label) => label.rank) * (1 - COVERAGE);
  const parts: string[] = [];
  while (parts.length < MAX_PARTS && total(labels, (label) => label.rank) > allowedRest) {
    const { words, covered } = strongestPart(labels);
    // Production code that is named "test" helps with testing, and is not the tests.
    const part = words
      .map(spell)
      .join(" ")
      .replace(/^test$/, "testing");
    if (parts.length > 0 && list([...parts, part]).length > MAX_LENGTH) break;
    // The project's own name will do where there is no other, but adds nothing to a list.
    const isProject = parts.length > 0 && words.every((word) => naming.project.has(word));
    if (!isProject && !parts.some((other) => ` ${other} `.includes(` ${part} `))) parts.push(part);
    const done = new Set(covered);
    labels = labels.filter((label) => !done.has(label));
  }
  return list(parts);
}

/** `name`, or if a sibling has it, `name` after the nearest folder that tells the two apart. */
function distinctName(name: string, folders: string[], taken: ReadonlySet<string>): string {
  const own = new Set(splitWords(name).map(stem));
  const qualified = folders.toReversed().flatMap((folder) => {
    const words = splitWords(folder).filter((word) => !FILLER.has(word) && !own.has(stem(word)));
    return words.length > 0 ? [`${words.map(spell).join(" ")} ${name}`] : [];
  });
  const isFree = (candidate: string): boolean => !taken.has(candidate.toLowerCase());
  let free = [name, ...qualified].find(isFree);
  for (let number = 2; free === undefined; number++) free = [`${name} ${number}`].find(isFree);
  return free;
}

/** A different name for each group of one level. `reserved` holds lower-case names that none may take. */
export function nameGroups(groups: Piece[][], naming: Naming, reserved: string[] = []): string[] {
  const taken = new Set(reserved);
  const all = groups.flat().flatMap((piece) => piece.items);
  return groups.map((pieces) => {
    const plain = folderName(pieces, all, naming) ?? nameGroup(pieces, naming);
    const largest = best(pieces, (piece) => piece.mass) ?? at(pieces, 0);
    const name = distinctName(plain, largest.folder ?? at(largest.items, 0).home, taken);
    taken.add(name.toLowerCase());
    return name;
  });
}
