import { ensure } from "../graph/collections.ts";
import { Recent } from "../indexer/recent.ts";
import type { Term } from "../words/terms.ts";
import type { Corpus } from "./corpus.ts";
import { type Field, readHits, type TermHits } from "./hits.ts";

/** How much each term of a query counts. */
export type Weights = Map<Term, number>;

/** A server keeps the terms that it has read lately, up to about this many hits, until the index changes. */
const MAX_KEPT_HITS = 300_000;
const HITS_PER_TERM = 20;

/** BM25 over the index. Each term is read once, however many scores use it. */
export class Matches {
  private readonly corpus: Corpus;
  private readonly terms = new Map<Term, TermHits>();
  private readonly kept: Recent<Term, TermHits>;

  constructor(corpus: Corpus) {
    this.corpus = corpus;
    const size = ({ text }: TermHits): number => HITS_PER_TERM + text.documents.length;
    this.kept = corpus.store.memo("hits", () => new Recent(MAX_KEPT_HITS, size));
  }

  private read(term: Term): TermHits {
    return ensure(this.terms, term, () => this.kept.get(term, () => readHits(this.corpus, term)));
  }

  /** The inverse document frequency. */
  rarity(term: Term): number {
    return this.read(term).rarity;
  }

  holds(term: Term, field: Exclude<Field, "group">, document: number): boolean {
    return this.read(term)[field].has(document);
  }

  /** Every document's score, as a share of the best in production code. */
  score(weights: Weights, field: Field): Float32Array {
    const { documents, layout } = this.corpus;
    const totals = new Float32Array(documents.count);
    const scored: number[] = [];
    let most = 0;
    for (const [term, weight] of weights) {
      const hits = this.read(term)[field];
      for (let index = 0; index < hits.documents.length; index++) {
        const document = hits.documents[index] ?? 0;
        if (totals[document] === 0) scored.push(document);
        const total = (totals[document] ?? 0) + weight * (hits.scores[index] ?? 0);
        totals[document] = total;
        // Where only tests match, they still get a scale.
        if (total > most) most = Math.max(most, layout.roleOf(document) === "source" ? total : total / 2);
      }
    }
    for (const document of scored) totals[document] = (totals[document] ?? 0) / most;
    return totals;
  }
}
