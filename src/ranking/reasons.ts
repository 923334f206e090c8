import { at } from "../graph/collections.ts";
import { isSearchable, termOf } from "../words/terms.ts";
import { splitWords } from "../words/words.ts";
import type { Corpus } from "./corpus.ts";
import type { Evidence } from "./evidence.ts";
import type { Spread } from "./spread.ts";

const WORDS_SHOWN = 4;
const CLEAR = 0.3;
const FELT = 0.08;

/** Says why a document was ranked, in a few words. */
export class Reasons {
  private readonly corpus: Corpus;
  private readonly evidence: Evidence;
  /** The text's words, the most telling first. */
  private readonly words: { word: string; term: number }[];

  constructor(corpus: Corpus, evidence: Evidence) {
    this.corpus = corpus;
    this.evidence = evidence;
    const { issue, weights, matches } = evidence;
    const written = splitWords(`${issue.title} ${issue.prose} ${issue.code}`).filter(isSearchable);
    const worth = (term: number): number => (weights.all.get(term) ?? 0) * matches.rarity(term);
    this.words = [...new Map(written.reverse().map((word) => [termOf(word), word]))]
      .filter(([term]) => weights.all.has(term))
      .sort(([a], [b]) => worth(b) - worth(a))
      .slice(0, 40)
      .map(([term, word]) => ({ word, term }));
  }

  private through({ values, sources }: Spread, document: number, verb: string): string | false {
    const source = sources.get(document);
    if (source === undefined || (values.get(document) ?? 0) < FELT) return false;
    const { localId, name } = this.corpus.node(source);
    return `${verb} ${localId || name}`;
  }

  of(document: number): string {
    const { anchors, matches, named, usedByNamed, tested } = this.evidence;
    const file = at(this.corpus.layout.fileOf, document);
    const frame = anchors.frames.get(document) ?? 0;
    const isNamed = Object.values(anchors.names).some((names) => (names.get(document) ?? 0) >= CLEAR);
    const words = this.words.filter(({ term }) => matches.holds(term, "text", document)).slice(0, WORDS_SHOWN);
    const reasons = [
      frame > 0 && (frame === 1 ? "innermost frame of the stack trace" : "in the stack trace"),
      anchors.lines.has(document) && "at a cited line",
      isNamed && "named in the text",
      (anchors.paths.get(file) ?? 0) >= CLEAR && "its file is cited",
      (named.get(document) ?? 0) < CLEAR && this.through(usedByNamed, document, "used by"),
      this.through(tested, document, "tested by"),
    ].filter((reason) => reason !== false);
    const matched = words.length > 0 ? [`matches ${words.map(({ word }) => word).join(", ")}`] : [];
    return [...reasons.slice(0, 2), ...matched].join("; ") || "near the best matches";
  }
}
