// Ranks resources against a text: BM25 over whole files, and then the best passage of each leader. Code is ranked
// apart, so no amount of docs can move it.
import { at } from "../graph/collections.ts";
import type { Documents } from "../store/documents.ts";
import type { StoredResource } from "../store/resources.ts";
import type { Store } from "../store/store.ts";
import { IN_NAME, IN_TEXT, type Term, textTerms } from "../words/terms.ts";
import { readText } from "../workspace/read.ts";
import type { Weights } from "./matches.ts";

export interface ResourceMatch {
  resource: StoredResource;
  score: number;
  /** The share of the query's rarity that its path and its best passage hold. */
  cover: number;
  /** The lines of that passage that hold the most, best first. */
  lines: { line: number; text: string }[];
}

/** How many files are read for their passages. */
const READ = 20;
const PASSAGE_LINES = 8;
const LINES_GIVEN = 3;
const [K1, B] = [1.2, 0.6];
/** A term of the path counts as this many in the text. */
const PATH_COUNT = 4;
/** These mention everything once. */
const HISTORY = /(^|\/)(change(log|s)|history|news|releases?([-_]?notes)?|licen[sc]e|copying|authors)([./_-]|$)/i;

/** The words of a generated file would only crowd a ranking, but a name that is in one must still be found. */
export function isScanned({ unsearched }: StoredResource): boolean {
  return !unsearched || unsearched === "generated";
}

/** The resources as one query sees them. A resource's document number is its index in `all`. */
export class ResourceCorpus {
  readonly all: StoredResource[];
  readonly store: Store;
  private readonly root: string;
  private readonly documents: Documents;

  constructor({ root, store }: { root: string; store: Store }) {
    this.root = root;
    this.store = store;
    this.all = store.memo("resources", () => store.files.resources.all());
    this.documents = store.files.resources.postings.documents();
  }

  /** "" for one whose words are not searched. */
  text({ path, unsearched }: StoredResource): string {
    return unsearched ? "" : (readText(this.root, path) ?? "");
  }

  /** The text that an exact search reads. */
  wholeText(resource: StoredResource): string {
    return isScanned(resource) ? (readText(this.root, resource.path) ?? "") : "";
  }

  /** The resources that have every one of the terms. With `orMay`, also those whose words the index does not hold. */
  holding(terms: Term[], orMay: boolean = false): StoredResource[] {
    const counts = terms.map((term) => this.counts(term));
    return this.all.filter(
      ({ unsearched }, document) => (orMay && unsearched) || counts.every((each) => each.has(document)),
    );
  }

  /** Best first. */
  rank(weights: Weights, accepts: (path: string) => boolean = () => true): ResourceMatch[] {
    const { all, documents } = this;
    const meanLength = documents.length.reduce((sum, length) => sum + length, 0) / all.length || 1;
    const scores = new Map<number, number>();
    const worth: Weights = new Map();
    for (const [term, weight] of weights) {
      const counts = this.counts(term);
      worth.set(term, weight * Math.log(1 + (all.length - counts.size + 0.5) / (counts.size + 0.5)));
      for (const [document, count] of counts) {
        const norm = K1 * (1 - B + (B * at(documents.length, document)) / meanLength);
        scores.set(document, (scores.get(document) ?? 0) + ((worth.get(term) ?? 0) * count) / (count + norm));
      }
    }
    return [...scores]
      .map(([document, score]) => ({ resource: at(all, document), score: score * priorOf(at(all, document)) }))
      .filter(({ resource }) => accepts(resource.path))
      .sort((a, b) => b.score - a.score || a.resource.path.localeCompare(b.resource.path, "en"))
      .slice(0, READ)
      .map(({ resource, score }) => {
        const { cover, lines } = bestPassage(this.text(resource), resource.path, worth);
        return { resource, score: score * cover, cover, lines };
      })
      .sort((a, b) => b.score - a.score);
  }

  private counts(term: Term): Map<number, number> {
    const counts = new Map<number, number>();
    this.store.files.resources.postings.each(term, this.documents, (document, fields) => {
      const count = Math.floor(fields / IN_TEXT) + (fields & IN_NAME ? PATH_COUNT : 0);
      if (count > 0) counts.set(document, (counts.get(document) ?? 0) + count);
    });
    return counts;
  }
}

/** What a resource counts for beside others that match as well. */
export function priorOf({ path, role, category }: StoredResource): number {
  return role === "test" || HISTORY.test(path) ? 0.3 : category === "style" ? 0.6 : 1;
}

function bestPassage(text: string, path: string, worth: Weights): Pick<ResourceMatch, "cover" | "lines"> {
  const total = (terms: Iterable<Term>): number =>
    [...new Set(terms)].reduce((sum, term) => sum + (worth.get(term) ?? 0), 0);
  const inPath = textTerms(path);
  const hits = text
    .split("\n")
    .map((line, index) => ({ line: index + 1, text: line, terms: textTerms(line).filter((term) => worth.has(term)) }))
    .filter(({ terms }) => terms.length > 0);
  let best = { held: total(inPath), densest: 0, passage: [] as typeof hits };
  for (const [index, first] of hits.entries()) {
    const passage = hits.slice(index, index + PASSAGE_LINES).filter(({ line }) => line < first.line + PASSAGE_LINES);
    const held = total([...inPath, ...passage.flatMap(({ terms }) => terms)]);
    const densest = total(first.terms);
    const gain = held - best.held;
    if (gain > 1e-9 || (gain > -1e-9 && densest > best.densest)) best = { held, densest, passage };
  }
  const lines = best.passage.toSorted((a, b) => total(b.terms) - total(a.terms)).slice(0, LINES_GIVEN);
  return { cover: best.held / (total(worth.keys()) || 1), lines: lines.map(({ line, text }) => ({ line, text })) };
}
