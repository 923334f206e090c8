// Splits a text that the grammar could not read into tokens and statements, by its brackets and punctuation alone.
import { at } from "../../graph/collections.ts";
import { blanked } from "../rewrite.ts";
import type { SyntaxNode } from "../tree.ts";

export interface Token {
  index: number;
  text: string;
  start: number;
  end: number;
  /** What parts it from the token before. */
  gap: "" | " " | "\n";
  /** The other bracket of a pair. */
  partner?: Token;
}

/** The first and the last token. */
export type Range = [first: Token, last: Token];

/** How a language's statements end, besides at a semicolon or a block. */
export interface Punctuation {
  /** A line end can close a statement. */
  lineEnds?: true;
  /** A line that begins with `#` is for a preprocessor. */
  directives?: true;
  /** What comes before a file's code. Without it the grammar reads mere text. */
  opening?: string;
  /** Whether the first line of a statement, given by its first and last token, is all of it. */
  isWhole?(line: Range): boolean;
}

const LITERAL = /string|comment|regex|rune_literal|char(acter)?_literal|jsx_text|heredoc|nowdoc|^text$/;
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.\w*)'|`[^`]{0,400}`|[@$]?[\p{L}\p{N}_$]+|->|=>|::|\?\.|\S/uy;
const DIRECTIVE = /#(?:\\\r?\n|\/\*[\s\S]*?\*\/|"(?:[^"\\\n]|\\.)*"|.)*/y;
const CONDITIONAL = /^#\s*(if|el|endif)/;
const OPENERS: Record<string, string> = { ")": "(", "]": "[", "}": "{" };
const CONTINUES = /^(else|catch|finally|where|as|extends|implements|[^\p{L}\p{N}_$@#~"'`[]+)$/u;

export const isWord = (token: Token | undefined): boolean => /^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(token?.text ?? "");

/** The token itself, or the bracket that closes it. */
export const endOf = (token: Token): Token =>
  token.partner && token.partner.index > token.index ? token.partner : token;

/** Where each string, comment or the like ends, by its start. Only the grammar knows all their forms. */
function literalsOf(root: SyntaxNode): Map<number, number> {
  const ends = new Map<number, number>();
  for (const stack = [root]; stack.length > 0; ) {
    const node = stack.pop() as SyntaxNode;
    const isStray = node.parent?.type === "ERROR" && /content|fragment|text|start|end/.test(node.type);
    if (node.isNamed && LITERAL.test(node.type) && !node.type.startsWith("concatenated") && !isStray)
      ends.set(node.start, node.end);
    else for (const child of node.children) stack.push(child);
  }
  return ends;
}

/** The tokens without comments. Undefined if the braces do not pair up, since nothing then shows where statements end. */
export function tokenize(code: string, root: SyntaxNode, punctuation: Punctuation): Token[] | undefined {
  // A tree that is badly broken can be wrong about its literals too.
  return scan(code, literalsOf(root), punctuation) ?? scan(code, new Map(), punctuation);
}

function scan(
  code: string,
  literals: Map<number, number>,
  { directives, opening = "" }: Punctuation,
): Token[] | undefined {
  if (!code.includes(opening)) return undefined;
  const tokens: Token[] = [];
  const open: Token[] = [];
  let gap: Token["gap"] = "\n";
  for (let start = code.indexOf(opening) + opening.length, end = 0; start < code.length; start = end) {
    const first = code[start] as string;
    if (first <= " " || /\s/.test(first)) {
      gap = first === "\n" ? "\n" : gap || " ";
      end = start + 1;
      continue;
    }
    const pattern = directives && first === "#" && gap === "\n" ? DIRECTIVE : TOKEN;
    pattern.lastIndex = start;
    end = Math.max(literals.get(start) ?? (pattern.test(code) ? pattern.lastIndex : 0), start + 1);
    const text = code.slice(start, end).trimEnd();
    end = start + text.length;
    if (/^\/[/*]/.test(text) || (pattern === DIRECTIVE && CONDITIONAL.test(text))) {
      gap ||= " ";
      continue;
    }
    const token: Token = { index: tokens.length, text, start, end, gap };
    tokens.push(token);
    gap = "";
    if (text === "(" || text === "[" || text === "{") open.push(token);
    // A brace also ends the brackets that were left open inside it.
    while (text === "}" && open.length > 0 && open.at(-1)?.text !== "{") open.pop();
    const opener = open.at(-1);
    if (opener && opener.text === OPENERS[text]) {
      open.pop();
      [opener.partner, token.partner] = [token, opener];
    } else if (text === "}") return undefined;
  }
  return open.some(({ text }) => text === "{") ? undefined : tokens;
}

/** Statements are tried with all branches one after the other, so the whole text is read in that way too. */
export function withoutConditionals(code: string): string {
  const pattern = new RegExp(`^[ \\t]*${DIRECTIVE.source}|${TOKEN.source}`, "gmu");
  return code.replace(pattern, (text) => (CONDITIONAL.test(text.trimStart()) ? blanked(text) : text));
}

/** The statements among the tokens from `from` up to `to`. In a list, each item that ends its line counts as one. */
export function statementsIn(tokens: Token[], from: number, to: number, punctuation: Punctuation): Range[] {
  const items: Token[] = [];
  for (let i = from; i < to; i = endOf(at(tokens, i)).index + 1) items.push(at(tokens, i));
  const isList = from > 0 && !items.some(({ text }) => text === ";");
  const isDirective = ({ text, gap }: Token): boolean =>
    punctuation.directives === true && gap === "\n" && text[0] === "#";
  const statements: Range[] = [];
  let first: Token | undefined;
  let lineStart: Token | undefined;
  /** Open lists of type parameters that have lines of their own. */
  let angles = 0;
  for (const [i, item] of items.entries()) {
    if (!first || !lineStart || item.gap === "\n") lineStart = item;
    first ??= item;
    const [last, next] = [endOf(item), items[i + 1]];
    const endsLine = next?.gap === "\n";
    if (item.text === "<" && endsLine && (item.gap !== " " || item === first)) angles++;
    else if (angles > 0 && (item.text === ";" || (item.text === ">" && item.gap === "\n")))
      angles = item.text === ";" ? 0 : angles - 1;
    if (angles > 0 && next) continue;
    const goesOn =
      next !== undefined && CONTINUES.test(next.text) && !(endsLine && punctuation.lineEnds && next.text === "<");
    // An annotation, or the head of a loop or a condition.
    const isHead =
      (/^[@#]/.test(lineStart.text) && lineStart === first) || /^(if|for|while)$/.test(items[i - 1]?.text ?? "");
    const ends =
      !next ||
      isDirective(first) ||
      (last.text === ";" && next.text !== "else") ||
      (last.text === "}" && (endsLine || (items[i - 1]?.text === "(" && isWord(next))) && !goesOn) ||
      (last.text === "," && endsLine && isList) ||
      (last.text === ":" && isLabel(first)) ||
      (endsLine && !goesOn && lineStart === first && punctuation.isWhole?.([first, last])) ||
      (endsLine && !goesOn && punctuation.lineEnds && !isHead && /[\p{L}\p{N}_$"'`)\]>]$/u.test(last.text));
    if (!ends) continue;
    statements.push([first, last]);
    first = undefined;
  }
  return statements;
}

export const isLabel = ({ text }: Token): boolean => text === "case" || text === "default";

/** A statement's tokens, without those inside its blocks. */
export function ownTokens(tokens: Token[], [first, last]: Range): Token[] {
  const own: Token[] = [];
  for (let i = first.index; i <= last.index; ) {
    const token = at(tokens, i);
    own.push(token);
    i = token.text === "{" ? endOf(token).index : i + 1;
  }
  return own;
}
