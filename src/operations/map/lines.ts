// Writes the lines of the map in a given layout.
import { ensure, groupBy } from "../../graph/collections.ts";
import { featurePathOf } from "../../graph/ids.ts";
import { baseName, isIndexFile, nameKey } from "../../hierarchy/names.ts";
import { isApart, isRest, nameOf, parentOf, shortPlace } from "../../hierarchy/places.ts";
import { best, total } from "../../hierarchy/profile.ts";
import { purposeStems } from "../../words/vocabulary.ts";
import { clip, counted } from "../shared/format.ts";
import { weightOf } from "./definitions.ts";
import { fitList, shareEndings, wrap } from "./lists.ts";
import type { MapNode } from "./map.ts";
import { leavesOf, type Part } from "./outline.ts";
import { whereText } from "./where.ts";

const WIDTH = 140;
const MIN_ROOM = 50;
/** A part with so few files is told by their names. */
export const FEW_FILES = 12;
/** Parts with so few files have no line, if there are several and they are not the bulk of their siblings. */
const SMALL_FILES = 2;
const MIN_FOLDED = 4;
const MIN_FOLDED_PURPOSES = 8;
/** Everything uses these, so an arrow to one tells nothing. */
const HELPERS = /^(util(s|ity|ities)?|helpers?|common|shared|support|errors?|types|lib|version|top level)$/i;

export interface Layout {
  /** How much a part's line says: all, less, or only its name and place. */
  detail: "all" | "terse" | "bare";
  /** The parts whose own parts have lines. */
  open: Set<Part>;
  /** Open parts give a line to each file too, under its whole path, and none is folded. */
  full?: boolean;
  /** The folder that most areas lie in, and the extension that most files have. The heading gives them once. */
  home: string;
  extension: string;
  /** Small areas have lines of their own. */
  everyArea?: boolean;
  /** The files that lists name, and those among them that have a line of their own. */
  named: Set<MapNode>;
  described: Set<MapNode>;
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

/**
 * A file goes by its folder too where its name says little, as `index.ts` does, is another's in the same list, or would
 * hide one of the `folders` that have no line.
 */
function fileLabels(files: MapNode[], part: Part, extension: string, folders: Set<string> = new Set()): string[] {
  const namesakes = groupBy(files, ({ name }) => nameOf(name));
  return files.map(({ name: path }) => {
    const [folder, name] = [parentOf(path), nameOf(path)];
    const short = extension && name.endsWith(extension) ? name.slice(0, -extension.length) : name;
    const isVague = isIndexFile(name) || (namesakes.get(name)?.length ?? 0) > 1 || folders.has(folder);
    const adds = folder !== "" && folder !== part.node.folders[0] && !nameKey(name).includes(nameKey(nameOf(folder)));
    return isVague && adds ? `${nameOf(folder)}/${short}` : short;
  });
}

function isSubfolder({ node }: Part, parent: Part): boolean {
  const [folder = ""] = node.folders;
  return nameKey(nameOf(folder)) === nameKey(node.name) && parent.node.folders.includes(parentOf(folder));
}

/** The parts that get no line of their own. */
function foldedAmong(parts: Part[], isTop: boolean): Part[] {
  const small = parts.filter(
    ({ node }) => node.files <= SMALL_FILES && !(isTop && (node.purpose || isApart(node.name))),
  );
  const share = total(small, ({ node }) => node.files) / total(parts, ({ node }) => node.files);
  const folded = small.length < MIN_FOLDED_PURPOSES ? small.filter(({ node }) => !node.purpose) : small;
  return !isTop || (folded.length >= MIN_FOLDED && share < 0.2) ? folded : [];
}

/** A part that is one file is told by what that file does. */
function loneFile(file: MapNode, part: Part, { described, extension }: Layout): string[] {
  const { name, purpose } = part.node;
  const facts = described.has(file) && !purpose ? (file.purpose ?? fitList(factsOf(file), WIDTH / 2)) : "";
  const [label = ""] = fileLabels([file], part, extension);
  return [[nameKey(label) === nameKey(name) ? "" : label, facts].filter(Boolean).join(": ")];
}

/** What a part's line lists, and the files that have lines below it. */
function contents(part: Part, layout: Layout): { items: string[]; files: MapNode[] } {
  const { full, named, described, detail, extension } = layout;
  const { node, own, parts } = part;
  const isOpen = layout.open.has(part);
  if (isOpen && full) return { items: [], files: own };
  const hidden = isOpen ? foldedAmong(parts, false) : parts;
  const leaves = leavesOf({ ...part, parts: hidden });
  const shown = leaves.filter((file) => named.has(file)).sort((a, b) => weightOf(b) - weightOf(a));
  if (shown[0] && node.files === 1 && !isOpen) return { items: loneFile(shown[0], part, layout), files: [] };

  // A part without a line is named, unless its files tell of it.
  const subfolders = isOpen ? hidden.filter((inner) => isSubfolder(inner, part)) : [];
  const share = (inner: Part): number => total(leavesOf(inner), (file) => Number(named.has(file))) / inner.node.files;
  const isLarge = node.files > FEW_FILES || leaves.length === 0 || isApart(node.name);
  const unseen = isOpen
    ? subfolders.filter((inner) => !share(inner))
    : hidden.filter((inner) => isLarge && share(inner) <= 0.5);
  const names = unseen.map(({ node: { name, files } }) => (files > 1 ? `${name} (${files})` : name));
  const room = isApart(node.name) ? WIDTH / 3 : detail === "all" ? WIDTH * (isOpen ? 2 : 1) : WIDTH / 4;

  const files = shown.filter((file) => described.has(file) && (!file.purpose || file.purpose !== node.purpose));
  const listed = shown.filter((file) => !files.includes(file));
  const labels = fileLabels(listed, part, extension, new Set(subfolders.flatMap((inner) => inner.node.folders)));
  const more = leaves.filter((file) => !named.has(file) && !isMark(file)).length;
  const items = [
    ...(names.length > 0 ? fitList(names, room).split(", ") : []),
    ...shareEndings([...new Set(labels)]),
    ...(shown.length > 0 && more > 0 && names.length === 0 ? [`+${more}`] : []),
  ];
  return { items, files };
}

/** It only marks its folder as a package. */
export const isMark = ({ name, defines }: MapNode): boolean => defines?.length === 0 && isIndexFile(name);

function fileLines(files: MapNode[], part: Part, indent: string, layout: Layout): string[] {
  const names = layout.full ? files.map(({ name }) => name) : fileLabels(files, part, "");
  const column = layout.full ? Math.min(best(names, ({ length }) => length)?.length ?? 0, 60) : 0;
  return files.map((file, index) => {
    const start = `${indent}  ${(names[index] ?? "").padEnd(column)}  `;
    const room = Math.max(WIDTH - start.length, MIN_ROOM);
    const purpose = file.origin === "model" ? undefined : file.purpose;
    return (start + (purpose ? clip(purpose, room) : fitList(factsOf(file), room))).trimEnd();
  });
}

/** A part's line, and those of its files. */
function partLines(part: Part, parent: Part | undefined, indent: string, layout: Layout): string[] {
  const { node } = part;
  const name = parent || node.kind === "area" ? node.name : shortPlace(featurePathOf(node.id));
  const routes = node.routes ? `${counted(node.files, "file")}, ${counted(node.routes, "route")}` : "";
  const count = routes || node.files > 1 ? ` (${routes || node.files})` : "";
  const start = [`${indent}${name}${count}`, whereText(node, parent?.node, layout.home)].filter(Boolean).join("  ");
  if (layout.detail === "bare") return [start];
  const used = (node.uses ?? [])
    .map(({ id }) => nameOf(featurePathOf(id)))
    .filter((area) => !HELPERS.test(area) && !isRest(area))
    .slice(0, layout.detail === "all" ? 3 : 1);
  const end = used.length > 0 ? `→ ${used.join(", ")}` : "";
  const purpose = clip(node.purpose ?? "", layout.detail === "all" ? WIDTH : WIDTH / 2);
  const { items, files } = contents(part, layout);
  const room = Math.max(WIDTH - start.length - purpose.length - end.length, MIN_ROOM);
  const rows = wrap(items, files.length > 0 ? WIDTH : room, WIDTH - indent.length);
  const list = (files.length === 0 && rows.shift()) || "";
  return [
    [start, purpose && list ? `${purpose}: ${list}` : purpose || list, end].filter(Boolean).join("  "),
    ...fileLines(files, part, indent, layout),
    ...rows.filter(Boolean).map((row) => `${indent}  … ${row}`),
  ];
}

export function linesOf(parts: Part[], parent: Part | undefined, indent: string, layout: Layout): string[] {
  const { detail, open, full, named, described } = layout;
  const folded = new Set(full || (!parent && layout.everyArea) ? [] : foldedAmong(parts, !parent));
  const linesFor = (part: Part): string[] => {
    const inner = open.has(part) ? linesOf(part.parts, part, `${indent}  `, layout) : [];
    // Fitting asks for the same lines again and again.
    const key = `${detail} ${open.has(part)} ${full} ${named.size} ${described.size}`;
    const [line = "", ...rest] = ensure(part.written, key, () => partLines(part, parent, indent, layout));
    return full ? [line, ...inner, ...rest] : [line, ...rest, ...inner];
  };
  const names = parent ? [] : [...folded].map(({ node }) => node.name);
  const fold = names.length > 0 ? [`also: ${fitList(names, detail === "all" ? 3 * WIDTH : WIDTH)}`] : [];
  const [apart = [], own = []] = [true, false].map((wanted) =>
    parts.filter((part) => !folded.has(part) && (!parent && isApart(part.node.name)) === wanted).flatMap(linesFor),
  );
  return [...own, ...fold, ...apart];
}
