// The ledger's parts: its index, the notes' texts and places, then the layouts, the habits and the exceptions to them.
//
//   index       JSON: each file's path, language, habits (three bits each), CRLF flag and documented names. It names no
//               other definition, so asking a pack for one is an unknown ID
//   links       not a section: 8 bytes for each file, from an HMAC of its path and stream under the `link` key
//   texts       each distinct text once, between NULs, at zstd level 3
//   places      eight columns: notes in each file, types, texts, line deltas, heights, token deltas, widths, and each
//               doc's note
//   layouts     JSON: each distinct layout, which is the blanks and optional marks before a token and how its quotes are
//               written. Indents are relative
//   habits      for each language and kind of construct (see `constructs.ts`), its usual layout
//   exceptions  two sections: the `format_hint` entries, as token deltas and layouts, for tokens that break the habit
import { hash } from "node:crypto";
import { z } from "zod";
import { ByteWriter } from "../../graph/bytes.ts";
import { at, ensure } from "../../graph/collections.ts";
import { addTo, best } from "../../hierarchy/profile.ts";
import { type Doc, NOTE_TYPES, type Note } from "./notes.ts";
import { malformed, Reader, readJson, readSection, textOf, writeSection } from "./sections.ts";

const TEXT_LEVEL = 3;
const LEVEL = 15;
export const LINK_BYTES = 8;

/** What `notes` can tell of a file. */
export interface FileNotes {
  path: string;
  language: string;
  habits: number;
  notes: Note[];
  docs: Map<string, Doc>;
}

export interface LedgerFile extends FileNotes {
  /** The keyed hash of its code. */
  link: Buffer;
  crlf: boolean;
}

/** Each token's kind of construct and its layout, as an index into the pack's layouts. */
export interface Layouts {
  constructs: Uint32Array;
  layouts: Uint32Array;
}

/** Numbers each distinct layout. The first two are what a construct without a habit has. */
export class LayoutTable {
  readonly numbers = new Map([
    ["", 0],
    [" ", 1],
  ]);

  numberOf(layout: string): number {
    return ensure(this.numbers, layout, () => this.numbers.size);
  }
}

const INDEX = z.array(z.tuple([z.string(), z.string(), z.int().nonnegative(), z.boolean(), z.array(z.string())]));

function writeNotes(files: LedgerFile[]): { texts: string; places: Uint8Array } {
  const texts: string[] = [];
  const numbers = new Map<string, number>();
  // Each column compresses better than the rows would.
  const [counts, types, blobs, lines, heights, firsts, widths, docs] = columns(8) as Columns<ByteWriter>;
  /** 0 for the next new text, or else how far back it is. */
  const writeText = (text: string): void => {
    const digest = hash("sha256", text);
    blobs.number(texts.length - (numbers.get(digest) ?? texts.length));
    ensure(numbers, digest, () => texts.push(text) - 1);
  };
  for (const file of files) {
    counts.number(file.notes.length);
    let [line, token, last] = [0, 0, 0];
    for (const note of file.notes) {
      types.number(NOTE_TYPES.indexOf(note.type));
      writeText(note.written.replaceAll("\0", "\ufffd"));
      lines.number(note.lines[0] - line);
      heights.number(note.lines[1] - note.lines[0]);
      firsts.number(note.tokens[0] - token);
      widths.number(note.tokens[1] - note.tokens[0]);
      [line, token] = [note.lines[1], note.tokens[0]];
    }
    for (const doc of file.docs.values()) {
      docs.number(typeof doc === "string" ? 0 : 1 + (doc < last ? 2 * (last - doc) - 1 : 2 * (doc - last)));
      if (typeof doc === "string") writeText(doc.replaceAll("\0", "\ufffd"));
      else last = doc;
    }
  }
  const places = new ByteWriter();
  for (const column of [counts, types, blobs, lines, heights, firsts, widths, docs]) {
    places.number(column.length);
    places.copy(column.finish(), 0, column.length);
  }
  return { texts: texts.join("\0"), places: places.finish() };
}

type Columns<T> = [T, T, T, T, T, T, T, T];
const columns = (count: number): ByteWriter[] => Array.from({ length: count }, () => new ByteWriter());

/** For each construct, its most frequent layout, where saying so is shorter than the exceptions would be. */
function findHabits(files: Layouts[]): Map<number, number> {
  const counts = new Map<number, Map<number, number>>();
  for (const { constructs, layouts } of files) {
    for (const [index, construct] of constructs.entries()) {
      addTo(ensure(counts, construct, newCounts), at(layouts, index), 1);
    }
  }
  const habits = new Map<number, number>();
  for (const [construct, uses] of [...counts].sort((a, b) => a[0] - b[0])) {
    const [layout = 0, times = 0] = best(uses, ([, count]) => count) ?? [];
    if (times > (uses.get(construct & 1) ?? 0) + 1) habits.set(construct, layout);
  }
  return habits;
}

const newCounts = (): Map<number, number> => new Map();

function writeLayouts(files: (LedgerFile & Layouts)[], table: LayoutTable): Uint8Array[] {
  const [habitBytes, steps, chosen] = columns(3) as Columns<ByteWriter>;
  const byLanguage = new Map<string, Map<number, number>>();
  for (const { language, constructs, layouts } of files) {
    const habits = ensure(byLanguage, language, () => {
      const found = findHabits(files.filter((file) => file.language === language));
      habitBytes.number(found.size);
      [...found.keys()].forEach((construct, index, all) => void habitBytes.number(construct - (all[index - 1] ?? 0)));
      for (const layout of found.values()) habitBytes.number(layout);
      return found;
    });
    let last = -1;
    for (const [index, construct] of constructs.entries()) {
      if (layouts[index] === (habits.get(construct) ?? construct & 1)) continue;
      steps.number(index - last);
      chosen.number(at(layouts, index));
      last = index;
    }
    steps.number(0);
  }
  const parts = [JSON.stringify([...table.numbers.keys()]), habitBytes.finish(), steps.finish(), chosen.finish()];
  return parts.map((part) => writeSection(part, LEVEL));
}

/** `textBytes` is what the texts of the notes take. */
export function writeLedger(files: (LedgerFile & Layouts)[], table: LayoutTable): { bytes: Buffer; textBytes: number } {
  const index = files.map(({ path, language, habits, crlf, docs }) => [path, language, habits, crlf, [...docs.keys()]]);
  const { texts, places } = writeNotes(files);
  const textSection = writeSection(texts, TEXT_LEVEL);
  const bytes = Buffer.concat([
    writeSection(JSON.stringify(index), LEVEL),
    ...files.map((file) => file.link),
    textSection,
    writeSection(places, LEVEL),
    ...writeLayouts(files, table),
  ]);
  return { bytes, textBytes: textSection.length };
}

/** Reads the first part of a ledger. */
export function readNotes(reader: Reader): LedgerFile[] {
  const index = readJson(reader, INDEX);
  const links = new Reader(reader.take(LINK_BYTES * index.length));
  const texts = textOf(readSection(reader)).split("\0");
  const places = new Reader(readSection(reader));
  const parts = Array.from({ length: 8 }, () => new Reader(places.take(places.number())));
  const [counts, types, blobs, lines, heights, firsts, widths, docs] = parts as Columns<Reader>;
  let seen = 0;
  const readText = (): string => {
    const back = blobs.number();
    const text = texts[back === 0 ? seen++ : seen - back];
    if (text === undefined) throw malformed("a note has no text");
    return text;
  };
  return index.map(([path, language, habits, crlf, ids]) => {
    const notes: Note[] = [];
    let [line, token, last] = [0, 0, 0];
    for (let left = counts.number(); left > 0; left--) {
      const first = line + lines.number();
      line = first + heights.number();
      token += firsts.number();
      const tokens: Note["tokens"] = [token, token + widths.number()];
      notes.push({ type: types.pick(NOTE_TYPES), written: readText(), lines: [first, line], tokens });
    }
    const readDoc = (): Doc => {
      const step = docs.number() - 1;
      if (step < 0) return readText();
      last += step % 2 ? -(step + 1) / 2 : step / 2;
      if (!notes[last]) throw malformed("a definition's docs are missing");
      return last;
    };
    const documented = new Map(ids.map((id) => [id, readDoc()]));
    return { path, language, habits, crlf, link: links.take(LINK_BYTES), notes, docs: documented };
  });
}

/** Reads the rest. For each file, it gives a function that answers with the layout of each token in turn. */
export function readLayouts(reader: Reader, files: LedgerFile[]): ((construct: number) => string)[] {
  const table = readJson(reader, z.array(z.string()));
  const [habitBytes, steps, chosen] = [0, 1, 2].map(() => new Reader(readSection(reader))) as Columns<Reader>;
  const byLanguage = new Map<string, Map<number, string>>();
  return files.map(({ language }) => {
    const habits = ensure(byLanguage, language, () => {
      let construct = 0;
      const constructs = habitBytes.list(() => {
        construct += habitBytes.number();
        return construct;
      });
      return new Map(constructs.map((each) => [each, habitBytes.pick(table)]));
    });
    const places: number[] = [];
    const layouts: string[] = [];
    for (let step = steps.number(); step > 0; step = steps.number()) {
      places.push((places.at(-1) ?? -1) + step);
      layouts.push(chosen.pick(table));
    }
    let [index, next] = [0, 0];
    return (construct) =>
      (places[next] === index++ ? layouts[next++] : habits.get(construct)) ?? (construct & 1 ? " " : "");
  });
}
