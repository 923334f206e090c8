// Where folders are layers (controllers, models, jobs; a front end and a back end), a change to one subject touches
// them all. Their files are grouped by the subject that they are named for, and then by layer.
import { append, compare, groupBy } from "../graph/collections.ts";
import { clearVerb, singular, wordSet } from "../words/lexicon.ts";
import { FILLER } from "../words/vocabulary.ts";
import { splitWords } from "../words/words.ts";
import { isLayer, LAYERS, TIERS } from "./folders.ts";
import { addPart, filesOf, type Group, partNamed, partsOf, removeFiles, removePart, sizeOf } from "./groups.ts";
import { baseName, isIndexFile, isTelling, label } from "./names.ts";
import { REST_OF_LAYERS } from "./places.ts";
import { best, type FileProfile, total } from "./profile.ts";
import type { Users } from "./stems.ts";

/** These are layers beside the ones above, and in other places may be subjects. */
const SIDE_LAYERS = wordSet(`
  helper concern form request resource validator validation decorator hook mailbox channel listener observer
  transformer action query command event task type interface feature container reducer slice impl implementation
`);
/** These lead to layers. */
const WAYS_IN = wordSet("lib app api http rest ui domain application infrastructure persistence data core");
/** Names that every layer has, and that are no subject. */
const GENERIC = wordSet("application app root default error exception constant config type setup test");

/** Layers that a user reaches. Two files with one name may be chance, unless one of them lies here. */
const FRONT_LAYERS = wordSet("controller view handler route router endpoint resolver page screen");

const MIN_SUBJECTS = 3;
/** What is left of more layers than this is one part. */
const MAX_RESTS = 2;
/** Layers must hold this share of a group's files, and subjects this share of the files in layers. */
const LAYERED_SHARE = 0.4;
const SUBJECT_SHARE = 0.25;

/** A file or a whole folder in a layer. */
interface Piece {
  /** The words of its name, singular, without those for its layer. */
  words: string[];
  /** The same as they are written. */
  written: string[];
  files: FileProfile[];
  layer: Group;
  layerName: string;
}

interface Found {
  pieces: Piece[];
  folders: [whole: Piece, folder: Group][];
}

const lastWord = (name: string): string => singular(splitWords(name).at(-1) ?? "");
const isKind = (word: string): boolean => LAYERS.has(word) || SIDE_LAYERS.has(word);
/** A folder inside a layer that is still that layer. */
const isBranch = (name: string): boolean => /^(v\d+|API|layout)$/.test(name);
const leadsToLayers = (name: string): boolean =>
  TIERS.has(lastWord(name)) || WAYS_IN.has(lastWord(name)) || isBranch(name);
const keyOf = (piece: Piece): string => piece.words.join(" ");

function piece(name: string, files: FileProfile[], layer: Group, layerName: string): Piece {
  const written = splitWords(name).filter((word, index) => index > 0 || word !== "i");
  const own = new Set(splitWords(layerName).map(singular));
  const isSuffix = (word: string): boolean => own.has(word) || LAYERS.has(word) || word === "impl";
  while (written.length > 1 && isSuffix(singular(written.at(-1) ?? ""))) written.pop();
  return { words: written.map(singular), written, files, layer, layerName };
}

function filePieces(files: FileProfile[], layer: Group, layerName: string): Piece[] {
  return files.filter(({ path }) => !isIndexFile(path)).map((f) => piece(baseName(f.path), [f], layer, layerName));
}

/** The files and folders of the layers in a group. `tier` is the half of the application that the group lies in. */
function piecesIn(group: Group, tier: string, layerName?: string): Found {
  const found: Found = { pieces: layerName ? filePieces(group.files, group, layerName) : [], folders: [] };
  const hasLayers = layerName !== undefined || partsOf(group).some(({ name }) => isLayer(name));
  for (const part of partsOf(group)) {
    const isOwn = isLayer(part.name) || (hasLayers && SIDE_LAYERS.has(singular(part.name)));
    if (isOwn || (layerName ? isBranch(part.name) : leadsToLayers(part.name))) {
      const inTier = tier || (TIERS.has(lastWord(part.name)) && !layerName ? part.name : "");
      const inner = piecesIn(part, inTier, layerName ?? (isOwn ? `${tier} ${part.name}`.trim() : undefined));
      found.pieces = found.pieces.concat(inner.pieces);
      found.folders = found.folders.concat(inner.folders);
    } else if (layerName) found.folders.push([piece(part.name, filesOf(part), group, layerName), part]);
  }
  return found;
}

/** Each run of words in a name, the longest first. */
function runsOf(words: string[]): string[] {
  const runs: string[] = [];
  for (let length = Math.min(words.length, 4); length > 0; length--) {
    for (let start = 0; start + length <= words.length; start++)
      runs.push(words.slice(start, start + length).join(" "));
  }
  return runs;
}

/** The names that a piece has whole, and that turn up in another layer too. */
function findSubjects(pieces: Piece[]): Set<string> {
  const layers = new Map<string, string[]>();
  for (const { words, layerName } of pieces) for (const run of runsOf(words)) append(layers, run, layerName);
  const canBe = (word: string): boolean => isTelling(word) && !FILLER.has(word) && !GENERIC.has(word) && !isKind(word);
  const named = pieces.filter(({ words }) => words.some(canBe) && !(words.length === 1 && clearVerb(words[0] ?? "")));
  // "Event" is a kind of file in one application, and a subject in one that has a model and a controller for it.
  const proven = [...groupBy(pieces, keyOf)].flatMap(([key, all]) => {
    const own = new Set(all.map(({ layerName }) => lastWord(layerName)));
    const hasBoth = (own.has("model") || own.has("entity")) && own.has("controller");
    return hasBoth && !/^(application|app|base|abstract)$/.test(key) ? key : [];
  });
  return new Set([...proven, ...named.map(keyOf).filter((key) => new Set(layers.get(key)).size > 1)]);
}

/** A folder such as `admin/` that has a file for subject after subject is a layer too. Other folders stay whole. */
function openMirrors({ pieces, folders }: Found): Piece[] {
  const names = findSubjects([...pieces, ...folders.map(([whole]) => whole)]);
  const known = new Set([...names, ...pieces.map(keyOf)]);
  return folders.flatMap(([whole, folder]) => {
    const inner = filePieces(whole.files, folder, `${folder.name} ${whole.layerName}`);
    const named = new Set(inner.map(keyOf).filter((key) => known.has(key)));
    const isMirror = !names.has(keyOf(whole)) && named.size >= Math.max(MIN_SUBJECTS, SUBJECT_SHARE * inner.length);
    return isMirror ? inner : [whole];
  });
}

/** Each piece goes to the longest subject in its name. A subject that is left with one layer is none. */
function assignSubjects(pieces: Piece[]): Map<Piece, string> {
  const names = findSubjects(pieces);
  const subjectOf = ({ words }: Piece): string | undefined => runsOf(words).find((run) => names.has(run));
  for (const [name, members] of groupBy(pieces, subjectOf)) {
    const layers = new Set(members.map(({ layerName }) => layerName));
    const isSure = members.length > 2 || [...layers].some((layer) => FRONT_LAYERS.has(lastWord(layer)));
    if (name && (layers.size < 2 || !isSure)) names.delete(name);
  }
  return new Map(
    [...groupBy(pieces, subjectOf)].flatMap(([name, all]) => (name ? all.map((each) => [each, name]) : [])),
  );
}

/** A subject is written as its plural where some layer has that: `stories_controller` names "stories". */
function subjectName(key: string, pieces: Piece[]): string {
  const spellings = pieces.filter((each) => keyOf(each) === key).map(({ written }) => written.join(" "));
  return label(spellings.sort(compare).find((spelling) => spelling !== key) ?? key);
}

/** A piece that no name ties to a subject still belongs to the one subject that uses it, if nothing else does. */
function addPrivatePieces(pieces: Piece[], subjects: Map<Piece, string>, users: Users): void {
  const ofPath = new Map([...subjects].flatMap(([{ files }, subject]) => files.map(({ path }) => [path, subject])));
  for (const each of pieces.filter((other) => !subjects.has(other) && other.files.length === 1)) {
    const [subject, ...others] = new Set(users.get(each.files[0]?.path ?? "")?.map((user) => ofPath.get(user.path)));
    // A table of routes serves every subject, whichever asks for one.
    const served = new Set(each.files[0]?.uses.flatMap((path) => ofPath.get(path) ?? []));
    if (subject && others.length === 0 && served.size <= MIN_SUBJECTS) subjects.set(each, subject);
  }
}

/** Subjects that leave out most of what a user reaches would hide it in a rest, where its folder showed it. */
function coversFront(pieces: Piece[], subjects: Map<Piece, string>): boolean {
  const front = pieces.filter(({ layerName }) => FRONT_LAYERS.has(lastWord(layerName)));
  const layers = [...groupBy(front, ({ layerName }) => layerName).values()];
  return layers.length === 0 || layers.some((own) => 2 * own.filter((each) => subjects.has(each)).length >= own.length);
}

/** Returns false, and changes nothing, if the group is not made of layers. */
function regroup(group: Group, users: Users): boolean {
  const found = piecesIn(group, "");
  const layered = total([...found.pieces, ...found.folders.map(([whole]) => whole)], ({ files }) => files.length);
  if (layered < LAYERED_SHARE * sizeOf(group)) return false;
  const pieces = [...found.pieces, ...openMirrors(found)];
  const subjects = assignSubjects(pieces);
  const covered = total(subjects.keys(), ({ files }) => files.length);
  if (new Set(subjects.values()).size < MIN_SUBJECTS || covered < SUBJECT_SHARE * layered) return false;
  if (!coversFront(pieces, subjects)) return false;
  addPrivatePieces(pieces, subjects, users);

  removeFiles(group, new Set([...subjects.keys()].flatMap(({ files }) => files)));
  const thinned = new Set([...subjects.keys()].map(({ layer }) => layer));
  const rests = partsOf(group).filter((part) => thinned.has(part));
  for (const layer of rests) removePart(group, layer);
  for (const layer of rests) {
    if (rests.length > MAX_RESTS) addPart(partNamed(group, REST_OF_LAYERS), layer);
    else addPart(group, { ...layer, name: `other ${layer.name}` });
  }
  const members = groupBy(subjects.keys(), (each) => subjects.get(each) ?? "");
  // "hat request" lies under "hat".
  const broader = (key: string): string[] => runsOf(key.split(" ")).filter((run) => members.has(run));
  for (const [key, own] of members) {
    const family = best(broader(key), (run) => -run.split(" ").length) ?? key;
    const top = partNamed(group, subjectName(family, pieces));
    const subject = family === key ? top : partNamed(top, subjectName(key, pieces));
    for (const { files, layerName } of own) {
      const layer = partNamed(subject, layerName);
      layer.isLayer = true;
      layer.files = layer.files.concat(files);
    }
  }
  return true;
}

/** Regroups the highest groups that are made of layers. */
export function groupBySubject(group: Group, users: Users): void {
  if (!regroup(group, users)) for (const part of group.parts.values()) groupBySubject(part, users);
}
