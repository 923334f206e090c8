// biome-ignore-all lint/suspicious/noControlCharactersInRegex: the format uses control characters as separators
// A layout is what stands before a token in the source, then a NUL and the token's spelling if that is not canonical.
// Indents are relative to the line before, and notes are placeholders, so that the same few layouts recur.
import { Walk } from "./constructs.ts";
import { malformed } from "./sections.ts";
import { respell, spellingOf } from "./spelling.ts";
import type { Stream } from "./stream.ts";

/** A note whose later lines are stored without the indent of its first, and one that is stored as written. */
const DEDENTED_NOTE = "\x01";
const WHOLE_NOTE = "\x02";
/** Takes one character off the indent. */
const OUTDENT = "\x03";
const LINE_OR_NOTE = /\n(\x03*)([ \t]*)(?![ \t\x03\r\n])|[\x01\x02]/g;
/** Anything else between tokens would be code, which must never reach the ledger. */
const LAYOUT_ONLY = /^[\s\x01,;()|\\]*$/;
const LATER_LINE = /\n(?=[^\n])/g;

export interface Located {
  /** Where each token of the stream lies in the text. */
  starts: Uint32Array;
  ends: Uint32Array;
  notes: { start: number; end: number }[];
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/**
 * Reports the layout of each token, and returns the texts to store for the notes. Undefined if something in the file
 * is neither token, note nor layout. With `crlf`, carriage returns are left out.
 */
export function splitLayout(
  text: string,
  crlf: boolean,
  stream: Stream,
  { starts, ends, notes }: Located,
  report: (construct: number, layout: string) => void,
): string[] | undefined {
  const cut = (from: number, to: number): string =>
    crlf ? text.slice(from, to).replaceAll("\r", "") : text.slice(from, to);
  const stored: string[] = [];
  let indent = "";
  const relative = (match: string, _: string, blank: string | undefined): string => {
    if (blank !== undefined) {
      const shared = sharedLength(indent, blank);
      const change = OUTDENT.repeat(indent.length - shared) + blank.slice(shared);
      indent = blank;
      return `\n${change}`;
    }
    const { start = 0, end = 0 } = notes[stored.length] ?? {};
    const whole = cut(start, end);
    const dedented = whole.replaceAll(`\n${indent}`, "\n");
    const fits = dedented.replace(LATER_LINE, `\n${indent}`) === whole;
    stored.push(fits ? dedented : whole);
    return fits ? match : WHOLE_NOTE;
  };
  let cursor = 0;
  let broke = false;
  for (const walk = new Walk(stream); walk.next(indent, broke); ) {
    const start = starts[walk.index] ?? text.length;
    const end = ends[walk.index] ?? text.length;
    let gap = "";
    for (let index = stored.length, note = notes[index]; note && note.end <= start; note = notes[++index]) {
      gap += cut(cursor, note.start) + DEDENTED_NOTE;
      cursor = note.end;
    }
    gap += cut(cursor, start);
    broke = gap.includes("\n");
    if (gap !== "" && gap !== " ") {
      if (!LAYOUT_ONLY.test(gap)) return undefined;
      gap = gap.replace(LINE_OR_NOTE, relative);
    }
    const spelling = spellingOf(walk.token, cut(start, end));
    if (spelling === undefined) return undefined;
    report(walk.construct, spelling ? `${gap}\0${spelling}` : gap);
    cursor = end;
  }
  return stored;
}

/** The text that `splitLayout` took apart. It stops at `limit` characters, since a forged pack could ask for any number. */
export function joinLayout(
  stream: Stream,
  crlf: boolean,
  notes: string[],
  layoutOf: (construct: number) => string,
  limit: number,
): string {
  let text = "";
  let indent = "";
  let used = 0;
  let added = 0;
  const spend = (length: number): void => {
    added += length;
    if (added > limit || text.length > limit) throw malformed("a file is larger than it declares");
  };
  const absolute = (match: string, outdents: string | undefined, blank: string): string => {
    if (outdents !== undefined) {
      indent = indent.slice(0, Math.max(0, indent.length - outdents.length)) + blank;
      spend(indent.length);
      return `\n${indent}`;
    }
    const note = notes[used++] ?? "";
    spend(note.length);
    if (match === WHOLE_NOTE) return note;
    return note.replace(LATER_LINE, () => {
      spend(indent.length);
      return `\n${indent}`;
    });
  };
  let broke = false;
  for (const walk = new Walk(stream); walk.next(indent, broke); ) {
    const layout = layoutOf(walk.construct);
    const split = layout.indexOf("\0");
    const gap = split < 0 ? layout : layout.slice(0, split);
    broke = gap.includes("\n");
    text += gap === "" || gap === " " ? gap : gap.replace(LINE_OR_NOTE, absolute);
    text += split < 0 ? walk.token : respell(walk.token, layout.slice(split + 1));
    spend(0);
  }
  return crlf ? text.replaceAll("\n", "\r\n") : text;
}
