/**
 * Code without its layout and without some names, so that a rename leaves it as it is. Pins store digests of this text,
 * so it must not change.
 */
export function shapeText(code: string, omitted: ReadonlySet<string | undefined>): string {
  const words = code.match(/[\p{L}\d_$]+|\S/gu) ?? [];
  return words.map((word) => (omitted.has(word) ? "" : word)).join(" ");
}
