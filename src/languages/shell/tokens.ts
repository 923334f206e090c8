// In a shell a space parts words and a line end parts commands, so both are kept as written. Only their amount is not.
import { eachMatch } from "../../syntax/tokens/rules.ts";
import type { Scanner, TokenRules } from "../../syntax/tokens/scanner.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

/** These keep every character. */
const LITERAL = /^(string|raw_string|ansi_c_string|translated_string|word|regex|expansion|extglob_pattern)$/;

function addWord(scanner: Scanner, start: number, end: number): void {
  const { source, tokens } = scanner;
  const gap = source.slice(tokens.count > 0 ? tokens.ends[tokens.count - 1] : 0, start).replace(/\\\r?\n/g, " ");
  if (gap.includes("\n")) scanner.newLine();
  else if (gap) scanner.space();
  else scanner.glue();
  scanner.token(start, end);
}

function loose(scanner: Scanner, limit: number): void {
  eachMatch(scanner, limit, /(\\\r?\n)|\S/g, ([, continued], start, end) =>
    continued ? scanner.skip(start, end) : addWord(scanner, start, end),
  );
}

function readAll(scanner: Scanner, node: SyntaxNode): void {
  if (node.end <= scanner.cursor) return;
  if (node.isComment && node.start > 0) scanner.note(node.start, node.start + node.text.trimEnd().length);
  else if (node.isComment && !node.text.startsWith("#!")) scanner.note(0, node.text.trimEnd().length);
  else if (node.type === "heredoc_body" || node.type === "heredoc_end") readDocument(scanner, node);
  else if (node.children.length > 0 && !LITERAL.test(node.type))
    for (const child of node.children) readAll(scanner, child);
  else if (node.text.trim()) {
    const start = node.end - node.text.trimStart().length;
    scanner.reach(start);
    addWord(scanner, start, node.isComment ? node.start + node.text.trimEnd().length : node.end);
  }
}

/** A here document is one token, from the end of the line that opens it to the word that closes it. */
function readDocument(scanner: Scanner, node: SyntaxNode): void {
  const start = scanner.source.indexOf("\n", scanner.cursor);
  if (start < 0) return;
  scanner.reach(start);
  scanner.newLine(false);
  scanner.glue();
  scanner.token(start, (node.parent?.child("heredoc_end") ?? node).end);
}

export const shell: TokenRules = { nodes: { "program ERROR": readAll }, loose };
