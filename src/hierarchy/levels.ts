// Fits a tree of any depth into areas, categories and subcategories.
import { addPart, filesOf, type Group, newGroup, partsOf, pourInto, sizeOf } from "./groups.ts";
import { baseName, capitalize, isIndexFile, label, nameKey } from "./names.ts";
import { isApart, type Places, UNNAMED } from "./places.ts";
import type { FileProfile } from "./profile.ts";
import { splitFlat, type Users } from "./stems.ts";

/** A folder below the last level stays one subcategory with its subfolders, up to this many files. */
const WHOLE_FILES = 12;
/** The files of a category are parted by their names only if there are more than this. */
const CROWDED_FILES = 20;
/** In a flat project with up to this many files left over, each is an area. */
const MAX_FILE_AREAS = 40;

/** A large subcategory's subfolders, as subcategories of their own: "backends", "backends postgis". */
function flatten(group: Group): Group[] {
  if (sizeOf(group) <= WHOLE_FILES) return [newGroup(group.name, filesOf(group))];
  const inner = partsOf(group).filter((part) => !part.isLayer && sizeOf(part) > 2);
  const rest = [...group.files, ...partsOf(group).flatMap((part) => (inner.includes(part) ? [] : filesOf(part)))];
  const qualified = inner.flatMap(flatten).map((part) => {
    const repeats = nameKey(part.name).startsWith(nameKey(group.name));
    return { ...part, name: repeats ? part.name : `${group.name} ${part.name}` };
  });
  return [...(rest.length > 0 ? [newGroup(group.name, rest)] : []), ...qualified];
}

/** What to call the files of a node that lie in none of its named parts. */
function restName(files: FileProfile[], above: string[], isAlone: boolean): string {
  const parent = above.at(-1);
  if (parent === undefined) return "top level";
  const [only, ...others] = new Set(files.map(({ path }) => (isIndexFile(path) ? parent : label(baseName(path)))));
  if (only && others.length === 0 && !isAlone && !above.some((name) => nameKey(name) === nameKey(only))) return only;
  if (above.length === 2 && isAlone && parent.toLowerCase() !== UNNAMED.whole) return UNNAMED.whole;
  return parent.toLowerCase() === UNNAMED.rest ? UNNAMED.restOfRest : UNNAMED.rest;
}

/** The nodes of the level below `above`. */
function nextLevel(group: Group, above: string[], users: Users): Group[] {
  const isLast = above.length === 2;
  const level = newGroup(above.at(-1) ?? "", group.files);
  const rest = newGroup("");
  const repeats = ({ name }: Group): boolean => nameKey(name) === nameKey(level.name);
  for (const part of isLast ? partsOf(group).flatMap(flatten) : partsOf(group)) {
    if (repeats(part)) pourInto(level, part);
    else addPart(part.isLayer && !isLast ? rest : level, part);
  }
  // What found no company one level up finds none here.
  if (level.name !== UNNAMED.rest && (!isLast || level.files.length > CROWDED_FILES)) splitFlat(level, users);
  if (above.length === 0 && level.files.length <= MAX_FILE_AREAS) splitFlat(level, users, true);
  rest.files = level.files;
  for (const part of partsOf(level).filter(repeats)) {
    level.parts.delete(nameKey(part.name));
    rest.files = rest.files.concat(filesOf(part));
  }
  if (sizeOf(rest) > 0) addPart(level, { ...rest, name: restName(filesOf(rest), above, level.parts.size === 0) });
  return partsOf(level);
}

/** Product code is not taken for the code that is set apart: a package named `test` helps with testing. */
function areaName(name: string): string {
  const area = name === "test" ? "Testing" : capitalize(name);
  return isApart(area) ? `${area} support` : area;
}

/** Places a group's files in the levels that remain below the nodes named `above`. */
export function placeGroup(group: Group, above: string[], users: Users, places: Places): void {
  if (above.length === 3) {
    const place = above.join("/");
    for (const { path } of filesOf(group)) places.set(path, place);
    return;
  }
  for (const part of nextLevel(group, above, users)) {
    placeGroup(part, [...above, above.length === 0 ? areaName(part.name) : part.name], users, places);
  }
}
