// A report names the public entry, and the fault lies some calls below it. This follows the calls that fit the report.
import { at, ensure } from "../graph/collections.ts";
import type { Corpus } from "./corpus.ts";
import { add, type Sparse, top } from "./sparse.ts";

const MAX_NEIGHBOURS = 150;
const FOLLOWED_PER_STEP = 40;
/** The pull of code that shares no word with the text, and that of going no further. */
const LEAST_PULL = 0.02;
const STOPPING_PULL = 0.3;
/** A few weak seeds must not weigh as much as strong ones. */
const SEED_DOUBT = 0.5;

/** A random walk over production code, which prefers what matches the text. */
export class Walk {
  private readonly corpus: Corpus;
  private readonly rough: Float32Array;
  private readonly chances = new Map<number, Sparse>();

  constructor(corpus: Corpus, rough: Float32Array) {
    this.corpus = corpus;
    this.rough = rough;
  }

  /** What may run after a document: what it uses, and a class's members or a method's overrides. */
  private below(document: number): number[] {
    const { corpus } = this;
    const { documents, layout } = corpus;
    const used = corpus.links(document, "out", MAX_NEIGHBOURS).map((link) => link.document);
    const inner =
      corpus.kind(document) === "class"
        ? layout.documentsIn(at(layout.fileOf, document)).filter((each) => documents.parent[each] === document)
        : corpus
            .links(document, "in", MAX_NEIGHBOURS)
            .flatMap((link) => (link.kind === "overrides" ? link.document : []));
    return [...new Set([...used, ...inner])].filter((each) => each !== document && layout.roleOf(each) === "source");
  }

  private chancesFrom(document: number): Sparse {
    return ensure(this.chances, document, () => {
      const pulls = new Map(this.below(document).map((each) => [each, LEAST_PULL + (this.rough[each] ?? 0) ** 2]));
      return sharesOf(pulls, STOPPING_PULL);
    });
  }

  /** How often each document is met within `steps` of the seeds. */
  from(seeds: Sparse, steps: number): Sparse {
    const visits: Sparse = new Map();
    let here = sharesOf(seeds, SEED_DOUBT);
    for (let step = 0; step < steps; step++) {
      const next: Sparse = new Map();
      for (const document of top(here, FOLLOWED_PER_STEP)) {
        for (const [to, chance] of this.chancesFrom(document)) add(next, to, chance * (here.get(document) ?? 0));
      }
      for (const [document, value] of next) add(visits, document, value);
      here = next;
    }
    return visits;
  }
}

function sharesOf(values: Sparse, withheld: number): Sparse {
  const whole = [...values.values()].reduce((sum, value) => sum + value, withheld);
  return new Map([...values].map(([document, value]) => [document, value / whole]));
}
