// Comments and docstrings as notes: their plain text, their ID, and the code that each is about.
import { hash } from "node:crypto";
import { at } from "../../graph/collections.ts";
import type { Lines } from "../../graph/types.ts";
import { commentText, dedent } from "../../syntax/docs.ts";
import type { Outline, Span } from "../../syntax/outline.ts";
import type { NoteSpan } from "../../syntax/tokens/scanner.ts";
import type { SourceText } from "../../syntax/tree.ts";
import type { Located } from "./layout.ts";

export const NOTE_TYPES = ["line_comment", "block_comment", "docstring"] as const;
export type NoteType = (typeof NOTE_TYPES)[number];

export interface Note {
  type: NoteType;
  /** With its delimiters. */
  written: string;
  lines: Lines;
  /** The tokens that it is about: those before it on its line, or else those of the next line of code. */
  tokens: Span;
}

/** A definition's docs: the note at an index, or a text of its own where no single note reads the same. */
export type Doc = number | string;

export function blobOf(text: string): string {
  return hash("sha256", text).slice(0, 16);
}

/** A note without its delimiters. */
export function noteText({ type, written }: Note): string {
  const text = written.replaceAll("\r\n", "\n");
  if (type === "docstring") return dedent(/^[a-z]*("""|'''|"|')([\s\S]*)\1$/i.exec(text)?.[2] ?? text);
  if (text.startsWith("/*")) return commentText(text);
  if (type === "block_comment") return dedent(text.replace(/^(<!--|=begin)|(-->|=end)$/g, ""));
  const lines = text.split("\n").map((line) => commentText(line.trimStart()));
  return lines.join("\n").trim();
}

function typeOf(text: string, { start, isDocstring }: NoteSpan): NoteType {
  if (isDocstring) return "docstring";
  return text.startsWith("//", start) || text[start] === "#" ? "line_comment" : "block_comment";
}

/** Line comments that stand alone on consecutive lines become one note. */
export function joinParagraphs(text: string, spans: NoteSpan[]): NoteSpan[] {
  const joined: NoteSpan[] = [];
  let open: NoteSpan | undefined;
  for (const span of spans) {
    const isLine = typeOf(text, span) === "line_comment";
    if (open && isLine && /^[ \t]*\r?\n[ \t]*$/.test(text.slice(open.end, span.start))) open.end = span.end;
    else {
      const note = { ...span };
      joined.push(note);
      open = isLine && !text.slice(text.lastIndexOf("\n", span.start) + 1, span.start).trim() ? note : undefined;
    }
  }
  return joined;
}

export function describeNotes(source: SourceText, spans: NoteSpan[], { starts, ends }: Located): Note[] {
  let next = 0;
  let tokens: Span = [0, 0];
  let anchor = 0;
  return spans.map((span) => {
    while (next < starts.length && at(starts, next) < span.end) next++;
    const line = source.lineAt(span.start);
    const trails = next > 0 && source.lineAt(at(ends, next - 1)) === line;
    const wanted = trails ? line : source.lineAt(starts[next] ?? span.end);
    if (wanted !== anchor) {
      let [first, end] = [next, next];
      while (trails && first > 0 && source.lineAt(at(ends, first - 1)) === wanted) first--;
      while (end < starts.length && source.lineAt(at(starts, end)) === wanted) end++;
      tokens = [Math.max(first, tokens[0]), end];
      anchor = wanted;
    }
    const written = source.text.slice(span.start, span.end);
    return { type: typeOf(source.text, span), written, lines: [line, source.lineAt(span.end - 1)], tokens };
  });
}

/** By local ID, which is "" for the file. A definition without docs is left out, and its name with it. */
export function docsOf(outline: Pick<Outline, "doc" | "entries">, notes: Note[]): Map<string, Doc> {
  const byText = new Map(notes.map((note, index) => [noteText(note), index]));
  const documented = [{ localId: "", doc: outline.doc }, ...outline.entries].filter(({ doc }) => doc);
  return new Map(documented.map(({ localId, doc }) => [localId, byText.get(doc) ?? doc]));
}
