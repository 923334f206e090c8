import { featurePathOf } from "../../graph/ids.ts";
import { isAbstract } from "../../graph/types.ts";
import { isApart, nameOf } from "../../hierarchy/places.ts";
import { counted, DEFAULT_BUDGET, fitting, tokensOf } from "../shared/format.ts";
import type { MapNode, MapResult } from "./map.ts";

/** Line widths to try before a level is given up. */
const WIDTHS = [140, 115, 90];
const MAX_FOLDERS_LENGTH = 60;
const MAX_COLUMN = 60;

export interface MapTextOptions {
  /** In tokens. */
  budget?: number;
  /** The depth that was asked for. Then only a budget that was asked for too shortens the text. */
  depth?: number;
  /** The result is one feature, not the whole map. */
  feature?: string;
}

interface Row {
  node: MapNode;
  parent?: MapNode;
  indent: number;
  /** Its children have rows of their own. */
  open: boolean;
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

function fitList(names: string[], room: number): string {
  let shown = names.length;
  const text = (): string =>
    [...names.slice(0, shown), ...(shown < names.length ? [`+${names.length - shown}`] : [])].join(" · ");
  shown = Math.min(shown, 20);
  while (shown > 1 && text().length > room) shown--;
  return text();
}

/** A node's children, past those that are alone: a level with one node tells nothing. */
function branches(node: MapNode): MapNode[] {
  const [only, other] = node.children;
  return only && !other && only.children.length > 0 ? branches(only) : node.children;
}

/** What a closed row holds: its parts if it has any, else its files by name, else what it does. */
function contents(node: MapNode): string[] {
  const parts = branches(node);
  if (parts.some((part) => isAbstract(part.kind))) return parts.map((part) => part.name);
  const names = [...new Set(parts.map((part) => nameOf(part.name)))];
  return names.length > 1 ? names : [...names, ...node.features];
}

function rowsOf(node: MapNode, levels: number, withFiles: boolean, indent = 0, parent?: MapNode): Row[] {
  const parts = levels > 0 ? branches(node).filter((part) => withFiles || isAbstract(part.kind)) : [];
  const below = parts.flatMap((part) => rowsOf(part, levels - 1, withFiles, indent + 1, node));
  return [{ node, parent, indent, open: parts.length > 0 }, ...below];
}

function levelsToFiles(node: MapNode): number {
  return 4 - featurePathOf(node.id).split("/").length;
}

function label({ node, indent }: Row): string {
  const name = indent === 0 && node.kind !== "area" ? featurePathOf(node.id) : node.name;
  return `${"  ".repeat(indent)}${name}${isAbstract(node.kind) && node.files > 1 ? ` (${node.files})` : ""}`;
}

/** With a width of 0, rows do not list what they hold. */
function layOut(rows: Row[], width: number): string[] {
  // Features line up down the page, and files among their siblings.
  const columnOf = (row: Row): MapNode | undefined => (isAbstract(row.node.kind) ? undefined : row.parent);
  const widths = new Map<MapNode | undefined, number>();
  for (const row of rows) {
    const { length } = label(row);
    if (length <= MAX_COLUMN) widths.set(columnOf(row), Math.max(widths.get(columnOf(row)) ?? 0, length));
  }
  const spaced = rows.some((row) => row.open);
  return rows.flatMap((row, index) => {
    const folders = folderList(row.node.folders);
    const place = folders === folderList(row.parent?.folders ?? []) || !folders ? "" : `[${folders}]`;
    const start = `${label(row).padEnd(widths.get(columnOf(row)) ?? 0)}  ${place}`;
    const names = row.open || width === 0 ? [] : contents(row.node);
    const list = names.length > 0 ? fitList(names, Math.max(width - start.length - 2, 0.4 * width)) : "";
    const line = `${start}${place && list ? "  " : ""}${list}`.trimEnd();
    const gap = spaced && row.indent === 0 && index > 0 && (row.open || rows[index - 1]?.indent !== 0);
    return gap ? ["", line] : [line];
  });
}

/** The map at the greatest depth that fits the budget. Tests, examples and vendored code stay closed unless asked for. */
export function mapText({ areas, files }: MapResult, options: MapTextOptions = {}): string {
  if (areas.length === 0)
    return "No source files were found, so the map is empty. `rpgraph status` lists what was skipped.";
  const budget = options.budget ?? (options.depth === undefined ? DEFAULT_BUDGET : Infinity);
  const staysClosed = (node: MapNode): boolean =>
    !options.feature && options.depth === undefined && isApart(node.name) && !areas.every(({ name }) => isApart(name));
  const heading = options.feature ? [] : [`${counted(files, "file")} in ${counted(areas.length, "area")}`, ""];
  const page = (lines: string[], rows: Row[]): string => {
    const closed = rows.find((row) => !row.open && row.node.files > 1)?.node;
    const example = closed && JSON.stringify(featurePathOf(closed.id));
    const hint = example
      ? ["", `Open a part with \`rpgraph map ${example}\`, or show more with --depth or --budget.`]
      : [];
    return [...heading, ...lines, ...hint].join("\n");
  };
  let rows: Row[] = [];
  // One feature without its parts would say nothing.
  for (let levels = 3; levels >= (options.feature ? 1 : 0); levels--) {
    rows = areas.flatMap((area) => rowsOf(area, staysClosed(area) ? 0 : levels, levels >= levelsToFiles(area)));
    // Subcategories are best seen as lists, unless their files fit too or more was asked for.
    const isOverview = !options.feature && options.depth === undefined && options.budget === undefined;
    if (rows.length > budget || (levels === 2 && isOverview)) continue;
    for (const width of WIDTHS) {
      const text = page(layOut(rows, width), rows);
      if (tokensOf(text) <= budget) return text;
    }
  }
  const lines = layOut(rows, 0);
  if (tokensOf(page(lines, rows)) <= budget) return page(lines, rows);
  const note = (shown: number): string => `${shown} of ${lines.length} lines shown; raise --budget for more.`;
  const shown = fitting(lines, budget - tokensOf(note(lines.length)));
  return [...shown, note(shown.length)].join("\n");
}
