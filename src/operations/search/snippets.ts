// Finds the lines of a text that hold a literal.
import { escapeRegExp } from "../../graph/regexp.ts";
import { type Term, textTerms } from "../../words/terms.ts";

/** A line that holds the text that was searched for. */
export interface Snippet {
  line: number;
  text: string;
  /** What the line does with the name that matched. A line that was chosen for its words alone has none. */
  kind?: "definition" | "call" | "mention";
  /** Of a call, where several definitions have the name: the ID of the one that it is proved to run. */
  callee?: string;
}

/** A snippet before its kind is known. */
export interface LineMatch extends Snippet {
  /** The whole words that the line's matches lie in. */
  words: string[];
}

/** Something to look for in the text of files. */
export interface Pattern {
  /** The terms that a file must have. With none, every file is read. */
  required: Term[];
  linesIn(text: string): LineMatch[];
}

const MAX_SHOWN = 160;
const MAX_NAME = 200;
/** Bounds the work on one long line that matches everywhere. */
const MAX_WORDS = 20;
const IDENTIFIER = /[\w\u0080-\uffff]+/g;
const IDENTIFIER_PART = /[\w\u0080-\uffff]/;

export function wordsOf(text: string): string[] {
  return text.match(IDENTIFIER) ?? [];
}

/** The terms that a file must have to hold a literal. Its first and last word may be parts of longer ones. */
export function requiredTerms(literal: string): Term[] {
  return [...literal.matchAll(IDENTIFIER)]
    .filter(({ 0: word, index }) => index > 0 && index + word.length < literal.length)
    .flatMap(([word]) => textTerms(word.toLowerCase().replaceAll("_", "")))
    .slice(0, 8);
}

function excerpt(text: string, offset: number): string {
  const start = offset > 0 ? text.lastIndexOf("\n", offset - 1) + 1 : 0;
  const next = text.indexOf("\n", offset);
  const end = next < 0 ? text.length : next;
  const from = end - start > MAX_SHOWN ? Math.max(start, offset - MAX_SHOWN / 4) : start;
  const to = Math.min(end, from + MAX_SHOWN);
  return `${from > start ? "…" : ""}${text.slice(from, to).trim()}${to < end ? "…" : ""}`;
}

function wordsAround(text: string, start: number, end: number): string[] {
  const joins = (offset: number): boolean =>
    IDENTIFIER_PART.test(text[offset - 1] ?? "") && IDENTIFIER_PART.test(text[offset] ?? "");
  let [from, to] = [start, Math.min(end, start + MAX_NAME)];
  while (joins(from) && start - from < MAX_NAME) from--;
  while (joins(to) && to - start < 2 * MAX_NAME) to++;
  return wordsOf(text.slice(from, to));
}

/** The lines on which matches begin. `matches` are in order. */
export function linesOfMatches(text: string, matches: Iterable<{ index: number; 0: string }>): LineMatch[] {
  const lines: LineMatch[] = [];
  let line = 1;
  let lineEnd = text.indexOf("\n");
  for (const { index, 0: matched } of matches) {
    for (; lineEnd >= 0 && lineEnd < index; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    if (lines.at(-1)?.line !== line) lines.push({ line, text: excerpt(text, index), words: [] });
    const words = lines.at(-1)?.words ?? [];
    if (words.length < MAX_WORDS) words.push(...wordsAround(text, index, index + matched.length));
  }
  return lines;
}

const boundary = (end = ""): string => (/\w/.test(end) ? "\\b" : "");

/** A literal without capitals matches in any case. With `wholeWords` it cannot begin or end inside a word. */
export function literalPattern(literal: string, wholeWords: boolean): Pattern {
  const source = escapeRegExp(literal).replace(/\r?\n/g, "\\r?\\n");
  const expression = new RegExp(
    // A pattern that begins with plain text is sought far faster, so the first boundary is checked afterwards.
    wholeWords ? `${source}(?<=${boundary(literal.at(0))}${source})${boundary(literal.at(-1))}` : source,
    literal === literal.toLowerCase() ? "gi" : "g",
  );
  return {
    // Beyond ASCII, what parts words and what only differs in case is harder to know.
    required: /^[\t -~]*$/.test(literal) ? requiredTerms(wholeWords ? ` ${literal} ` : literal) : [],
    linesIn: (text) => linesOfMatches(text, text.matchAll(expression)),
  };
}
