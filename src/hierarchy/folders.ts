// The folder tree without the folders that only lead to the code, such as `src/org/example`.
import { wordSet } from "../words/lexicon.ts";
import { addPart, dissolve, type Group, newGroup, partNamed, partsOf, pourInto, removePart, sizeOf } from "./groups.ts";
import { baseName, isIndexFile, label, nameKey } from "./names.ts";
import { best, type FileProfile } from "./profile.ts";

/** These say what form the code has. So headers meet their sources, which lie in a parallel tree. */
const SOURCE_ROOTS = wordSet("src source sources include includes inc");
/** These hold the product itself where they hold much of the code, and are a side folder where they do not. */
const WRAPPERS = wordSet("lib app internal pkg main");
/** These hold packages, each of which stays whole however large it is. */
const COLLECTIONS = wordSet("packages crates apps libs modules projects gems contrib");
/** The halves of an application. The larger one is not the whole project. */
export const TIERS = wordSet("frontend backend client server web");
/** Folders that hold one kind of file for every subject. */
export const LAYERS = wordSet(`
  controller model view service repository repo handler route router endpoint serializer schema entity dto dao job
  worker mailer policy resolver presenter viewmodel page screen component store mapper usecase interactor crud
`);
/** What the files directly in a source root are called, where "core" is taken. */
const MAIN = "main";
/** Below `src/main` comes a folder for each language. */
const SOURCE_SET = /(^|\/)src\/main\/[^/]+\//;
/** A folder that stands for a URL's parameter, as in `books/[id]/`, has no subject of its own. */
const PARAMETER = /(?<=\/)\[[^/]*\]\//g;
/** A folder that is this much of its parent, and has one subfolder, is only a step on the way. */
const BULK_SHARE = 0.9;
const WRAPPER_SHARE = 0.25;
/** A top folder with this share of the files is the project itself, and its parts are the areas. */
const PROJECT_SHARE = 0.7;
/** A top folder of only subfolders, with this share of the files, is opened if the map has too few levels for it. */
const CROWDED_SHARE = 0.33;
/** With this share of the files outside any folder, the files are the project's modules. */
const FLAT_SHARE = 0.5;
/** So are this many, if no folder has more. */
const FLAT_FILES = 30;

export const isLayer = (name: string): boolean => LAYERS.has(nameKey(name));

export function folderTree(files: FileProfile[]): Group {
  const root = newGroup("");
  const folders = new Map([["", root]]);
  const groupAt = (folder: string): Group => {
    const slash = folder.lastIndexOf("/");
    const group =
      folders.get(folder) ?? partNamed(groupAt(folder.slice(0, Math.max(slash, 0))), label(folder.slice(slash + 1)));
    folders.set(folder, group);
    return group;
  };
  for (const file of files) {
    const path = file.path.replace(SOURCE_SET, "$1src/").replace(PARAMETER, "");
    groupAt(path.slice(0, Math.max(path.lastIndexOf("/"), 0))).files.push(file);
  }
  return root;
}

/** The files of a group that are more than the mark of a package. */
export function modulesOf(group: Group): FileProfile[] {
  return group.files.filter((file) => file.title !== "" || !isIndexFile(file.path));
}

function onlyLeadsOn(group: Group, part: Group): boolean {
  if (SOURCE_ROOTS.has(part.name) || nameKey(part.name) === nameKey(group.name)) return true;
  // In `api/routes`, it is the inner name that marks a layer.
  if (group.parts.size === 1 && modulesOf(group).length === 0) return !isLayer(part.name) || isLayer(group.name);
  if (part.parts.size === 0 && modulesOf(part).length === 0 && part.files.every(({ uses }) => uses.length === 0))
    return true;
  const share = sizeOf(part) / sizeOf(group);
  return WRAPPERS.has(part.name) ? share >= 0.5 : share >= BULK_SHARE && part.parts.size === 1;
}

/** `router.ts` belongs with `router/`. */
function joinNamesakes(group: Group): void {
  group.files = group.files.filter((file) => !group.parts.get(nameKey(baseName(file.path)))?.files.push(file));
}

/** Dissolves the folders below a named one that add nothing to its name. */
export function simplify(group: Group): void {
  for (;;) {
    const leading = partsOf(group).filter((part) => onlyLeadsOn(group, part));
    if (leading.length === 0) break;
    for (const part of leading) removePart(group, part);
    for (const part of leading) pourInto(group, part);
  }
  joinNamesakes(group);
  for (const part of group.parts.values()) simplify(part);
}

/** Dissolves the folder that is most of a declared area, since the area's name already stands for it. */
export function openBulk(group: Group): void {
  const bulk = partsOf(group).find((part) => sizeOf(part) >= PROJECT_SHARE * sizeOf(group));
  if (!bulk) return;
  dissolve(group, bulk);
  openBulk(group);
}

/** The levels of named folders below a group. */
function depthOf(group: Group): number {
  const depths = partsOf(group).map((part) => depthOf(part) + Number(!onlyLeadsOn(group, part)));
  return best(depths, Number) ?? 0;
}

/** The next top folder whose parts are better areas than it is. */
function nextToOpen(root: Group, size: number, packages: Set<Group>): Group | undefined {
  const opens = (part: Group): boolean => {
    const share = sizeOf(part) / size;
    if (SOURCE_ROOTS.has(part.name) || share === 1) return true;
    if (packages.has(part) || TIERS.has(part.name)) return false;
    if (COLLECTIONS.has(part.name) && part.parts.size > modulesOf(part).length) {
      // Once `apps` is open, `packages` is of the same rank, however small.
      return share >= WRAPPER_SHARE || part.parts.size === 1 || packages.size > 0;
    }
    if (share >= CROWDED_SHARE && modulesOf(part).length === 0 && depthOf(part) > 2) return true;
    return share >= (WRAPPERS.has(part.name) ? WRAPPER_SHARE : PROJECT_SHARE);
  };
  return best(partsOf(root).filter(opens), sizeOf);
}

/**
 * Makes the root's parts the areas. Files that lay loose in an opened folder keep its name, unless they are most of
 * the project: then they are left in the root, to be split as any flat folder is.
 */
export function openTop(root: Group): void {
  const size = sizeOf(root);
  const packages = new Set<Group>();
  const loose = [newGroup("top level", root.files)];
  root.files = [];
  for (let part = nextToOpen(root, size, packages); part; part = nextToOpen(root, size, packages)) {
    joinNamesakes(part);
    const isPlain = SOURCE_ROOTS.has(part.name) || COLLECTIONS.has(part.name);
    loose.push(newGroup(isPlain ? MAIN : part.name, part.files));
    part.files = [];
    dissolve(root, part);
    if (COLLECTIONS.has(part.name) && part.parts.size > 1) for (const inner of part.parts.values()) packages.add(inner);
    if ((loose.at(-1)?.files.length ?? 0) >= FLAT_SHARE * size) break;
  }
  const flat = Math.min(FLAT_SHARE * size, Math.max(FLAT_FILES, best(partsOf(root).map(sizeOf), Number) ?? 0));
  for (const group of loose) {
    if (group.name === MAIN && !root.parts.has("core")) group.name = "core";
    if (group.files.length >= flat) root.files = root.files.concat(group.files);
    else if (modulesOf(group).length > 0) addPart(root, group);
    else if (group.files.length > 0) addPart(root, newGroup("top level", group.files));
  }
  joinNamesakes(root);
  for (const part of root.parts.values()) simplify(part);
}
