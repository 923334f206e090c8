// The ways to change a statement so that a grammar may read it, in any language.
import { endOf, isWord, type Token } from "./tokens.ts";

/**
 * What to show the grammar in place of some tokens. A text is no longer than its token, but for one more character where
 * a blank follows. An opening brace stands for its whole block.
 */
export type Edit = [token: Token, text: string][];

/** A statement that does not parse. */
export interface Rejected {
  /** Without those inside its blocks, and those that have been blanked. */
  tokens: Token[];
  /** The position in `tokens` at which the first error begins. */
  error: number;
  isTopLevel: boolean;
}

const MAX_RUN = 4;
/** How far from the error, in tokens, its cause is sought. */
const REACH = 10;
const ACCESSOR = /^(\.|\?\.|->|::)$/;
const INTRODUCES = /^(class|struct|enum|union|interface|trait|object|record|type|fn|fun|func|function|def)$/;

export const blank = (tokens: Token[]): Edit => tokens.map((token) => [token, ""]);

/** The position in `tokens` after a token, or after the brackets that it opens. */
export function after(tokens: Token[], position: number): number {
  const token = tokens[position];
  return token ? Math.max(position, tokens.indexOf(endOf(token), position)) + 1 : position;
}

/** To leave out half of `a.b` or of `class A` would make up a call or a definition. */
function changesMeaning(tokens: Token[], from: number, to: number): boolean {
  const [before, last, next] = [tokens[from - 1], tokens[to - 1], tokens[to]];
  if ([before, last, next].some((token) => ACCESSOR.test(token?.text ?? ""))) return true;
  const removed = tokens.slice(from, to);
  if (removed.some(({ text }) => text === "{" || INTRODUCES.test(text))) return true;
  if (isWord(tokens[from]) && INTRODUCES.test(before?.text ?? "")) return true;
  return next?.text === "(" && (isWord(before) || before?.text === ")");
}

/** What to leave out, least first: a few tokens near the error, the inside of brackets, then most of a block's head. */
export function* omissions({ tokens, error }: Rejected): Generator<Edit> {
  const isCloser = (token: Token | undefined): boolean => !token || (token.partner?.index ?? Infinity) < token.index;
  const starts = [...tokens.keys()].filter((i) => i === 0 || Math.abs(i - error) <= REACH);
  let runs = starts.map((from): [number, number] => [from, from]);
  for (let length = 1; length <= MAX_RUN; length++) {
    runs = runs.filter(([, to]) => !isCloser(tokens[to])).map(([from, to]) => [from, after(tokens, to)]);
    for (const [from, to] of runs.toSorted((a, b) => a[1] - a[0] - (b[1] - b[0]))) {
      if (to - from <= 2 * REACH && !changesMeaning(tokens, from, to)) yield blank(tokens.slice(from, to));
    }
  }
  const groups = [...tokens.keys()].filter((i) => tokens[i]?.text === "(" && after(tokens, i) > i + 2);
  for (const i of groups.sort((a, b) => Math.abs(a - error) - Math.abs(b - error)).slice(0, REACH)) {
    const inside = tokens.slice(i + 1, after(tokens, i) - 1);
    if (!inside.some(({ text }) => text === "{")) yield blank(inside);
  }
  const block = tokens.findIndex(({ text }) => text === "{");
  for (let from = Math.min(block - 1, 3 * REACH); from > 0; from--) {
    if (!changesMeaning(tokens, from, block)) yield blank(tokens.slice(from, block));
  }
}
