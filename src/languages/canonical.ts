import { hash } from "node:crypto";
import { groupBy } from "../graph/collections.ts";
import type { OutlineEntry, Span } from "../syntax/outline.ts";
import { DEDENT, INDENT, MARK, type TokenBuffer } from "../syntax/tokens/buffer.ts";
import type { Scanner } from "../syntax/tokens/scanner.ts";
import { scanTokens, type TokenRules } from "../syntax/tokens/scanner.ts";
import type { SyntaxNode } from "../syntax/tree.ts";

/** Committed features are keyed by these hashes. A change to any golden value in the tests needs a new version. */
export const CANONICAL_VERSION = 1;

export interface CanonicalHashes {
  hash: string;
  topLevelHash: string;
  /** One for each entry. */
  entries: string[];
  /** The tokens that were hashed. They last until the next file is scanned. */
  scanned: Scanner;
}

/** The first token, and the one after the last. */
type Range = [first: number, end: number];

const NOTHING: Range = [0, 0];
const [OPENS, CLOSES] = [INDENT.charCodeAt(0), DEDENT.charCodeAt(0)];
/** Words that may lead into a definition from outside its span. */
const LEADS = new Set(["export", "default", "declare", "const", "let", "var", "type"]);

let scratch = new Uint16Array(1 << 16);

function digest(text: Uint16Array, length: number): string {
  return hash("sha256", new Uint8Array(text.buffer, 0, length * 2)).slice(0, 16);
}

/** The index of the first of `count` ascending values that is over `limit`. */
function firstOver(values: Uint32Array, count: number, limit: number): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((values[middle] as number) > limit) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The tokens that overlap a span of the source, without the marks at both ends. */
function rangeOf(tokens: TokenBuffer, [from, to]: Span): Range {
  let first = firstOver(tokens.ends, tokens.count, from);
  let end = firstOver(tokens.starts, tokens.count, to - 1);
  while (first < end && tokens.joints[first] === MARK) first++;
  while (first < end && tokens.joints[end - 1] === MARK) end--;
  return first < end ? [first, end] : NOTHING;
}

function hashWithout(tokens: TokenBuffer, [first, end]: Range, name: Range): string {
  if (first === end) return digest(scratch, 0);
  const from = tokens.heads[first] as number;
  const to = tokens.tails[end - 1] as number;
  const hasName = name[0] < name[1] && name[0] >= first && name[1] <= end;
  const cut = hasName ? (tokens.heads[name[0]] as number) : to;
  const resume = hasName ? (tokens.tails[name[1] - 1] as number) : to;
  scratch.set(tokens.text.subarray(from, to));
  scratch.copyWithin(cut - from, resume - from, to - from);
  return digest(scratch, to - from - (resume - cut));
}

function shortText(tokens: TokenBuffer, index: number): string {
  const head = tokens.heads[index] as number;
  const tail = tokens.tails[index] as number;
  let text = "";
  if (tail - head <= 7) for (let at = head; at < tail; at++) text += String.fromCharCode(tokens.text[at] as number);
  return text;
}

/** A definition with the keywords before it and the separator after it, which come and go with it. */
function widened(tokens: TokenBuffer, range: Range): Range {
  let [first, end] = range;
  if (first === end) return range;
  while (first > 0 && LEADS.has(shortText(tokens, first - 1))) first--;
  if (end < tokens.count && /^[;,]$/.test(shortText(tokens, end))) end++;
  else if (first > 0 && shortText(tokens, first - 1) === ",") first--;
  return [first, end];
}

/** Hashes the tokens that lie outside the holes, each after a code for its depth and for whether it begins a line. */
function hashOutside(tokens: TokenBuffer, [first, end]: Range, holes: Range[]): string {
  const { joints, heads, tails, text } = tokens;
  holes.sort((a, b) => a[0] - b[0]);
  let length = 0;
  let depth = 0;
  let startsLine = false;
  let hole = 0;
  let hiddenUntil = 0;
  for (let index = first; index < end; index++) {
    for (; hole < holes.length && (holes[hole] as Range)[0] <= index; hole++) {
      hiddenUntil = Math.max(hiddenUntil, (holes[hole] as Range)[1]);
    }
    if (joints[index] === MARK) {
      const mark = text[heads[index] as number];
      depth += mark === OPENS ? 1 : mark === CLOSES ? -1 : 0;
      startsLine ||= index >= hiddenUntil;
    } else if (index >= hiddenUntil) {
      if (length > 0) scratch[length++] = startsLine ? 0xe000 + depth : 0;
      for (let at = heads[index] as number; at < (tails[index] as number); at++) scratch[length++] = text[at] as number;
      startsLine = false;
    }
  }
  return digest(scratch, length);
}

/** Hashes a file and its definitions by their canonical tokens, and sets `ownHash` on classes. See docs/canonical.md. */
export function canonicalHashes(rules: TokenRules, root: SyntaxNode, entries: OutlineEntry[]): CanonicalHashes {
  const scanned = scanTokens(rules, root);
  const { tokens } = scanned;
  if (scratch.length < tokens.length + tokens.count) scratch = new Uint16Array(2 * (tokens.length + tokens.count));
  const located = entries.map((entry) => {
    const range = rangeOf(tokens, entry.span);
    const name = entry.nameSpan ? rangeOf(tokens, entry.nameSpan) : NOTHING;
    return { entry, range, name, hole: widened(tokens, range) };
  });
  const members = groupBy(located, ({ entry }) => entry.parent);
  for (const [index, { entry, range, name }] of located.entries()) {
    if (entry.kind !== "class") continue;
    entry.ownHash = hashOutside(tokens, range, [name, ...(members.get(index) ?? []).map(({ hole }) => hole)]);
  }
  const holes = located.map(({ hole }) => hole);
  return {
    hash: digest(tokens.text, tokens.length),
    topLevelHash: hashOutside(tokens, [0, tokens.count], holes),
    entries: located.map(({ range, name }) => hashWithout(tokens, range, name)),
    scanned,
  };
}
