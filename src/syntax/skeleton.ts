import type { OutlineEntry, Span } from "./outline.ts";
import type { SyntaxNode } from "./tree.ts";

/** What every stub says. It marks a body as still to write, in a file and in the output of tests. */
export const NOT_IMPLEMENTED = "rpgraph: not implemented";

/** A part of a definition that the skeleton leaves out, and what stands in its place. */
export interface Hole {
  span: Span;
  stub: string;
}

/** The holes of one definition, in source order. A language's folder exports this from `skeleton.ts`. */
export type FindHoles = (entry: OutlineEntry, root: SyntaxNode) => Hole[];

export function isFunction({ kind }: OutlineEntry): boolean {
  return kind === "function" || kind === "method";
}

/** The smallest node that covers a span. */
export function nodeAt(root: SyntaxNode, [start, end]: Span): SyntaxNode {
  let node = root;
  for (;;) {
    const inner = node.children.find((child) => child.start <= start && child.end >= end);
    if (!inner) return node;
    node = inner;
  }
}

/** The white space that begins the line of an offset. */
export function indentAt(text: string, offset: number): string {
  const blanks = /[ \t]*/y;
  blanks.lastIndex = offset > 0 ? text.lastIndexOf("\n", offset - 1) + 1 : 0;
  return blanks.exec(text)?.[0] ?? "";
}

export function lineEndOf(text: string): string {
  return text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
}

/** A body that is a block or, where the language has those, one expression. */
export function bodyHole(root: SyntaxNode, span: Span, statement: string, expression?: string): Hole {
  const isBlock = root.source.text[span[0]] === "{";
  return { span, stub: isBlock || !expression ? `{ ${statement} }` : expression };
}

/** The rule of a language whose functions have their bodies in braces. */
export function bracedBodies(statement: string, expression?: string): FindHoles {
  return (entry, root) => (isFunction(entry) && entry.body ? [bodyHole(root, entry.body, statement, expression)] : []);
}

/** True also of a JavaScript constructor function, which is a class in the graph. */
export function hasFunctionBody(entry: OutlineEntry): boolean {
  if (!entry.body || entry.kind !== "class") return entry.body !== undefined && isFunction(entry);
  return /^(?!.*\b(?:class|interface|struct|type|enum)\b).*\bfunction\b[^(]*\(/.test(entry.signature);
}
