// Signals of how far a short text and a candidate's names say the same thing. Unlike BM25, a word counts once, whether
// it is met by itself, by a synonym or by an abbreviation.
import { at, ensure } from "../graph/collections.ts";
import { isSearchable, type Term, termOf } from "../words/terms.ts";
import { splitWords } from "../words/words.ts";
import type { Corpus } from "./corpus.ts";
import type { Evidence } from "./evidence.ts";
import { moduleParts } from "./layout.ts";
import { synonymsOf } from "./query-terms.ts";
import type { Signal } from "./signals.ts";

/** One word of the title. */
interface Concept {
  word: string;
  term: Term;
  synonyms: Term[];
  worth: number;
}

const MAX_CONCEPTS = 24;
/** A word that the code lacks would otherwise outweigh all the others. */
const MAX_RARITY = 5;
const SYNONYM = 0.6;
const ABBREVIATION = 0.8;
const LEAST_ABBREVIATION = 3;

function conceptsOf({ issue, weights, matches }: Evidence): Concept[] {
  const words = new Map(
    splitWords(issue.title)
      .filter(isSearchable)
      .map((word) => [termOf(word), word]),
  );
  return [...words].slice(0, MAX_CONCEPTS).map(([term, word]) => ({
    word,
    term,
    synonyms: synonymsOf(term),
    worth: Math.min(1, weights.title.get(term) ?? 0) * Math.min(MAX_RARITY, matches.rarity(term)),
  }));
}

/** How nearly a word of a name says a concept, from 0 to 1. */
function nearness(concept: Concept, word: string): number {
  const term = termOf(word);
  if (term === concept.term) return 1;
  const [short, long] = word.length < concept.word.length ? [word, concept.word] : [concept.word, word];
  if (short.length >= LEAST_ABBREVIATION && long.startsWith(short)) return ABBREVIATION;
  return concept.synonyms.includes(term) ? SYNONYM : 0;
}

export function coverageSignals(corpus: Corpus, evidence: Evidence, candidates: number[]): Record<string, Signal> {
  const { layout, documents } = corpus;
  const concepts = conceptsOf(evidence);
  const whole = concepts.reduce((sum, { worth }) => sum + worth, 0) || 1;
  const compared = new Map<string, { ofConcepts: number[]; said: number }>();
  const compare = (name: string): { ofConcepts: number[]; said: number } =>
    ensure(compared, name, () => {
      const words = splitWords(name).filter(isSearchable);
      const table = words.map((word) => concepts.map((concept) => nearness(concept, word)));
      const said = table.reduce((sum, row) => sum + Math.max(0, ...row), 0) / (words.length || 1);
      return { said, ofConcepts: concepts.map((_, index) => Math.max(0, ...table.map((row) => row[index] ?? 0))) };
    });
  const fileOf = (document: number): number => at(layout.fileOf, document);
  const own = (document: number): string => corpus.name(document);
  const owner = (document: number): string => corpus.node(document).localId.split(".").slice(0, -1).join(" ");
  const stem = (document: number): string => moduleParts(layout.pathOf(document)).at(-1) ?? "";
  const folder = (document: number): string => moduleParts(layout.pathOf(document)).slice(-3, -1).join(" ");

  type Holds = (document: number, concept: Concept, index: number) => number;
  const inName =
    (nameOf: (document: number) => string): Holds =>
    (document, _, index) =>
      compare(nameOf(document)).ofConcepts[index] ?? 0;
  const inField =
    (field: "text" | "doc" | "file", holder = (document: number): number => document): Holds =>
    (document, { term, synonyms }) => {
      const holds = (each: Term): boolean => evidence.matches.holds(each, field, holder(document));
      return holds(term) ? 1 : synonyms.some((each) => evidence.weights.all.has(each) && holds(each)) ? SYNONYM : 0;
    };
  const cover =
    (...places: Holds[]): Signal =>
    (document) =>
      concepts.reduce(
        (sum, concept, index) =>
          sum + concept.worth * Math.max(...places.map((holds) => holds(document, concept, index))),
        0,
      ) / whole;
  const said =
    (nameOf: (document: number) => string): Signal =>
    (document) =>
      compare(nameOf(document)).said ** 2;
  /** What the candidates of one file have between them. */
  const names = new Map<number, string>();
  for (const document of candidates)
    names.set(fileOf(document), `${names.get(fileOf(document)) ?? ""} ${own(document)}`);
  const parentOf = (document: number): number =>
    document === fileOf(document) ? document : at(documents.parent, document);
  return {
    "cover.name": cover(inName(own)),
    "cover.names": cover(inName(own), inName(owner), inName(stem), inName(folder)),
    "cover.doc": cover(inName(own), inField("doc")),
    "cover.text": cover(inName(own), inField("text")),
    "cover.around": cover(
      inField("text"),
      inField("text", parentOf),
      inField("doc", fileOf),
      inName(owner),
      inName(stem),
    ),
    "cover.file": cover(inField("file", fileOf), inName(stem), inName(folder)),
    "cover.fileName": cover(inName(stem)),
    "cover.folder": cover(inName(folder)),
    "cover.namesInFile": cover(
      inName((document) => names.get(fileOf(document)) ?? ""),
      inName(stem),
    ),
    "said.name": said(own),
    "said.owner": said(owner),
    "said.fileName": said(stem),
  };
}
