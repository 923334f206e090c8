import { nameOf } from "../../hierarchy/places.ts";
import type { Context } from "../../indexer/query-context.ts";
import type { Corpus } from "../../ranking/corpus.ts";
import { type Evidence, gatherEvidence, worthOf } from "../../ranking/evidence.ts";
import { readIssue } from "../../ranking/issue.ts";
import { likenessTo } from "../../ranking/likeness.ts";
import { rank } from "../../ranking/ranking.ts";
import { top } from "../../ranking/sparse.ts";
import type { AbstractNode } from "../../store/hierarchy.ts";
import { type Term, textTerms } from "../../words/terms.ts";
import type { Filter } from "./filter.ts";
import { warnOfLostEmbeddings } from "./lost-embeddings.ts";

export interface FeatureMatches {
  /** Best first. */
  documents: number[];
  /** Even the best match lacks much of what was asked for. */
  weak: boolean;
  /** How much a term of the query tells. */
  worth(term: Term): number;
}

/** What scores less than this share of the best is no match. */
const LEAST_SHARE = 0.4;
const LEAST_LIKENESS = 0.25;
const STRONG_COVER = 0.6;
const ASKS_FOR_TESTS = /\b(tests?|specs?|examples?|benchmarks?)\b/i;

/** The share of the query's rarity that a document or its path has. */
function cover({ layout }: Corpus, { weights, matches }: Evidence, document: number): number {
  let whole = 0;
  let held = 0;
  for (const term of weights.all.keys()) {
    const holds =
      matches.holds(term, "text", document) ||
      matches.holds(term, "features", document) ||
      matches.holds(term, "path", layout.fileOf[document] ?? 0);
    whole += matches.rarity(term);
    if (holds) held += matches.rarity(term);
  }
  return held / (whole || 1);
}

/** The files and definitions that do what a text says. The best get the fitted ranking; the rest follow by words. */
export async function findByFeatures(
  context: Context,
  corpus: Corpus,
  text: string,
  filter: Filter,
): Promise<FeatureMatches> {
  const evidence = gatherEvidence(corpus, readIssue(text));
  const { rough } = evidence;
  const [leader] = top(rough, 1, filter.document);
  warnOfLostEmbeddings(context);
  const likeness = await likenessTo(context, corpus.documents, evidence.issue);
  const floor = leader === undefined ? Infinity : LEAST_SHARE * (rough[leader] ?? 0);
  const matches = (document: number): boolean => (rough[document] ?? 0) >= floor && filter.document(document);
  const contends = (document: number): boolean =>
    matches(document) || ((likeness.get(document) ?? 0) >= LEAST_LIKENESS && filter.document(document));
  const head = rank(corpus, evidence, likeness, "question", contends).map(({ document }) => document);
  const byWords = top(rough, Infinity, matches);
  const isSource = (document: number): boolean => corpus.layout.roleOf(document) === "source";
  const documents = ASKS_FOR_TESTS.test(text)
    ? [...head.slice(0, 5).flatMap((best, index) => [best, byWords[index] ?? best]), ...head, ...byWords]
    : [...head.filter(isSource), ...byWords.filter(isSource), ...byWords];
  const weak = cover(corpus, evidence, documents[0] ?? -1) < STRONG_COVER;
  return { documents: [...new Set(documents)], weak, worth: (term) => worthOf(evidence, term) };
}

/** The areas, categories and subcategories whose name has every word of a text; with `loosely`, or whose features do. */
export function findPlaces({ store }: Corpus, text: string, filter: Filter, loosely: boolean): AbstractNode[] {
  const wanted = textTerms(text);
  if (text && wanted.length === 0) return [];
  return store
    .memo("abstract nodes", () => store.hierarchy.nodes())
    .filter((node) => {
      if (!filter.abstract(node)) return false;
      const own = textTerms([nameOf(node.place), ...(loosely ? node.features : [])].join(" "));
      return wanted.every((term) => own.includes(term));
    });
}
