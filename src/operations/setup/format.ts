// What the editors of JSON and TOML settings share: their interface, and edits that keep the text around them.
import { isDeepStrictEqual } from "node:util";

export type Table = Record<string, unknown>;

/** Reads and edits one kind of settings file. Each edit touches only the text it must, and throws if it cannot. */
export interface Format {
  parse(text: string): Table;
  /** Sets these fields of the table at `path`, and keeps its others. */
  set(text: string, path: [string, string], fields: Table): string;
  remove(text: string, path: string[]): string;
}

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Equal as data, whatever prototypes a parser gave its tables. */
export function isSameData(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(structuredClone(a), structuredClone(b));
}

export function lineEndOf(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? "\n";
}

export function splice(text: string, start: number, end: number, inserted: string = ""): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

/** Adds lines after a blank one. The text still ends as it did, so that `removeBlock` can restore it exactly. */
export function appendBlock(text: string, lines: string[]): string {
  const eol = lineEndOf(text);
  if (text === "") return lines.join(eol) + eol;
  return text.endsWith("\n") ? text + eol + lines.join(eol) + eol : text + eol + eol + lines.join(eol);
}

/** Removes whole lines, from `start` to just after the last one's line end, and the blank line that set them apart. */
export function removeBlock(text: string, start: number, end: number): string {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  if (after === "" && !text.endsWith("\n")) return before.replace(/(\r?\n){1,2}$/, "");
  return /^(\r?\n|$)/.test(after) ? before.replace(/(?<=\n)\r?\n$/, "") + after : before + after;
}
