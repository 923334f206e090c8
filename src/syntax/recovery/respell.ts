// Turns a table of patterns into edits, for valid syntax that a grammar lacks. An edit counts only if the statement then
// parses, so a pattern need not be exact.
import type { Edit, Rejected } from "./edits.ts";
import type { Token } from "./tokens.ts";

/**
 * A pattern over a statement's tokens, with one blank between them, each string as `"`, and each block as `{ }`.
 * The tokens of each group are replaced by the text in the same position, or else blanked.
 */
export type Respelling = [pattern: RegExp, ...texts: string[]];

/** As a text: a plain name. Nodes keep the text of the source, so this makes a keyword an identifier. */
export const NAME = "_";

const MAX_MATCHES = 8;

/** A text in place of some tokens. */
export const replace = (tokens: Token[], text: string): Edit =>
  tokens.map((token, i) => [token, i > 0 ? "" : text === NAME ? NAME.repeat(token.text.length) : text]);

/** Adds a mark after the token at a position, where there is room. */
export function append(tokens: Token[], position: number, mark: string): Edit[] {
  const [token, next] = [tokens[position], tokens[position + 1]];
  return token && next?.gap !== "" ? [[[token, token.text + mark]]] : [];
}

/** For each pattern all its matches at once, and then each alone. */
export function* respell({ tokens }: Rejected, table: readonly Respelling[]): Generator<Edit> {
  const words = tokens.map(({ text }) => (/["'`\s]/.test(text) ? '"' : text));
  const joined = words.join(" ");
  const positions = words.flatMap((word, i) => Array<number>(word.length + 1).fill(i));
  const between = ([start, end]: [number, number]): Token[] =>
    end > start ? tokens.slice(positions[start], (positions[end - 1] ?? 0) + 1) : [];
  for (const [pattern, ...texts] of table) {
    if (!pattern.test(joined)) continue;
    const edits = [...joined.matchAll(new RegExp(pattern, "dg"))].map(({ indices = [] }) =>
      indices.slice(1).flatMap((span, i) => (span ? replace(between(span), texts[i] ?? "") : [])),
    );
    yield edits.flat();
    if (edits.length > 1) yield* edits.slice(0, MAX_MATCHES);
  }
}
