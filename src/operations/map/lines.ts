// Writes the lines of the map in a given layout.
import { ensure } from "../../graph/collections.ts";
import { featurePathOf } from "../../graph/ids.ts";
import { baseName, isIndexFile, nameKey } from "../../hierarchy/names.ts";
import { isApart, nameOf, parentOf, shortPlace } from "../../hierarchy/places.ts";
import { best, total } from "../../hierarchy/profile.ts";
import { purposeStems } from "../../words/vocabulary.ts";
import { clip, counted } from "../shared/format.ts";
import { fitList, fitRows } from "./lists.ts";
import type { MapNode } from "./map.ts";
import { leavesOf, type Part } from "./outline.ts";

const MAX_FOLDERS_LENGTH = 60;
const LONG_HOME = 12;
const LONG_FOLDER = 50;
/** What lies between the first three names of one folder's path and its last. */
const MIDDLE = /^((?:[^/{,]+\/){3})[^{,]+\/[^{,]+(\/[^/]+)$/;
const MIN_PURPOSE = 90;
/** A part with so few files is told by their names. */
export const FEW_FILES = 10;
/** Parts with so few files share a line, if there are several and they are not the bulk of their siblings. */
const SMALL_FILES = 2;
const MIN_FOLDED = 4;
const MIN_FOLDED_PURPOSES = 8;
const WIDTH_PER_USE = 50;

export interface Layout {
  /** With 0, lines do not list what they hold. */
  width: number;
  /** The parts whose own parts have lines. */
  open: Set<Part>;
  /** Open parts give a line to each file too, under its whole path, and none is folded. */
  full: boolean;
  /** The folder that most areas lie in, which the heading names once. */
  home?: string;
  /** Small areas have lines of their own. */
  everyArea?: boolean;
  /** The further lines on which a list may go on. */
  rows?: number;
  /** The files that have a line of their own, in place of their name in a list. */
  described?: Set<MapNode>;
}

/** Folders with their common start written once: `src/{cli,mcp}`. */
function folderList(folders: string[]): string {
  const [first = "", second] = folders;
  if (second === undefined) return first;
  let end = first.lastIndexOf("/");
  while (end > 0 && !folders.every((folder) => folder.startsWith(first.slice(0, end + 1)))) {
    end = first.lastIndexOf("/", end - 1);
  }
  const rests = folders.map((folder) => folder.slice(end + 1));
  const text = end <= 0 ? folders.join(", ") : `${first.slice(0, end)}/{${rests.join(",")}}`;
  return text.length <= MAX_FOLDERS_LENGTH ? text : `${first}, +${folders.length - 1}`;
}

/** Nothing where a reader can tell: in the parent's folder, or in the subfolder of its own name. `…` is the home folder. */
function whereText(node: MapNode, parent: MapNode | undefined, home: string): string {
  const [folders, above] = [folderList(node.folders), parent ? folderList(parent.folders) : home];
  const own = folders.replace(/(?<=.)\/src$/, "");
  const around = [above, ...(parent?.paths ?? [""])];
  const isPlain = nameKey(nameOf(own)) === nameKey(node.name) && around.includes(parentOf(own));
  if (!folders || folders === above || (isPlain && (parent || parentOf(own) === home))) return "";
  const short = home.length > LONG_HOME ? folders.replaceAll(`${home}/`, "…/") : folders;
  return `[${short.length > LONG_FOLDER ? short.replace(MIDDLE, "$1…$2") : short}]`;
}

/** Files by name, with index files last. One that only marks a package is left out. */
function fileNames(leaves: MapNode[]): string[] {
  const isMark = ({ name, defines }: MapNode): boolean => defines?.length === 0 && isIndexFile(name);
  const names = leaves.flatMap((leaf) => (leaves.length > 1 && isMark(leaf) ? [] : nameOf(leaf.name)));
  return [...new Set([...names.filter((name) => !isIndexFile(name)), ...names])];
}

/** "control stories" says no more than `stories_controller` does. */
function addsTo(path: string, phrase: string): boolean {
  const said = purposeStems([path]);
  return [...purposeStems([phrase])].some((word) => !said.has(word));
}

/** The names that a file defines, unless that is only its namesake. Its features say more if a model wrote them. */
function factsOf({ name, origin, features, defines }: MapNode): string[] {
  if (!defines || origin === "model") return features.filter((phrase) => addsTo(name, phrase));
  return defines.some((defined) => nameKey(defined) !== nameKey(baseName(name))) ? defines : [];
}

/** A header and its source are one module. */
function isModule(leaves: MapNode[]): boolean {
  return leaves.length <= 2 && new Set(leaves.map(({ name }) => baseName(name))).size === 1;
}

/** What a part's line lists, and the files that have lines below it. A lone module is told by what it defines. */
function contents(part: Part, { open, full, described }: Layout): { names: string[]; files: MapNode[] } {
  const isOpen = open.has(part);
  if (isOpen && full) return { names: [], files: part.own };
  const leaves = isOpen ? part.own : leavesOf(part);
  if (!isOpen && isModule(leaves)) {
    const facts = part.node.purpose ? [] : [...new Set(leaves.flatMap(factsOf))];
    return { names: [...fileNames(leaves), ...facts], files: [] };
  }
  const isByFile = isOpen || (leaves.length > 0 && leaves.length <= FEW_FILES && !isApart(part.node.name));
  const listed = isByFile ? leaves : part.own;
  const parts = isByFile ? [] : part.parts.map(({ node }) => node.name);
  const files = listed.filter((file) => described?.has(file) && (!file.purpose || file.purpose !== part.node.purpose));
  const shown = new Set(files);
  return { names: [...parts, ...fileNames(listed.filter((file) => !shown.has(file)))], files };
}

function partLines(
  { node }: Part,
  names: string[],
  parent: Part | undefined,
  indent: string,
  layout: Layout,
): string[] {
  const { width, rows = 0 } = layout;
  const name = parent || node.kind === "area" ? node.name : shortPlace(featurePathOf(node.id));
  const routes = node.routes ? `${counted(node.files, "file")}, ${counted(node.routes, "route")}` : "";
  const count = routes || node.files > 1 ? ` (${routes || node.files})` : "";
  const start = [`${indent}${name}${count}`, whereText(node, parent?.node, layout.home ?? "")]
    .filter(Boolean)
    .join("  ");
  if (width === 0) return [start];
  const used = node.uses?.slice(0, Math.round(width / WIDTH_PER_USE)).map(({ id }) => nameOf(featurePathOf(id))) ?? [];
  const end = used.length > 0 ? `→ ${used.join(", ")}` : "";
  const room = Math.max(width - start.length - end.length, 0.5 * width);
  const purpose = clip(node.purpose ?? "", rows > 0 ? width : Math.max(room, MIN_PURPOSE));
  const below = `${indent}  … `;
  const more = node.files > SMALL_FILES && !isApart(node.name) ? rows : 0;
  const rooms = [
    isApart(node.name) ? room / 2 : Math.max(room - purpose.length, 0.3 * width),
    ...Array<number>(more).fill(width - below.length),
  ];
  const [list = "", ...rest] = fitRows(names, rooms);
  const line = [start, purpose && list ? `${purpose}: ${list}` : purpose || list, end].filter(Boolean).join("  ");
  return [line, ...rest.map((row) => below + row)];
}

function fileLines(files: MapNode[], indent: string, { width, full }: Layout): string[] {
  const nameFor = ({ name }: MapNode): string => (full ? name : nameOf(name));
  const longest = best(files, (file) => nameFor(file).length);
  const column = full && longest ? Math.min(longest.name.length, 60) : 0;
  return files.map((file) => {
    const start = `${indent}  ${nameFor(file).padEnd(column)}  `;
    const room = Math.max(width - start.length, 0.4 * width);
    const purpose = file.origin === "model" ? undefined : file.purpose;
    return (start + (purpose ? clip(purpose, room) : fitList(factsOf(file), room))).trimEnd();
  });
}

/** A part's line, and those of its files. Fitting asks for the same ones again and again, so the part keeps them. */
function ownLines(part: Part, parent: Part | undefined, indent: string, layout: Layout): string[] {
  const { width, open, full, home, rows = 0, described } = layout;
  return ensure(part.written, `${width} ${open.has(part)} ${full} ${home} ${rows} ${described?.size}`, () => {
    const { names, files } = contents(part, layout);
    if (files.length === 0) return partLines(part, names, parent, indent, layout);
    const rest = fitRows(names, Array<number>(1 + rows).fill(width - indent.length));
    return [
      ...partLines(part, [], parent, indent, layout),
      ...fileLines(files, indent, layout),
      ...rest.map((row) => `${indent}  … ${row}`),
    ];
  });
}

function foldedAmong(parts: Part[], isTop: boolean): Part[] {
  const small = parts.filter(
    ({ node }) => node.files <= SMALL_FILES && !(isTop && (node.purpose || isApart(node.name))),
  );
  const share = total(small, ({ node }) => node.files) / total(parts, ({ node }) => node.files);
  const folded = small.length < MIN_FOLDED_PURPOSES ? small.filter(({ node }) => !node.purpose) : small;
  return folded.length >= MIN_FOLDED && (!isTop || share < 0.2) ? folded : [];
}

export function linesOf(parts: Part[], parent: Part | undefined, indent: string, layout: Layout): string[] {
  const folded = new Set(layout.full || (!parent && layout.everyArea) ? [] : foldedAmong(parts, !parent));
  const linesFor = (part: Part): string[] => {
    const inner = layout.open.has(part) ? linesOf(part.parts, part, `${indent}  `, layout) : [];
    const [line = "", ...rest] = ownLines(part, parent, indent, layout);
    return layout.full ? [line, ...inner, ...rest] : [line, ...rest, ...inner];
  };
  const names = [...folded].map(({ node }) => node.name);
  const fold = names.length > 0 ? [`${indent}also: ${fitList(names, 3 * Math.max(layout.width, 40))}`] : [];
  const [apart, own] = [true, false].map((wanted) =>
    parts.filter((part) => !folded.has(part) && (!parent && isApart(part.node.name)) === wanted).flatMap(linesFor),
  );
  return [...(own ?? []), ...fold, ...(apart ?? [])];
}
