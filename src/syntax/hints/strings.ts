// The hints that string literals and words give. Each language says which of its nodes or tokens these are.

import type { SyntaxNode } from "../tree.ts";
import type { HintWriter } from "./writer.ts";

/** A literal without spaces, or the start of one that goes on with a placeholder. */
const NAME_OR_PATH = /^[A-Za-z@$#]{0,4}(["'`])\1{0,2}([\w.:$/\\@-]{2,300}?)(?:\1|(\$?\{|#\{|%s|\*))/;
const IMPORTS = /^(import|require|include)?(_\w+)?$/;
const LOADS_BY_NAME = /^(import|require|glob|context|import_module|__import__|load\w*)$/;
const LOOKS_UP = /getattr|send|method/i;
const EVALUATES = /^(eval|evaluate|exec)$/;
const WORD = /[A-Za-z_]\w*/g;
/** `name(`, `.name` and `#name`. A bare word is more likely prose. */
const USE = /(?<=[.#])[A-Za-z_]\w*[?!]?|\b[A-Za-z_]\w*[?!]?(?=\()/g;
/** How far below a call's argument list a literal may lie, as in `load(prefix + "name")`. */
const MAX_LEVELS = 3;
const LONGEST_CALLEE = 40;

/** The last name of the function that a node is passed to, or "". */
export function calleeOf(node: SyntaxNode): string {
  let list = node.parent;
  for (let level = 0; list && list.role !== "arguments" && list.type !== "value_arguments"; level++) {
    list = level < MAX_LEVELS ? list.parent : undefined;
  }
  let callee = list?.parent?.children[list.position - 1];
  while (callee && callee.children.length > 0) callee = callee.children.at(-1);
  return callee && callee.end - callee.start <= LONGEST_CALLEE ? callee.text : "";
}

/** Records what a string literal may name. Returns its content, if that is a whole name or path. */
export function readString(hints: HintWriter, node: SyntaxNode): string | undefined {
  const { text, start } = node;
  const callee = calleeOf(node);
  if (EVALUATES.test(callee)) {
    for (const word of text.match(WORD) ?? []) hints.mention("evaluated", word, start);
  }
  const { 2: written, 3: placeholder } = NAME_OR_PATH.exec(text) ?? [];
  if (written === undefined) return undefined;
  const [left, operator] = node.parent?.children ?? [];
  if (placeholder || (left === node && operator?.type === "+") || written.endsWith("_")) {
    if (LOADS_BY_NAME.test(callee)) hints.mention("path prefix", written, start);
    const isPrefix = /^\w{2,}_$/.test(written) || (/^\w{2,}$/.test(written) && LOOKS_UP.test(callee));
    if (isPrefix) hints.mention("name prefix", written, start);
  }
  if (placeholder || !/[A-Za-z_]/.test(written)) return undefined;
  // What an import names is the linker's to find.
  if (!IMPORTS.test(callee) || !hints.importLines.has(node.line)) hints.mention("string", written, start);
  return written;
}

/** Records what is written like a use in a string that may hold code, such as a heredoc. */
export function readLongString(hints: HintWriter, node: SyntaxNode, namesEndInMarks = false): void {
  for (const name of node.text.match(USE) ?? []) {
    hints.mention("embedded", namesEndInMarks ? name : name.replace(/[?!]$/, ""), node.start);
  }
}

/** Calls `visit` with the text of each of the file's tokens. */
export function eachToken(hints: HintWriter, visit: (text: string, start: number, end: number) => void): void {
  const { starts, ends, count } = hints.scanned.tokens;
  for (let index = 0; index < count; index++) {
    const [start = 0, end = 0] = [starts[index], ends[index]];
    if (end > start) visit(hints.source.text.slice(start, end), start, end);
  }
}

/** Records a word of code, in a language whose macros can hide a use from the linker. */
export function readWord(hints: HintWriter, word: string, start: number, isPasted = false): void {
  const from = hints.definitionAt(start);
  if (word === hints.entries[from]?.name) return;
  const kind = isPasted || (word.length > 3 && word.endsWith("_")) ? "word prefix" : "word";
  hints.mentionIn(from, kind, word, hints.source.lineAt(start));
}

/** Records a token that is a string literal, where the tree cannot be relied on to hold it. */
export function readStringToken(hints: HintWriter, text: string, start: number): void {
  const { 2: written, 3: placeholder } = NAME_OR_PATH.exec(text) ?? [];
  if (written === undefined || !/[A-Za-z_]/.test(written)) return;
  if (/^\w{2,}_$/.test(written)) hints.mention("name prefix", written, start);
  if (!placeholder && !hints.importLines.has(hints.source.lineAt(start))) hints.mention("string", written, start);
}
