import { FUNCTION_WORDS, wordSet } from "./lexicon.ts";
import { splitWords, stem } from "./words.ts";

/** Words of file and folder names that say where code was put, and not what it is for. */
export const FILLER = wordSet(`
  src sources lib libs library pkg pkgs package packages crates modules internal internals impl main
  com org include contrib core common commons shared util utils utility utilities helper helpers misc miscellaneous
  other others general base init index mod extra extras support stuff private public abstract
`);

/** The verbs that features fall back on, and words that any code has. */
const EMPTY_WORDS = wordSet(`
  get set provide represent define describe initialize check return respond perform support create new self value
  object instance function method class true false none
`);

export function saysPurpose(word: string): boolean {
  return word.length > 1 && !EMPTY_WORDS.has(word) && !FUNCTION_WORDS.has(word) && !FILLER.has(word);
}

/** The stems of the words that tell one purpose from another. */
export function purposeStems(phrases: readonly string[]): Set<string> {
  return new Set(splitWords(phrases.join(" ")).filter(saysPurpose).map(stem));
}
