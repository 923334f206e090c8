// The parts that each language's `tokens.ts` is made of.
import type { SyntaxNode } from "../tree.ts";
import type { Handler, Scanner } from "./scanner.ts";

export const skipped: Handler = (scanner, node) => scanner.skip(node.start, node.end);

/** One token, exactly as written. */
export const verbatim: Handler = (scanner, node) => scanner.token(node.start, node.end);

/** A literal whose text is kept, while its children of the type `hole` are code. */
export function template(hole: string): Handler {
  return (scanner, node) => {
    let from = node.start;
    for (const child of node.children) {
      if (child.type !== hole) continue;
      scanner.token(from, child.start);
      scanner.glue();
      scanner.plain(child);
      scanner.glue();
      from = child.end;
    }
    scanner.token(from, node.end);
  };
}

/** The node begins a line. */
export const ownLine: Handler = (scanner, node) => {
  scanner.reach(node.start);
  scanner.newLine();
  scanner.plain(node);
};

/** A list of statements or members. Each begins a line, and so does the bracket that closes the list. */
export const lines: Handler = (scanner, node) => {
  for (const child of node.children) {
    if (child.isNamed ? !child.isComment : child.type === "}" || child.type === ")") {
      scanner.reach(child.start);
      scanner.newLine();
    }
    scanner.visit(child);
  }
};

/** A space stands between the node's children. */
export const spaced: Handler = (scanner, node) => {
  for (const [index, child] of node.children.entries()) {
    if (index > 0) scanner.space();
    scanner.visit(child);
  }
};

/** The sibling after a node, or before it for a step of -1, that is not a comment. */
export function neighbor(node: SyntaxNode, step = 1): SyntaxNode | undefined {
  const siblings = node.parent?.children ?? [];
  let index = node.position + step;
  while (siblings[index]?.isComment) index += step;
  return siblings[index];
}

/** Whether only blanks and comments stand between a comma and the bracket that ends its list. */
export function isTrailing(comma: SyntaxNode): boolean {
  const siblings = comma.parent?.children ?? [];
  const last = siblings[siblings.length - 1];
  if (!last || last.isNamed || !")]}>".includes(last.type)) return false;
  let index = siblings.length - 2;
  while (siblings[index]?.isNamed && siblings[index]?.isComment) index--;
  return siblings[index] === comma;
}

export const isOnlyComma = (comma: SyntaxNode): boolean => comma.parent?.child(",") === comma;

/** A trailing comma is dropped, unless it `matters`. */
export function comma(matters: (comma: SyntaxNode) => boolean = () => false): Handler {
  return (scanner, node) => (isTrailing(node) && !matters(node) ? skipped : verbatim)(scanner, node);
}

/** Reads a node without its own round brackets. */
export const unwrapped: Handler = (scanner, node) => {
  for (const child of node.children) {
    if (child.type === "(" || child.type === ")") skipped(scanner, child);
    else scanner.visit(child);
  }
};

/** A string's content in double quotes, or in single ones where that saves every escape. */
export function quoted(content: string): string {
  if (!/["']/.test(content)) return `"${content}"`;
  const bare = content.replace(/\\[\s\S]/g, (pair) => (pair === '\\"' || pair === "\\'" ? pair.slice(1) : pair));
  return bare.includes('"') && !bare.includes("'") ? `'${bare}'` : `"${bare.replaceAll('"', '\\"')}"`;
}

/** A string in single quotes takes double ones, unless it holds something `special` that they would read otherwise. */
export function plainString(special: RegExp, otherwise: Handler = verbatim): Handler {
  return (scanner, node) => {
    if (scanner.source[node.start] !== "'") return otherwise(scanner, node);
    const content = scanner.source.slice(node.start + 1, node.end - 1);
    if (special.test(content) || scanner.source[node.end - 1] !== "'") verbatim(scanner, node);
    else scanner.respell(node.start, node.end, `"${content}"`);
  };
}

export const SLASH_COMMENT = String.raw`//[^\r\n]*|/\*[\s\S]*?(?:\*/|$)`;
export const HASH_COMMENT = String.raw`#[^\r\n]*`;
export const TOKEN = [
  String.raw`"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\.)*'`,
  String.raw`\.?\d(?:[eEpP][+-]|'\w|[\w.])*|[\w$\x80-\uffff]+`,
  String.raw`\.\.\.|<=>|->\*?|=>|::|##|\+\+|--|&&|\|\||\?[?.]|(?:<<|>>)=?|[-+*/%&|^<>=!:]=|\S`,
].join("|");

/** Calls `take` for each match of a global pattern, from the scanner's place up to `end`. */
export function eachMatch(
  scanner: Scanner,
  end: number,
  pattern: RegExp,
  take: (match: RegExpExecArray, start: number, end: number) => void,
): void {
  const offset = scanner.cursor;
  for (const match of scanner.source.slice(offset, end).matchAll(pattern)) {
    take(match, offset + match.index, offset + match.index + match[0].length);
  }
}

/** Reads text that the tree does not cover, given the patterns of comments and of text that means nothing. */
export function looseCode(comments: string, ignored = "(?!)"): (scanner: Scanner, end: number) => void {
  const pattern = new RegExp(`(${comments})|(${ignored})|${TOKEN}`, "g");
  return (scanner, limit) =>
    eachMatch(scanner, limit, pattern, (match, start, end) => {
      if (match[1]) scanner.note(start, end);
      else if (match[2]) scanner.skip(start, end);
      else scanner.token(start, end);
    });
}
