// The map in a budget of tokens. Half of the room goes to opening the largest parts, and the rest to naming the files
// that matter most, wherever they lie.
import { ensure, groupBy } from "../../graph/collections.ts";
import { featurePathOf } from "../../graph/ids.ts";
import { isApart } from "../../hierarchy/places.ts";
import { best, total } from "../../hierarchy/profile.ts";
import { counted, DEFAULT_BUDGET, fitting, tokensOf } from "../shared/format.ts";
import { PLAIN_FILE, weightOf } from "./definitions.ts";
import { FEW_FILES, isMark, type Layout, linesOf } from "./lines.ts";
import type { MapNode, MapResult } from "./map.ts";
import { leavesOf, type Part, partOf } from "./outline.ts";
import { homeOf } from "./where.ts";

/** Full lines for the areas, and a line for each small one, come first if they take no more than this share. */
const AREAS_SHARE = 0.6;
const OPENING_SHARE = 0.45;
/** A line for a minor file would put it before the central ones, which have only their names. */
const CENTRAL_SHARE = 0.35;
const MAX_MISSES = 20;
/** A file with no doc is worth a line from this many lines up. */
const LONG_FILE = 500;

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
  const closed = (part: Part): Part[] => (layout.open.has(part) ? part.parts.flatMap(closed) : [part]);
  const waiting = new Set(tops.flatMap(closed).filter(canOpen));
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

/** The longest run of the first files that passes. */
function mostOf(files: MapNode[], passes: (some: Set<MapNode>) => boolean): Set<MapNode> {
  if (passes(new Set(files))) return new Set(files);
  let [low, high] = [0, files.length];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (passes(new Set(files.slice(0, middle)))) low = middle;
    else high = middle;
  }
  return new Set(files.slice(0, low));
}

/** The extension of most of the files, or "". */
function extensionOf(files: MapNode[]): string {
  const all = groupBy(files, ({ name }) => /\.\w+$/.exec(name)?.[0] ?? "");
  return [...all].find(([, some]) => some.length > files.length / 2)?.[0] ?? "";
}

const isWorthALine = ({ purpose, origin, lines, defines = [] }: MapNode): boolean =>
  Boolean(purpose) || origin === "model" || ((lines?.[1] ?? 0) >= LONG_FILE && defines.length > 1);

/** Opens parts, names files and describes them, until the text is `budget` long. `files` has the weightiest first. */
function fill(layout: Layout, parts: Part[], files: MapNode[], budget: number, cost: (layout: Layout) => number): void {
  const start = cost(layout);
  openWhileFitting(parts, layout, () => cost(layout) <= start + OPENING_SHARE * (budget - start));
  // No name costs less than a token.
  layout.named = mostOf(files.slice(0, budget), (named) => cost({ ...layout, named }) <= budget);
  if (layout.named.size < files.length) return;
  layout.everyArea ||= cost({ ...layout, everyArea: true }) <= budget;
  openWhileFitting(parts, layout, () => cost(layout) <= budget);
  const central = files.slice(0, Math.max(FEW_FILES, CENTRAL_SHARE * files.length));
  layout.described = mostOf(central.filter(isWorthALine), (described) => cost({ ...layout, described }) <= budget);
}

/** Code that is set apart stays closed unless it is asked for. */
export function mapText({ areas, files, purpose }: MapResult, options: MapTextOptions = {}): string {
  if (areas.length === 0)
    return "No source files were found, so the map is empty. `rpgraph status` lists what was skipped.";
  const budget = options.budget ?? (options.depth === undefined ? DEFAULT_BUDGET : Infinity);
  const tops = areas.map(partOf);
  const isAsked = options.feature || options.depth !== undefined || areas.every(({ name }) => isApart(name));
  const main = isAsked ? tops : tops.filter(({ node }) => !isApart(node.name));
  const leaves = main.flatMap(leavesOf).filter((file) => !isMark(file));
  const home = options.feature ? "" : homeOf(areas);
  const page = (layout: Layout): string => {
    const { detail, extension, open } = layout;
    const body = linesOf(tops, undefined, "", layout);
    const count = `${counted(files, "file")} in ${counted(areas.length, "area")}${home && `, mostly under ${home}/`}`;
    const notes = [
      ...(options.feature ? [] : [count]),
      ...(extension && detail !== "bare" ? [`${extension} is left off file names`] : []),
      ...(!options.feature && body.some((line) => line.includes("  → ")) ? ["→ leads to what an area uses most"] : []),
    ];
    const heading = [detail === "bare" ? "" : (purpose ?? ""), notes.join("; ")].filter(Boolean);
    const shown = [...tops, ...[...open].flatMap(({ parts }) => parts)];
    const closed = shown.find((part) => !open.has(part) && part.node.files > 1)?.node;
    const example = closed && JSON.stringify(featurePathOf(closed.id));
    const hint = example && `Open a part with \`rpgraph map ${example}\`, or show more with --depth or --budget.`;
    return [heading.join("\n"), body.join("\n"), hint].filter(Boolean).join("\n\n");
  };
  const cost = (layout: Layout): number => tokensOf(page(layout));
  // One feature without its parts would say nothing.
  const closedIn = (detail: Layout["detail"]): Layout => {
    const open = new Set(options.feature ? tops : []);
    return { detail, open, home, extension: extensionOf(leaves), named: new Set(), described: new Set() };
  };

  if (total(main, ({ node }) => node.files) <= budget) {
    const isLoneFile = ({ node, own }: Part): boolean => !isAsked && node.files === 1 && own.length === 1;
    const all = main.flatMap(withDescendants).filter((part) => part.own.length + part.parts.length > 0);
    const [open, named] = [new Set(all.filter((part) => !isLoneFile(part))), new Set(leaves)];
    const whole: Layout = { detail: "all", open, full: true, home, extension: "", named, described: named };
    if (cost(whole) <= budget) return page(whole);
  }
  const layout = closedIn(cost(closedIn("all")) <= AREAS_SHARE * budget ? "all" : "terse");
  if (cost(layout) <= budget) {
    layout.everyArea = cost({ ...layout, everyArea: true }) <= AREAS_SHARE * budget;
    const ranked = leaves.sort((a, b) => weightOf(b) - weightOf(a));
    fill(layout, options.feature ? tops.flatMap(({ parts }) => parts) : main, ranked, budget, cost);
    return page(layout);
  }
  const bare = closedIn("bare");
  if (cost(bare) <= budget) return page(bare);
  const lines = linesOf(tops, undefined, "", bare);
  const note = (shown: number): string => `${shown} of ${lines.length} lines shown; raise --budget for more.`;
  const shown = fitting(lines, budget - tokensOf(note(lines.length)));
  return [...shown, note(shown.length)].join("\n");
}
