// Cuts source down to what a model needs to describe it.
import { groupBy } from "../../graph/collections.ts";
import { estimateTokens } from "../../models/chat.ts";
import type { Outline, OutlineEntry, Span } from "../../syntax/outline.ts";

const FIELD = String.raw`(?:(?:this|self|\$this|[a-z]{1,2})(?:\.|->)|@)?[#_$]*\w+`;
const ACCESSOR = new RegExp(String.raw`^(?:(?:return ?|=> ?|= ?)?&?(?:mut )?${FIELD}|${FIELD} ?= ?\$?\w+);?$`);
const REMARKS = /"""[\s\S]*?"""|'''[\s\S]*?'''|\/\*[\s\S]*?\*\/|(\/\/|#\s).*/g;
const MAX_ACCESSOR_LENGTH = 1000;

/** A plain getter or setter, or a declaration without a body: its name says all there is. */
export function isPlain({ kind, body, span, decorators }: OutlineEntry, text: string): boolean {
  if (kind === "class") return false;
  if (decorators.some((name) => /(^|\.)overload$/.test(name))) return true;
  if (!body) return !/[={]/.test(text.slice(...span));
  if (kind !== "method" || body[1] - body[0] > MAX_ACCESSOR_LENGTH) return false;
  const code = text
    .slice(...body)
    .replace(REMARKS, "")
    .replace(/\s+/g, " ")
    .replace(/^ ?\{|\} ?$/g, "");
  return ACCESSOR.test(code.trim());
}

/** The text of a span, with the definitions inside it cut down to their headers, so that no code is sent twice. */
function fold(text: string, [start, end]: Span, inner: OutlineEntry[], header: (of: OutlineEntry) => string): string {
  let result = "";
  let position = start;
  for (const entry of inner) {
    if (entry.kind === "variable" || entry.span[0] < position || entry.span[1] > end) continue;
    const between = text.slice(position, entry.span[0]);
    // The comment above a member goes with the member.
    result += (entry.doc ? withoutLastComment(between) : between).replace(/\n\s*\n/g, "\n") + header(entry);
    position = entry.span[1];
  }
  return result + text.slice(position, end);
}

function withoutLastComment(text: string): string {
  const lines = text.split("\n");
  while (lines.length > 1 && /^\s*(\/[/*]|\*|# )/.test(lines.at(-2) ?? "")) lines.splice(-2, 1);
  return lines.join("\n");
}

const membersByOutline = new WeakMap<Outline, Map<OutlineEntry | undefined, OutlineEntry[]>>();

function membersOf(entry: OutlineEntry, outline: Outline): OutlineEntry[] {
  const { entries } = outline;
  const members = membersByOutline.get(outline) ?? groupBy(entries, ({ parent }) => entries[parent]);
  membersByOutline.set(outline, members);
  return members.get(entry) ?? [];
}

export function definitionText(entry: OutlineEntry, outline: Outline, text: string): string {
  const members = membersOf(entry, outline);
  const folded = fold(text, entry.span, members, (member) => `${member.signature} …`);
  const indent = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", entry.span[0]) + 1, entry.span[0]))?.[0] ?? "";
  return folded.replaceAll("\r", "").replaceAll(`\n${indent}`, "\n");
}

/** The code outside every function and class. */
export function topLevelText({ entries }: Outline, text: string): string {
  const definitions = entries.filter((entry) => entry.parent < 0);
  return fold(text, [0, text.length], definitions, () => "")
    .split(/\r?\n/)
    .filter((line) => line.trim() !== "")
    .join("\n");
}

/** The start of a doc, on one line. */
export function gist(doc: string, length: number = 200): string {
  const [paragraph = ""] = doc.trim().split(/\n\s*\n/, 1);
  const line = paragraph.replace(/\s+/g, " ");
  return line.length > length ? `${line.slice(0, length)}…` : line;
}

/** Pieces of at most `budget` tokens, cut at line ends where there are any. */
export function split(text: string, budget: number): string[] {
  const pieces: string[] = [];
  for (let rest = text; rest !== ""; ) {
    let length = Math.max(4, Math.floor(budget) * 4);
    while (length > 4 && estimateTokens(rest.slice(0, length)) > budget) length = Math.floor(length * 0.8);
    const lineEnd = rest.lastIndexOf("\n", length - 1) + 1;
    if (length < rest.length && lineEnd > length / 2) length = lineEnd;
    pieces.push(rest.slice(0, length));
    rest = rest.slice(length);
  }
  return pieces;
}

/** As much of the start as fits, and a note of what is missing. */
export function clip(text: string, budget: number): string {
  if (estimateTokens(text) <= budget) return text;
  const [start = ""] = split(text.slice(0, Math.ceil(budget) * 4 + 4), budget - 10);
  return `${start.trimEnd()}\n… ${text.slice(start.length).split("\n").length} more lines`;
}
