import type { EdgeKind } from "../graph/types.ts";
import type { Corpus, Way } from "./corpus.ts";
import { add, type Sparse, top } from "./sparse.ts";

const STRENGTH: Partial<Record<EdgeKind, number>> = { invokes: 1, overrides: 1, inherits: 0.7, references: 0.5 };
const MAX_SEEDS = 30;
/** What has more neighbours than this tells nothing of any one of them. */
const MAX_NEIGHBOURS = 150;

export interface Spread {
  values: Sparse;
  /** The seed that gave each document the most. */
  sources: Map<number, number>;
}

/** Passes the strongest seeds' values one step along the edges. A seed with many neighbours gives each less. */
export function spread(corpus: Corpus, seeds: Sparse, way: Way): Spread {
  const values: Sparse = new Map();
  const sources = new Map<number, number>();
  for (const seed of top(seeds, MAX_SEEDS)) {
    const links = corpus.links(seed, way, MAX_NEIGHBOURS);
    const share = (seeds.get(seed) ?? 0) / Math.sqrt(links.length + 1);
    for (const { document, kind } of links) {
      const value = share * (STRENGTH[kind] ?? 0.5);
      if (document === seed) continue;
      if (value > (values.get(document) ?? 0)) sources.set(document, seed);
      add(values, document, value);
    }
  }
  return { values, sources };
}
