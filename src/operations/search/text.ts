import { groupBy } from "../../graph/collections.ts";
import { splitId } from "../../graph/ids.ts";
import { clip, counted, DEFAULT_BUDGET, fitting, number, tellingFeatures, tokensOf } from "../shared/format.ts";
import { headingOf, sourceBlocks } from "../shared/source-text.ts";
import type { Occurrences } from "./finder.ts";
import type { SearchMatch, SearchResult } from "./search.ts";
import type { Snippet } from "./snippets.ts";

/** Of a passage that only has the question's words. */
const PASSAGE_LINES = 2;
/** Lines of data that open with this many of the same characters are rows of one table. */
const ALIKE = 40;
const LEAST_ROWS = 5;
/** The share of the budget that code may take from the list. */
const CODE_SHARE = 0.7;
const FOOTER_TOKENS = 30;
/** The share of the budget that names the files whose lines did not fit. */
const OVERFLOW_SHARE = 0.15;

const isExact = ({ snippets }: SearchMatch): boolean => snippets?.some(({ kind }) => kind) ?? false;

function occurrencesLine({ text, as, lines, files, definitions, calls }: Occurrences, narrowed: boolean): string {
  const what = as === "regex" ? `The pattern ${clip(text, 80)}` : JSON.stringify(clip(text, 80));
  if (lines === 0) return `${what} occurs nowhere${narrowed ? " in the part that was searched" : ""}.`;
  const counts = { definition: definitions, call: calls, mention: lines - definitions - calls };
  const kinds = Object.entries(counts).flatMap(([kind, count]) => (count > 0 ? counted(count, kind) : []));
  const whole = as === "words" && !/\s/.test(text) ? " as a whole word" : "";
  return `${what} is on ${counted(lines, "line")} of ${counted(files, "file")}${whole}: ${kinds.join(", ")}.`;
}

function header({ results, occurrences = [], unsearched, weak, narrowed }: SearchResult): string[] {
  const lines = occurrences
    .toSorted((a, b) => Number(a.lines > 0) - Number(b.lines > 0))
    .map((each) => occurrencesLine(each, narrowed ?? false));
  const given = results.flatMap(({ snippets = [] }) => snippets).filter(({ kind }) => kind).length;
  const occurring = occurrences.some((each) => each.lines > 0);
  const unread = Object.entries(unsearched ?? {}).map(([reason, count]) => `${reason} (${number(count)})`);
  if (unread.length > 0) lines.push(`Not searched: ${unread.join(", ")}.`);
  if (given === 0 && occurring) lines.push("For those lines, search in snippets mode. These match by meaning:");
  else if (weak) lines.push("This answer is weak: no match stands out. Try the code's own words, or a literal text.");
  else if (occurrences.length > 0 && !occurring && results.length > 0) lines.push("The closest by words:");
  return lines;
}

function snippetLine({ line, text, kind, callee }: Snippet, node: SearchMatch): string {
  // A method's class tells it from its namesakes, and a function needs its file.
  const name = callee && (/:.*[.#]/.test(callee) ? callee.slice(callee.indexOf(":") + 1) : callee);
  return `  ${line}${kind && kind !== "mention" && node.kind !== "resource" ? ` ${kind}` : ""}${name ? ` of ${name}` : ""}: ${text}`;
}

interface Row {
  text: string;
  node: SearchMatch;
  /** How many lines that hold the literal text the row stands for. */
  lines?: number;
}

type Run = [Snippet, ...Snippet[]];

/** Each line alone, but for many rows of data that follow one another. */
function runsOf(snippets: Snippet[], { kind }: SearchMatch): Run[] {
  const runs: Run[] = [];
  for (const snippet of snippets) {
    const run = runs.at(-1);
    const follows = kind === "resource" && run && run[0].line + run.length === snippet.line;
    if (follows && snippet.text.length > ALIKE && run[0].text.startsWith(snippet.text.slice(0, ALIKE)))
      run.push(snippet);
    else runs.push([snippet]);
  }
  return runs.flatMap((run) => (run.length >= LEAST_ROWS ? [run] : run.map((snippet): Run => [snippet])));
}

function rowsOf(node: SearchMatch, above: SearchMatch | undefined, code: string[] | undefined): Row[] {
  const { snippets = [], paths = [] } = node;
  const folders = paths.length > 0 ? ` (${clip(paths.join(", "), 80)})` : "";
  const features = node.relation
    ? `  ${node.relation}`
    : code || isExact(node)
      ? ""
      : `  ${clip(tellingFeatures(node), 120)}`;
  const inCode = new Set(code?.map((text) => Number.parseInt(text, 10)));
  const isLine = isExact(node);
  const lines = (isLine ? snippets : snippets.slice(0, PASSAGE_LINES))
    .filter(({ line }) => !inCode.has(line))
    .sort((a, b) => a.line - b.line);
  return [
    { text: `${headingOf(node, above)}${folders}${features}`.trimEnd(), node },
    ...(code ?? []).map((text) => ({ text, node })),
    ...runsOf(lines, node).map(([first, ...rest]) => {
      const more = rest.length > 0 ? ` (lines ${rest[0]?.line}-${rest.at(-1)?.line} start alike)` : "";
      return { text: snippetLine(first, node) + more, node, lines: isLine ? rest.length + 1 : 0 };
    }),
  ];
}

function linesIn(rows: Row[]): number {
  return rows.reduce((sum, { lines = 0 }) => sum + lines, 0);
}

/** Where the lines are that did not fit. */
function overflow(rows: Row[], budget: number): string {
  const files = [...groupBy(rows, ({ node }) => node.path)].map(([path, some]) => `${path} (${linesIn(some)})`);
  const shown = fitting(files, budget);
  const others = shown.length < files.length ? `, and ${counted(files.length - shown.length, "other file")}` : "";
  return `${counted(linesIn(rows), "more line")} in ${shown.join(", ")}${others}.`;
}

export function searchText(result: SearchResult, budget: number = DEFAULT_BUDGET): string {
  const { results, total } = result;
  const head = header(result);
  if (total === 0) return head.join("\n") || "Nothing matches. Try other words, or a wider path or scope.";
  const room = budget - tokensOf(head.join("\n")) - FOOTER_TOKENS;
  const listed = new Set(results.filter(isExact).map(({ id }) => id));
  const isListing = results.every(isExact);
  const rowsWith = (code: Map<SearchMatch, string[]>): Row[] =>
    results.flatMap((node, index) => {
      const above = results[index - 1];
      // A short ID is read against the file named last, which may be that of a caller.
      const namesOthers =
        above && code.has(above) && above.callers?.some(({ id, test }) => !test && splitId(id).path !== above.path);
      return rowsOf(node, namesOthers ? undefined : above, code.get(node));
    });
  const texts = (rows: Row[]): string[] => rows.map(({ text }) => text);
  // Every line comes before any code; a list of loose matches gives way to it.
  const spare = room - tokensOf(texts(rowsWith(new Map())).join("\n"));
  const rows = rowsWith(sourceBlocks(results, isListing ? spare : Math.max(spare, CODE_SHARE * room), listed));
  if (fitting(texts(rows), room).length === rows.length && results.length === total) {
    return [...head, ...texts(rows)].join("\n");
  }
  let count = fitting(texts(rows), room).length;
  if (count < rows.length && listed.size > 0) count = fitting(texts(rows), room * (1 - OVERFLOW_SHARE)).length;
  // A heading is of no use without its first line.
  if (count > 1 && rows[count]?.lines && rows[count - 2]?.node !== rows[count]?.node) count--;
  const shown = new Set(rows.slice(0, count).map(({ node }) => node)).size;
  const lost = rows.slice(count).filter(({ lines }) => lines);
  const told = lost.length > 0 ? overflow(lost, room * OVERFLOW_SHARE) : `${number(shown)} of ${number(total)} shown.`;
  const footer = `${told} Raise the ${count < rows.length ? "budget" : "limit"}, or narrow by path or scope.`;
  return [...head, ...texts(rows.slice(0, count)), footer].join("\n");
}
