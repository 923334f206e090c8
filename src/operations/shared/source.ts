// Gives the best hits of a search or a ranking their code and their callers, so that the answer needs no `fetch`.
import type { GraphNode, Lines } from "../../graph/types.ts";
import type { Context } from "../../indexer/query-context.ts";
import type { StoredNode } from "../../store/nodes.ts";
import { type Term, textTerms } from "../../words/terms.ts";
import { readText } from "../../workspace/read.ts";
import { dependentsOf, possibleUsesOf } from "./neighbors.ts";

export interface Caller {
  id: string;
  /** Where it first uses the node. */
  line?: number;
  test?: true;
  /** It uses the node's name, on something whose type is not known. */
  possible?: true;
}

export interface WithSource extends GraphNode {
  /** The node's lines as they are in the file. Of a long node, only those that matter to the query. */
  source?: string;
  /** The ranges of lines that `source` holds, in order. */
  sourceLines?: Lines[];
  /** What calls or uses it directly, production code first. */
  callers?: Caller[];
}

/** What makes a line matter. */
export interface Focus {
  /** 0 for a term that the query does not have. */
  worth(term: Term): number;
  /** The lines of a node that the query points at. */
  lines?(node: GraphNode): number[];
}

/** Where nothing has weighed a text's words. */
export function focusOn(text: string): Focus {
  const terms = new Set(textTerms(text));
  return { worth: (term) => Number(terms.has(term)) };
}

/** The most lines for the first hit, the second and the third. */
const LINES_GIVEN = [30, 16, 12];
const OPENING_LINES = 3;
/** Where few lines of a long node matter, its opening makes them up to this many. */
const LEAST_LINES = 12;
const [BEFORE, AFTER] = [2, 3];
/** A term that a chosen line already shows counts for this much in the next. */
const REPEAT_WORTH = 0.3;

/** The indexes of at most `room` lines: the opening, the cited lines, and then those that hold most of the query. */
function chooseLines(lines: string[], room: number, cited: number[], focus: Focus): number[] {
  if (lines.length <= room) return [...lines.keys()];
  const chosen = new Set([...lines.keys()].slice(0, Math.min(OPENING_LINES, Math.ceil(room / 5))));
  const take = (middle: number): void => {
    const around = Array.from({ length: BEFORE + AFTER + 1 }, (_, step) => middle - BEFORE + step);
    for (const index of [middle, ...around]) if (lines[index] !== undefined && chosen.size < room) chosen.add(index);
  };
  cited.forEach(take);
  const terms = lines.map((line) => [...new Set(textTerms(line))].filter((term) => focus.worth(term) > 0));
  const holders = [...lines.keys()].filter((index) => terms[index]?.length);
  while (chosen.size < room) {
    const shown = new Set([...chosen].flatMap((index) => terms[index] ?? []));
    const gain = (index: number): number =>
      (terms[index] ?? []).reduce((sum, term) => sum + focus.worth(term) * (shown.has(term) ? REPEAT_WORTH : 1), 0);
    // Lines that only repeat what is shown are worth no more than the least.
    const isNews = (index: number): boolean => terms[index]?.some((term) => !shown.has(term)) ?? false;
    const open = holders.filter((index) => !chosen.has(index) && (chosen.size < LEAST_LINES || isNews(index)));
    if (open.length === 0) break;
    take(open.reduce((best, index) => (gain(index) > gain(best) ? index : best)));
  }
  for (let index = 0; chosen.size < Math.min(room, LEAST_LINES); index++) chosen.add(index);
  return [...chosen].sort((a, b) => a - b);
}

function rangesOf(numbers: number[]): Lines[] {
  const ranges: Lines[] = [];
  for (const number of numbers) {
    const last = ranges.at(-1);
    if (last?.[1] === number - 1) last[1] = number;
    else ranges.push([number, number]);
  }
  return ranges;
}

function callersOf({ store }: Context, node: StoredNode): Caller[] {
  const callers = new Map<string, Caller>();
  const note = (user: StoredNode | undefined, line: number | undefined, possible: boolean): void => {
    if (!user || user.id === node.id || callers.has(user.id)) return;
    const marks = { ...(user.role === "test" && { test: true as const }), ...(possible && { possible }) };
    callers.set(user.id, { id: user.id, ...(line !== undefined && { line }), ...marks });
  };
  for (const { node: user, edge } of dependentsOf(store, node)) {
    if (edge.kind === "invokes" || edge.kind === "references") note(user, edge.sites?.[0], false);
  }
  for (const { from, sites } of possibleUsesOf(store, node)) note(store.nodes.get(from), sites[0], true);
  return [...callers.values()];
}

/** Fills in the first few of these hits. `rooms` has the most lines for each. One that overlaps an earlier one is passed over. */
export function addSource(context: Context, hits: WithSource[], focus: Focus, rooms: number[] = LINES_GIVEN): void {
  const given: StoredNode[] = [];
  for (const hit of hits) {
    const room = rooms[given.length];
    if (room === undefined) return;
    const node = context.store.nodes.get(hit.id);
    if (!node || !context.store.files.get(node.path)) continue;
    const [first, last] = node.lines;
    if (given.some(({ path, lines }) => path === node.path && lines[0] <= last && lines[1] >= first)) continue;
    given.push(node);
    const lines = (readText(context.root, node.path) ?? "").split(/\r?\n/, last).slice(first - 1);
    const cited = (focus.lines?.(hit) ?? []).filter((line) => line >= first && line <= last);
    const chosen = chooseLines(lines, room, [...new Set(cited.map((line) => line - first))], focus);
    hit.source = chosen.map((index) => lines[index]).join("\n");
    hit.sourceLines = rangesOf(chosen.map((index) => first + index));
    hit.callers = callersOf(context, node);
  }
}
