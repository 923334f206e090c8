// The map in a budget of tokens. The largest parts are opened first, and small ones share a line.
import { featurePathOf } from "../../graph/ids.ts";
import { isIndexFile, nameKey } from "../../hierarchy/names.ts";
import { isApart, nameOf, parentOf, shortPlace } from "../../hierarchy/places.ts";
import { best, total } from "../../hierarchy/profile.ts";
import { purposeStems } from "../../words/vocabulary.ts";
import { clip, counted, DEFAULT_BUDGET, fitting, tokensOf } from "../shared/format.ts";
import type { MapNode, MapResult } from "./map.ts";
import { leavesOf, type Part, partOf } from "./outline.ts";

/** Line widths to try before the top level is cut. */
const WIDTHS = [150, 110, 80, 0];
const MAX_FOLDERS_LENGTH = 60;
/** A part with so few files is told by their names. */
const FEW_FILES = 10;
/** Parts with so few files share a line, if there are several and they are not the bulk of their siblings. */
const SMALL_FILES = 2;
const MIN_FOLDED = 4;
const USES_SHOWN = 3;
const MAX_MISSES = 20;

export interface MapTextOptions {
  /** In tokens. */
  budget?: number;
  /** The depth that was asked for. Then only a budget that was asked for too shortens the text. */
  depth?: number;
  /** The result is one feature, not the whole map. */
  feature?: string;
}

interface Layout {
  /** With 0, lines do not list what they hold. */
  width: number;
  /** The parts whose own parts have lines. */
  open: Set<Part>;
  /** Open parts give a line to each file too, and none is folded. */
  full: boolean;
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

/** Nothing where a reader can tell: in the parent's folder, or in the subfolder of its own name. */
function whereText(node: MapNode, parent: MapNode | undefined): string {
  const [folders, above] = [folderList(node.folders), folderList(parent?.folders ?? [])];
  const isPlain =
    nameKey(nameOf(folders)) === nameKey(node.name) && [above, ...(parent?.paths ?? [])].includes(parentOf(folders));
  return !folders || folders === above || isPlain ? "" : `[${folders}]`;
}

function fitList(names: string[], room: number): string {
  let shown = Math.min(names.length, 60);
  const text = (): string =>
    [...names.slice(0, shown), ...(shown < names.length ? [`+${names.length - shown}`] : [])].join(" · ");
  while (shown > 1 && text().length > room) shown--;
  return text();
}

/** Files by name, the marks of packages last. */
function fileNames(leaves: MapNode[]): string[] {
  const names = leaves.map(({ name }) => nameOf(name));
  return [...new Set([...names.filter((name) => !isIndexFile(name)), ...names])];
}

/** "control stories" says no more than `stories_controller` does. */
function addsTo(path: string, phrase: string): boolean {
  const said = purposeStems([path]);
  return [...purposeStems([phrase])].some((word) => !said.has(word));
}

/** What a line lists: its parts unless they have lines, and its files. A lone file is told by what it does. */
function contents(part: Part, isOpen: boolean): string[] {
  const leaves = isOpen ? part.own : leavesOf(part);
  const [only, other] = leaves;
  if (only && !other && !isOpen) {
    const telling = part.node.purpose ? [] : only.features.filter((phrase) => addsTo(only.name, phrase));
    return [nameOf(only.name), ...telling];
  }
  if (isOpen || (leaves.length > 0 && leaves.length <= FEW_FILES && !isApart(part.node.name))) return fileNames(leaves);
  return [...part.parts.map(({ node }) => node.name), ...fileNames(part.own)];
}

function lineOf(part: Part, parent: Part | undefined, indent: string, layout: Layout): string {
  const { node } = part;
  const name = parent || node.kind === "area" ? node.name : shortPlace(featurePathOf(node.id));
  const count = node.files > 1 ? ` (${node.files})` : "";
  const start = [`${indent}${name}${count}`, whereText(node, parent?.node)].filter(Boolean).join("  ");
  if (layout.width === 0) return start;
  const used = node.uses?.slice(0, USES_SHOWN).map(({ id }) => nameOf(featurePathOf(id))) ?? [];
  const end = used.length > 0 ? `→ ${used.join(", ")}` : "";
  const room = Math.max(layout.width - start.length - end.length, 0.5 * layout.width);
  const purpose = clip(node.purpose ?? "", room);
  const isOpen = layout.open.has(part);
  const names = isOpen && layout.full ? [] : contents(part, isOpen);
  const left = room - purpose.length;
  const list = names.length > 0 && left > 0.15 * layout.width ? fitList(names, left) : "";
  return [start, purpose && list ? `${purpose}: ${list}` : purpose || list, end].filter(Boolean).join("  ");
}

function foldedAmong(parts: Part[], isTop: boolean): Part[] {
  const small = parts.filter(
    ({ node }) => node.files <= SMALL_FILES && !(isTop && (node.purpose || isApart(node.name))),
  );
  const share = total(small, ({ node }) => node.files) / total(parts, ({ node }) => node.files);
  return small.length >= MIN_FOLDED && (!isTop || share < 0.2) ? small : [];
}

function linesOf(parts: Part[], parent: Part | undefined, indent: string, layout: Layout): string[] {
  const folded = new Set(layout.full ? [] : foldedAmong(parts, !parent));
  const linesFor = (part: Part): string[] => {
    const line = lineOf(part, parent, indent, layout);
    if (!layout.open.has(part)) return [line];
    const files = layout.full ? part.own : [];
    const width =
      best(
        files.map(({ name }) => Math.min(name.length, 60)),
        Number,
      ) ?? 0;
    return [
      line,
      ...linesOf(part.parts, part, `${indent}  `, layout),
      ...files.map(({ name, features }) => {
        const start = `${indent}  ${name.padEnd(width)}  `;
        const telling = features.filter((phrase) => addsTo(name, phrase));
        return (start + fitList(telling, Math.max(layout.width - start.length, 0.4 * layout.width))).trimEnd();
      }),
    ];
  };
  const names = [...folded].map(({ node }) => node.name);
  const fold = names.length > 0 ? [`${indent}also: ${fitList(names, 3 * Math.max(layout.width, 40))}`] : [];
  const [apart, own] = [true, false].map((wanted) =>
    parts.filter((part) => !folded.has(part) && (!parent && isApart(part.node.name)) === wanted).flatMap(linesFor),
  );
  return [...(own ?? []), ...fold, ...(apart ?? [])];
}

function withDescendants(part: Part): Part[] {
  return [part, ...part.parts.flatMap(withDescendants)];
}

/** Opens one part after another while the text fits, the largest first, and a top part before an inner one of its size. */
function openWhileFitting(tops: Part[], layout: Layout, fits: () => boolean): void {
  const canOpen = ({ node, parts }: Part): boolean => parts.length > 0 && node.files > FEW_FILES;
  const waiting = new Set(tops.filter(canOpen));
  const worth = (part: Part): number => part.node.files * (tops.includes(part) ? 3 : 1);
  for (let misses = 0; misses < MAX_MISSES; ) {
    const part = best(waiting, worth);
    if (!part) return;
    waiting.delete(part);
    layout.open.add(part);
    if (fits()) for (const inner of part.parts.filter(canOpen)) waiting.add(inner);
    else misses += Number(layout.open.delete(part));
  }
}

/** Code that is set apart stays closed unless it is asked for. */
export function mapText({ areas, files, purpose }: MapResult, options: MapTextOptions = {}): string {
  if (areas.length === 0)
    return "No source files were found, so the map is empty. `rpgraph status` lists what was skipped.";
  const budget = options.budget ?? (options.depth === undefined ? DEFAULT_BUDGET : Infinity);
  const tops = areas.map(partOf);
  const isAsked = options.feature || options.depth !== undefined || areas.every(({ name }) => isApart(name));
  const main = isAsked ? tops : tops.filter(({ node }) => !isApart(node.name));
  const arrows = areas.some(({ uses }) => uses?.length) ? "; → leads to what an area uses most" : "";
  const count = `${counted(files, "file")} in ${counted(areas.length, "area")}`;
  const page = (layout: Layout): string => {
    const heading = layout.width === 0 ? [count] : [...(purpose ? [purpose] : []), count + arrows];
    const shown = [...tops, ...[...layout.open].flatMap(({ parts }) => parts)];
    const closed = shown.find((part) => !layout.open.has(part) && part.node.files > 1)?.node;
    const example = closed && JSON.stringify(featurePathOf(closed.id));
    const hint = `Open a part with \`rpgraph map ${example}\`, or show more with --depth or --budget.`;
    const body = linesOf(tops, undefined, "", layout);
    return [...(options.feature ? [] : [...heading, ""]), ...body, ...(example ? ["", hint] : [])].join("\n");
  };
  const fits = (layout: Layout): boolean => tokensOf(page(layout)) <= budget;

  const isLoneFile = ({ node, own }: Part): boolean => !isAsked && node.files === 1 && own.length === 1;
  const all = main
    .flatMap(withDescendants)
    .filter((part) => part.own.length + part.parts.length > 0 && !isLoneFile(part));
  const whole: Layout = { width: 140, open: new Set(all), full: true };
  if (total(main, ({ node }) => node.files) <= budget && fits(whole)) return page(whole);
  // One feature without its parts would say nothing.
  const first = (): Set<Part> => new Set(options.feature ? tops : []);
  for (const width of WIDTHS) {
    const layout: Layout = { width, open: first(), full: false };
    if (!fits(layout)) continue;
    openWhileFitting(options.feature ? tops.flatMap(({ parts }) => parts) : main, layout, () => fits(layout));
    return page(layout);
  }
  const lines = linesOf(tops, undefined, "", { width: 0, open: first(), full: false });
  const note = (shown: number): string => `${shown} of ${lines.length} lines shown; raise --budget for more.`;
  const shown = fitting(lines, budget - tokensOf(note(lines.length)));
  return [...shown, note(shown.length)].join("\n");
}
