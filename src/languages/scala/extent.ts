// An indented block runs on to the next line of code, so the blank lines and the doc comment after it lie inside its node.
import { commentsAbove, commentText } from "../../syntax/docs.ts";
import type { OutlineEntry } from "../../syntax/outline.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

function codeEnd(node: SyntaxNode): number {
  const hidden = node.source.text.slice(node.children.at(-1)?.end ?? node.start, node.end).trimEnd();
  if (hidden) return (node.children.at(-1)?.end ?? node.start) + hidden.length;
  const last = node.children.findLast((child) => !child.isComment && child.end > child.start);
  return last ? codeEnd(last) : node.start;
}

/** Ends a definition and its body at their last tokens. */
export function trim(entry: OutlineEntry, node: SyntaxNode, body: SyntaxNode | undefined): void {
  const end = codeEnd(node);
  entry.span = [node.start, end];
  entry.lines = [node.line, node.source.lineAt(Math.max(node.start, end - 1))];
  entry.body = body && [body.start, codeEnd(body)];
}

export function docOf(node: SyntaxNode): string {
  let last = node.parent?.children[node.position - 1];
  if (!last || last.isComment) return commentsAbove(node);
  while (last && !last.isComment) last = last.children.findLast((child) => child.end > child.start);
  if (!last || node.source.lineAt(last.end - 1) !== node.line - 1) return "";
  const { text } = node.source;
  if (text.slice(text.lastIndexOf("\n", last.start) + 1, last.start).trim()) return "";
  return [last.text.startsWith("//") ? commentsAbove(last) : "", commentText(last.text)].join("\n").trim();
}
