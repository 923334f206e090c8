// The map in a budget of tokens. The largest parts are opened first, and what room is left goes to their files.
import { ensure } from "../../graph/collections.ts";
import { featurePathOf } from "../../graph/ids.ts";
import { isInside } from "../../hierarchy/ground.ts";
import { isApart, lineage } from "../../hierarchy/places.ts";
import { addTo, best, total } from "../../hierarchy/profile.ts";
import { counted, DEFAULT_BUDGET, fitting, tokensOf } from "../shared/format.ts";
import { PLAIN_FILE } from "./definitions.ts";
import { FEW_FILES, type Layout, linesOf } from "./lines.ts";
import { mostThat } from "./lists.ts";
import type { MapNode, MapResult } from "./map.ts";
import { leavesOf, type Part, partOf } from "./outline.ts";

/** Line widths to try. With none, lines have names alone. */
const WIDTHS = [150, 110, 80, 50, 0];
/** A line for every area comes before any detail, if it takes no more than this share of the budget. */
const AREAS_SHARE = 0.6;
const HOME_SHARE = 0.75;
/** Shorter lines are tried only while more than this share of the files lie in areas that could not be opened. */
const CLOSED_SHARE = 0.15;
const MAX_MISSES = 20;
const MAX_ROWS = 6;
const MAX_DESCRIBED = 500;
/** A file with no doc is worth a line from this many lines up. */
const LONG_FILE = 300;

export interface MapTextOptions {
  /** In tokens. */
  budget?: number;
  /** The depth that was asked for. Then only a budget that was asked for too shortens the text. */
  depth?: number;
  /** The result is one feature, not the whole map. */
  feature?: string;
}

function withDescendants(part: Part): Part[] {
  return [part, ...part.parts.flatMap(withDescendants)];
}

const explains = (parts: Part[]): boolean => parts.some(({ node }) => node.purpose);
const canOpen = ({ node, parts }: Part): boolean => (parts.length > 0 && node.files > FEW_FILES) || explains(parts);

/**
 * Opens one part after another while the text fits, the largest first. A top part comes before an inner one of its size,
 * and one whose parts have purposes before one whose parts have only names.
 */
function openWhileFitting(tops: Part[], layout: Layout, fits: () => boolean): void {
  const waiting = new Set(tops.filter(canOpen));
  const sizes = new Map<Part, number>();
  const sizeOf = (part: Part): number =>
    ensure(sizes, part, () => {
      const plain = leavesOf(part).filter(({ defines }) => defines?.length === 0);
      return part.node.files - (1 - PLAIN_FILE) * plain.length;
    });
  const worth = (part: Part): number => sizeOf(part) * (tops.includes(part) ? 3 : 1) * (explains(part.parts) ? 10 : 1);
  for (let misses = 0; misses < MAX_MISSES; ) {
    const part = best(waiting, worth);
    if (!part) return;
    waiting.delete(part);
    layout.open.add(part);
    if (fits()) for (const inner of part.parts.filter(canOpen)) waiting.add(inner);
    else misses += Number(layout.open.delete(part));
  }
}

/** The deepest folder that holds most of the product, or "". */
function homeOf(areas: MapNode[]): string {
  const product = areas.filter(({ name }) => !isApart(name));
  const sizes = new Map<string, number>();
  for (const { folders, files } of product) {
    for (const path of folders) for (const folder of lineage(path)) addTo(sizes, folder, files / folders.length);
  }
  const least = HOME_SHARE * total(product, ({ files }) => files);
  const isShared = (folder: string): boolean =>
    product.filter(({ folders }) => folders.some((path) => isInside(path, folder))).length > 2;
  const homes = [...sizes].flatMap(([folder, size]) =>
    size >= least && folder !== "." && isShared(folder) ? folder : [],
  );
  return best(homes, ({ length }) => length) ?? "";
}

/** Spends what room is left: on the names of more files, and then on a line for each of the longest. */
function withFiles(tops: Part[], layout: Layout, fits: (layout: Layout) => boolean): Layout {
  const rows = mostThat((count) => fits({ ...layout, rows: count }), MAX_ROWS);
  const lengthOf = ({ lines }: MapNode): number => lines?.[1] ?? 0;
  const files = tops
    .flatMap(leavesOf)
    .filter((file) => file.purpose || (lengthOf(file) >= LONG_FILE && (file.defines?.length ?? 0) > 1))
    .sort((a, b) => lengthOf(b) - lengthOf(a));
  const describing = (count: number): Layout => ({ ...layout, rows, described: new Set(files.slice(0, count)) });
  return describing(mostThat((count) => fits(describing(count)), Math.min(files.length, MAX_DESCRIBED)));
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
  const home = options.feature ? "" : homeOf(areas);
  const count = `${counted(files, "file")} in ${counted(areas.length, "area")}${home && `, mostly under ${home}/`}`;
  const page = (layout: Layout): string => {
    const heading = layout.width === 0 ? [count] : [...(purpose ? [purpose] : []), count + arrows];
    const shown = [...tops, ...[...layout.open].flatMap(({ parts }) => parts)];
    const closed = shown.find((part) => !layout.open.has(part) && part.node.files > 1)?.node;
    const example = closed && JSON.stringify(featurePathOf(closed.id));
    const hint = `Open a part with \`rpgraph map ${example}\`, or show more with --depth or --budget.`;
    const body = linesOf(tops, undefined, "", { ...layout, home });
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
  const openable = options.feature ? tops.flatMap(({ parts }) => parts) : main;
  const layouts: Layout[] = [];
  for (const width of WIDTHS) {
    const layout: Layout = { width, open: first(), full: false };
    if (!fits(layout)) continue;
    layout.everyArea = tokensOf(page({ ...layout, everyArea: true })) <= AREAS_SHARE * budget;
    openWhileFitting(openable, layout, () => fits(layout));
    layout.everyArea ||= fits({ ...layout, everyArea: true });
    layouts.push(layout);
    const closed = openable.filter((part) => canOpen(part) && !layout.open.has(part));
    if (total(closed, ({ node }) => node.files) <= CLOSED_SHARE * total(openable, ({ node }) => node.files)) break;
  }
  // Shorter lines are worth it if they make room for the parts of large areas.
  const shownBy = ({ open, width }: Layout): number =>
    width && (1 + total(openable, (part) => (open.has(part) ? part.node.files : 0))) * Math.sqrt(width);
  const chosen = best(layouts, shownBy);
  if (chosen) return page(chosen.width > 0 ? withFiles(main, chosen, fits) : chosen);
  const lines = linesOf(tops, undefined, "", { width: 0, open: first(), full: false });
  const note = (shown: number): string => `${shown} of ${lines.length} lines shown; raise --budget for more.`;
  const shown = fitting(lines, budget - tokensOf(note(lines.length)));
  return [...shown, note(shown.length)].join("\n");
}
