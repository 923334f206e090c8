// Turns text into search terms, which are hashed stems, and packs a file's terms for the index.
import { ByteWriter } from "../graph/bytes.ts";
import { at } from "../graph/collections.ts";
import { DEFINITION_KINDS } from "../graph/types.ts";
import type { Outline, Span } from "../syntax/outline.ts";
import { wordSet } from "./lexicon.ts";
import { splitWords, stem } from "./words.ts";

/** A stem's hash, 31 bits wide. */
export type Term = number;

/**
 * A file's search terms. Document 0 is the text outside every definition, and document i + 1 the text of entry i
 * outside its children. All numbers are variable-length, and a block begins with its length in bytes:
 * a block with each document's kind, parent + 1, line count and term count; then for each term its hash and a block of
 * (step from the previous document, counts) pairs.
 */
export type FileTerms = Uint8Array;

export const DOCUMENT_KINDS = ["file", ...DEFINITION_KINDS] as const;

/** A term's counts in one document share a number: one bit each for name and features, two for docs, the rest text. */
export const IN_NAME = 1;
export const IN_FEATURES = 2;
export const IN_DOC = 4;
export const DOC_BITS = 12;
export const IN_TEXT = 16;

const STOP_WORDS = wordSet(`
  the an and or of to in on at by is are was were be been it its this that these those as if else for with from
  self def return we you he she they my our your me us but so do does did has have had will would should could can
  there here what which who how why where when than then also just very into about
`);
const MAX_WORD = 64;
const SEEN_SLOTS = 2 ** 16;
const SLOT_SIZE = 16;
const SLOT_HEAD = 3;

export function termOfStem(word: string): Term {
  let value = 0x811c9dc5;
  for (let index = 0; index < word.length; index++) value = Math.imul(value ^ word.charCodeAt(index), 0x01000193);
  return (value ^ (value >>> 15)) & 0x7fffffff;
}

/** The term of one lower-case word. */
export function termOf(word: string): Term {
  return termOfStem(stem(word));
}

export function isSearchable(word: string): boolean {
  // A query may well say "where" or "return" and mean the code's; a compound such as `WhereNode` still finds those.
  return word.length > 1 && !STOP_WORDS.has(word) && !/^\d(\d?$|.{5})/.test(word);
}

/** The terms of an identifier's words, and of the words joined, so that `QuerySet` and `queryset` meet. */
function identifierTerms(identifier: string): Term[] {
  const words = splitWords(identifier);
  return (words.length > 1 ? [...words, words.join("")] : words).filter(isSearchable).map(termOf);
}

/**
 * The terms of identifiers that were seen lately. A slot holds two hashes of one, its number of terms, and those terms,
 * so that it is found with one read of memory and without being cut out of its text.
 */
const seen = new Int32Array(SEEN_SLOTS * SLOT_SIZE);

function addTerms(text: string, start: number, end: number, key: number, check: number, into: Term[]): void {
  const slot = ((key ^ (key >>> 16)) & (SEEN_SLOTS - 1)) * SLOT_SIZE;
  if (seen[slot] === key && seen[slot + 1] === check) {
    const last = slot + SLOT_HEAD + (seen[slot + 2] as number);
    for (let each = slot + SLOT_HEAD; each < last; each++) into.push(seen[each] as Term);
    return;
  }
  // A slice would keep the whole text alive, as a key of the stemmer's cache.
  const terms = identifierTerms(text.slice(start, end).split("").join(""));
  if (SLOT_HEAD + terms.length <= SLOT_SIZE) seen.set([key, check, terms.length, ...terms], slot);
  for (const term of terms) into.push(term);
}

const IS_IDENTIFIER_PART = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));

function scan(text: string, start: number, end: number, into: Term[]): void {
  let from = start;
  let key = 0;
  let check = 1;
  for (let index = start; index <= end; index++) {
    const code = index < end ? text.charCodeAt(index) : 0;
    if (code > 127 || IS_IDENTIFIER_PART[code] === 1) {
      key = Math.imul(key ^ code, 0x01000193);
      check = Math.imul((check ^ (check >>> 15)) + code, 0x2c1b3c6d);
      continue;
    }
    if (index - from > 1 && index - from <= MAX_WORD) addTerms(text, from, index, key, check, into);
    from = index + 1;
    key = 0;
    check = 1;
  }
}

/** The terms of any text, in order and with repeats. */
export function textTerms(text: string): Term[] {
  const terms: Term[] = [];
  scan(text, 0, text.length, terms);
  return terms;
}

/** The stretches of text that belong to each document. */
function ownSpans(length: number, { entries }: Pick<Outline, "entries">): Span[][] {
  const spans: Span[][] = [[], ...entries.map(() => [])];
  const open: { document: number; end: number }[] = [{ document: 0, end: length }];
  let position = 0;
  const advance = (to: number): void => {
    for (let top = open.at(-1); top; top = open.at(-1)) {
      const end = Math.min(top.end, to);
      if (end > position) at(spans, top.document).push([position, end]);
      position = Math.max(position, end);
      if (top.end > to) return;
      open.pop();
    }
  };
  const ordered = entries.map(({ span }, index) => ({ span, document: index + 1 }));
  for (const { span, document } of ordered.sort((a, b) => a.span[0] - b.span[0] || b.span[1] - a.span[1])) {
    advance(span[0]);
    open.push({ document, end: span[1] });
  }
  advance(length);
  return spans;
}

function addCount(counts: number, field: number): number {
  if (field === IN_TEXT) return counts + IN_TEXT;
  if (field === IN_DOC) return (counts & DOC_BITS) === DOC_BITS ? counts : counts + IN_DOC;
  return counts | field;
}

function encode(header: ByteWriter, lists: Map<Term, number[]>): FileTerms {
  const out = new ByteWriter();
  out.number(header.length);
  out.copy(header.finish(), 0, header.length);
  for (const [term, list] of lists) {
    let size = 0;
    for (let index = list.length - 1; index >= 0; index--) {
      if (index % 2 === 0) list[index] = at(list, index) - (index > 0 ? at(list, index - 2) : 0);
      size += Math.ceil((32 - Math.clz32(at(list, index) | 1)) / 7);
    }
    out.number(term);
    out.number(size);
    for (const value of list) out.number(value);
  }
  return out.finish();
}

/** The search terms of a file's content. `features` holds the phrases of each entry of the outline. */
export function documentTerms(
  text: string,
  outline: Pick<Outline, "doc" | "lineCount" | "entries">,
  features: string[][],
): FileTerms {
  const header = new ByteWriter();
  const lists = new Map<Term, number[]>();
  const count = (document: number, field: number, terms: Term[]): void => {
    for (const term of terms) {
      const list = lists.get(term);
      if (!list) lists.set(term, [document, field]);
      else if (list[list.length - 2] !== document) list.push(document, field);
      else list[list.length - 1] = addCount(list[list.length - 1] ?? 0, field);
    }
  };
  for (const [document, spans] of ownSpans(text.length, outline).entries()) {
    const entry = document > 0 ? outline.entries[document - 1] : undefined;
    const terms: Term[] = [];
    for (const [start, end] of spans) scan(text, start, end, terms);
    count(document, IN_TEXT, terms);
    header.number(entry ? DOCUMENT_KINDS.indexOf(entry.kind) : 0);
    header.number(entry ? entry.parent + 1 : 0);
    header.number(entry ? entry.lines[1] - entry.lines[0] + 1 : outline.lineCount);
    header.number(terms.length);
    count(document, IN_DOC, textTerms((entry ?? outline).doc));
    if (entry) {
      count(document, IN_NAME, textTerms(entry.name));
      count(document, IN_FEATURES, textTerms(features[document - 1]?.join(" ") ?? ""));
    }
  }
  return encode(header, lists);
}
