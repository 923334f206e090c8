// Helpers for `Extractor.rewrite`. Every replacement keeps the length of the text, so that offsets hold in both.

/** A pattern, and what to show the grammar in place of each match. A string is padded with blanks. */
export type Rewrite = [pattern: RegExp, replacement: string | ((match: string, ...groups: string[]) => string)];

/** Blanks of the same length. Line ends stay. */
export const blanked = (text: string): string => text.replace(/[^\r\n]/g, " ");

/** The source of a pattern for a pair of brackets and what they hold, nested up to four deep. */
export function nested(open: string, close: string): string {
  const other = `[^\\${open}\\${close}]`;
  const around = (inner: string): string => `\\${open}(?:${inner}){0,2000}\\${close}`;
  return [1, 2, 3].reduce((inner) => around(`${other}|${inner}`), around(other));
}

export const BRACKETS: string = nested("(", ")");

/** Applies each rewrite in turn. */
export function rewriteAll(text: string, rewrites: readonly Rewrite[]): string {
  return rewrites.reduce(
    (code, [pattern, replacement]) =>
      code.replace(pattern, (match: string, ...groups: string[]) => {
        const shown = typeof replacement === "string" ? replacement : replacement(match, ...groups);
        return shown.length > match.length ? match : shown + blanked(match.slice(shown.length));
      }),
    text,
  );
}
