// The three questions of `notes`, asked of a file's notes wherever they came from.
import { compare, groupBy } from "../../graph/collections.ts";
import type { Lines } from "../../graph/types.ts";
import { checkCount } from "../../indexer/query-context.ts";
import { commonHabits, type Habits } from "./habits.ts";
import type { FileNotes } from "./ledger.ts";
import { blobOf, type NoteType, noteText } from "./notes.ts";

export interface DocResult {
  id: string;
  /** The same for the same text. Null if there are no docs. */
  blob: string | null;
  /** Without comment marks or quotes. */
  text: string;
}

export interface LineNote {
  type: NoteType;
  blob: string;
  text: string;
  lines: Lines;
  /** The code that it is about, as the first token of the file's stream and the one after the last. */
  tokens: [first: number, end: number];
}

export interface LineResult {
  path: string;
  line: number;
  notes: LineNote[];
}

export interface FormatResult extends Habits {
  /** How many files were read, and how many the path covers. */
  files: number;
  total: number;
  languages: ({ language: string; files: number } & Habits)[];
}

/** The notes in a pack. */
export interface PackNotes {
  /** The main passphrase proves the whole pack; the notes passphrase proves only that the ledger is intact. */
  readonly verified: "pack" | "ledger";
  notesDoc(id: string): Promise<DocResult>;
  notesLine(path: string, line: number): Promise<LineResult>;
  notesFormat(path?: string): Promise<FormatResult>;
}

export function docResult(id: string, text: string): DocResult {
  return { id, blob: text ? blobOf(text) : null, text };
}

export function lineResult({ path, notes }: Pick<FileNotes, "path" | "notes">, line: number): LineResult {
  checkCount("line", line, 1);
  const covering = notes.filter(({ lines }) => lines[0] <= line && line <= lines[1]);
  const shown = covering.map((note): LineNote => {
    const text = noteText(note);
    return { type: note.type, blob: blobOf(text), text, lines: note.lines, tokens: note.tokens };
  });
  return { path, line, notes: shown };
}

export function formatResult(files: Pick<FileNotes, "language" | "habits">[], total: number): FormatResult {
  const common = (some: typeof files): Habits => commonHabits(some.map((file) => file.habits));
  const languages = [...groupBy(files, (file) => file.language)]
    .map(([language, some]) => ({ language, files: some.length, ...common(some) }))
    .sort((a, b) => b.files - a.files || compare(a.language, b.language));
  return { ...common(files), files: files.length, total, languages };
}

/** The files at or below a path. */
export function filesUnder<T extends { path: string }>(files: T[], path: string): T[] {
  const folder = `${path.replace(/\/$/, "")}/`;
  return folder === "./" ? files : files.filter((file) => file.path === path || file.path.startsWith(folder));
}
