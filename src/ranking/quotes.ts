import { append } from "../graph/collections.ts";
import { type Term, textTerms } from "../words/terms.ts";

export interface Overlap {
  /** The summed rarity of the distinct pairs of adjacent terms that both texts have. */
  pairs: number;
  /** The summed rarity of the longest run of terms that both have, if it is long enough to be a quotation. */
  run: number;
}

const MIN_RUN = 4;
/** Bounds the work on a text that repeats itself. */
const MAX_PLACES = 4;

const pairOf = (first: Term, second: Term): number => (Math.imul(first, 31) + second) & 0x3fffffff;

/** Finds where code has a text's words in the text's order: its error messages, and the lines that it quotes. */
export class Quotes {
  private readonly terms: Term[];
  private readonly places = new Map<number, number[]>();
  private readonly rarity: (term: Term) => number;

  constructor(text: string, rarity: (term: Term) => number) {
    this.terms = textTerms(text);
    this.rarity = rarity;
    for (let index = 1; index < this.terms.length; index++) {
      const pair = pairOf(this.terms[index - 1] ?? 0, this.terms[index] ?? 0);
      if ((this.places.get(pair)?.length ?? 0) < MAX_PLACES) append(this.places, pair, index - 1);
    }
  }

  overlap(code: Term[]): Overlap {
    const seen = new Set<number>();
    const overlap = { pairs: 0, run: 0 };
    for (let start = 0; start + 1 < code.length; start++) {
      const first = code[start] ?? 0;
      const second = code[start + 1] ?? 0;
      const pair = pairOf(first, second);
      const places = this.places.get(pair);
      if (!places) continue;
      if (!seen.has(pair)) overlap.pairs += Math.min(this.rarity(first), this.rarity(second));
      seen.add(pair);
      for (const place of places) {
        if (start > 0 && this.terms[place - 1] === code[start - 1]) continue;
        let length = 0;
        while (start + length < code.length && code[start + length] === this.terms[place + length]) length++;
        if (length < MIN_RUN) continue;
        const run = [...new Set(code.slice(start, start + length))].reduce((sum, term) => sum + this.rarity(term), 0);
        overlap.run = Math.max(overlap.run, run);
      }
    }
    return overlap;
  }
}
