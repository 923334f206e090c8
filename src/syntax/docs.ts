import type { SyntaxNode } from "./tree.ts";

const MAX_SIGNATURE = 400;
/** A notice may follow a licence, with a node for each of its lines. */
const MAX_NOTICE_NODES = 40;
/** At the start of a line, since prose about generated code has these words too. */
const GENERATED =
  /^\W*(@generated|<auto-?generated|auto-?generated\b|(code |automatically )?generated (by\b|from\b|code(?! [a-z]))|this (file|code|class) (is|was|has been) (auto-?|automatically )?generated\b|a (\w+ ){1,2}(parser|scanner),? (made|generated) by\b)/im;

/** Removes the indentation that the lines after the first share, and blank lines at both ends. */
export function dedent(text: string): string {
  if (!text.includes("\n")) return text.trim();
  const [first = "", ...rest] = text.split(/\r?\n/);
  const margin = rest.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), text.length);
  return [first, ...rest.map((line) => line.slice(margin).trimEnd())].join("\n").trim();
}

/** A comment without its delimiters. */
export function commentText(comment: string): string {
  const bracketed = /^--\[(=*)\[([\s\S]*)\]\1\]$/.exec(comment)?.[2];
  if (bracketed !== undefined) return dedent(bracketed);
  if (!comment.startsWith("/*")) return comment.replace(/^(\/\/[/!]?|#+|--+) ?/, "").trimEnd();
  const inner = comment.replace(/^\/\*[*!]?/, "").replace(/\*\/$/, "");
  return dedent(inner.replace(/\n[ \t]*\* ?/g, "\n"));
}

/** The text of the comments that stand directly above a node, each on lines of its own. */
export function commentsAbove(node: SyntaxNode): string {
  const { source } = node;
  const siblings = node.parent?.children ?? [];
  const texts: string[] = [];
  let line = node.line;
  for (let i = node.position - 1; i >= 0; i--) {
    const comment = siblings[i] as SyntaxNode;
    if (!comment.isComment || source.lineAt(comment.end - 1) < line - 1) break;
    const before = source.text.slice(source.text.lastIndexOf("\n", comment.start) + 1, comment.start);
    if (before.trim()) break;
    texts.unshift(commentText(comment.text));
    if (comment.text.startsWith("/*")) break;
    line = comment.line;
  }
  return texts.join("\n").trim();
}

/** The comment that opens a file, unless it is a licence or a directive. */
export function openingComment(root: SyntaxNode): string {
  const blocks: string[][] = [];
  let lastLine = -1;
  for (const node of root.children) {
    if (!node.isComment) break;
    if (node.line > lastLine + 1) blocks.push([]);
    blocks.at(-1)?.push(commentText(node.text));
    lastLine = node.source.lineAt(node.end - 1);
  }
  const boilerplate =
    /copyright|licen[sc]e|^!|coding[:=]|^go:build|frozen_string|eslint|biome-ignore|prettier-ignore|@ts-/i;
  const pragma =
    /^(typed|rubocop|standard|pylint|flake8|ruff|mypy|pyright|type|fmt|noqa|vim?|shellcheck) ?:|^(-\*-|@jsx|@flow|<reference )/;
  const texts = blocks.map((block) =>
    block
      .filter((line) => !pragma.test(line))
      .join("\n")
      .trim(),
  );
  return texts.find((text) => text !== "" && !boilerplate.test(text)) ?? "";
}

/** Whether the comments that open a file, or its `doc`, say that a tool wrote it. */
export function saysGenerated(root: SyntaxNode, doc: string): boolean {
  const first = root.children.slice(0, MAX_NOTICE_NODES);
  const end = first.findIndex((node, index) => index > 0 && !node.isComment);
  const comments = first.slice(0, end < 0 ? undefined : end).filter((node) => node.isComment);
  return [doc, ...comments.map(({ text }) => commentText(text))].some((text) => GENERATED.test(text.slice(0, 1000)));
}

/** A header on one line. */
export function oneLine(header: string): string {
  const text = header.slice(0, MAX_SIGNATURE * 4).trim();
  const line = text.includes("\n") ? text.replace(/\s+/g, " ").replace(/([([]) |,? ([)\]])/g, "$1$2") : text;
  return line.length > MAX_SIGNATURE ? `${line.slice(0, MAX_SIGNATURE)}…` : line;
}
