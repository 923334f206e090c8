import { purposeStems } from "../words/vocabulary.ts";

/** How far two lists of features lie apart: 0 for the same words, 1 for none in common (Dice distance over stems). */
export function drift(before: readonly string[], after: readonly string[]): number {
  const [old, current] = [purposeStems(before), purposeStems(after)];
  if (old.size + current.size === 0) return 0;
  const shared = [...old].filter((word) => current.has(word)).length;
  return 1 - (2 * shared) / (old.size + current.size);
}
