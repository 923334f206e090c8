// Search by meaning: finds the code and the parts of the map that do what a text says.
import { nameOf } from "../../hierarchy/places.ts";
import type { Context } from "../../indexer/query-context.ts";
import type { Corpus } from "../../ranking/corpus.ts";
import { type Evidence, gatherEvidence, worthOf } from "../../ranking/evidence.ts";
import { readIssue } from "../../ranking/issue.ts";
import { likenessTo } from "../../ranking/likeness.ts";
import { taskOf } from "../../ranking/query-form.ts";
import { acrossFiles, rank } from "../../ranking/ranking.ts";
import { top } from "../../ranking/sparse.ts";
import type { AbstractNode } from "../../store/hierarchy.ts";
import { type Term, textTerms } from "../../words/terms.ts";
import type { Filter } from "./filter.ts";
import { warnOfLostEmbeddings } from "./lost-embeddings.ts";

export interface FeatureMatches {
  /** Best first. */
  documents: number[];
  /** No file stands out, or even the best match lacks most of what was asked for. */
  weak: boolean;
  /** How much a term of the query tells. */
  worth(term: Term): number;
}

/** What scores less than this share of the best is no match. */
export const LEAST_SHARE = 0.4;
const LEAST_LIKENESS = 0.25;
const STRONG_LIKENESS = 0.5;
/** An answer is weak if its first file has less of the ranker's belief than this, or its first hit less of the query. */
const STRONG_SHARE = 0.4;
const STRONG_COVER = 0.35;
const ASKS_FOR_TESTS = /\b(tests?|specs?|examples?|benchmarks?)\b/i;

/** The share of the query's rarity that a document or its path has. */
function cover({ layout }: Corpus, { weights, matches }: Evidence, document: number): number {
  let whole = 0;
  let held = 0;
  for (const term of weights.title.keys()) {
    const holds =
      matches.holds(term, "text", document) ||
      matches.holds(term, "features", document) ||
      matches.holds(term, "path", layout.fileOf[document] ?? 0);
    whole += matches.rarity(term);
    if (holds) held += matches.rarity(term);
  }
  return held / (whole || 1);
}

/** A file adds nothing once one of its definitions is listed. */
function withoutRepeats({ layout }: Corpus, documents: number[]): number[] {
  const seen = new Set<number>();
  return documents.filter((document) => {
    if (seen.has(document)) return false;
    seen.add(document).add(layout.fileOf[document] ?? 0);
    return true;
  });
}

/** The files and definitions that do what a text says. The best get the fitted ranking; the rest follow by words. */
export async function findByFeatures(
  context: Context,
  corpus: Corpus,
  text: string,
  filter: Filter,
): Promise<FeatureMatches> {
  const task = taskOf(text);
  const evidence = gatherEvidence(corpus, readIssue(text), task);
  const { rough } = evidence;
  const { fileOf } = corpus.layout;
  const [leader] = top(rough, 1, filter.document);
  warnOfLostEmbeddings(context);
  const likeness = await likenessTo(context, corpus.documents, evidence.issue);
  const floor = leader === undefined ? Infinity : LEAST_SHARE * (rough[leader] ?? 0);
  const matches = (document: number): boolean => (rough[document] ?? 0) >= floor && filter.document(document);
  const contends = (document: number): boolean =>
    matches(document) || ((likeness.get(document) ?? 0) >= LEAST_LIKENESS && filter.document(document));
  const ranked = rank(corpus, evidence, likeness, task, contends);
  // A topic is spread over files, but the rivals for one behaviour are often neighbours.
  const ordered = task === "behaviour" ? ranked : acrossFiles(ranked, ({ document }) => fileOf[document]);
  const head = ordered.map(({ document }) => document);
  const byWords = top(rough, Infinity, matches);
  const isSource = (document: number): boolean => corpus.layout.roleOf(document) === "source";
  const documents = ASKS_FOR_TESTS.test(text)
    ? [...head.slice(0, 5).flatMap((best, index) => [best, byWords[index] ?? best]), ...head, ...byWords]
    : [...head.filter(isSource), ...byWords.filter(isSource), ...byWords];
  const [best = -1] = documents;
  const inFile = ranked.filter(({ document }) => fileOf[document] === fileOf[best]);
  const isFlat = inFile.reduce((sum, { share }) => sum + share, 0) < STRONG_SHARE;
  // A match by meaning need share no word.
  const lacksWords = cover(corpus, evidence, best) < STRONG_COVER && (likeness.get(best) ?? 0) < STRONG_LIKENESS;
  return {
    documents: withoutRepeats(corpus, documents),
    weak: isFlat || lacksWords,
    worth: (term) => worthOf(evidence, term),
  };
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
