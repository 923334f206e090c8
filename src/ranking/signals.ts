import { at, ensure } from "../graph/collections.ts";
import { isHeader, isSpecialMember } from "../languages/naming.ts";
import { type Term, textTerms } from "../words/terms.ts";
import type { Corpus } from "./corpus.ts";
import { coverageSignals } from "./coverage.ts";
import type { Evidence } from "./evidence.ts";
import type { Field } from "./hits.ts";
import { moduleParts } from "./layout.ts";
import type { Weights } from "./matches.ts";
import { Quotes } from "./quotes.ts";
import { add, raise, type Sparse } from "./sparse.ts";

/** For each signal, its value for each candidate. Most lie between 0 and 1. A rare and telling one is larger, so that fitting shrinks it less. */
export type Signals = Record<string, number[]>;
export type Signal = (document: number) => number;

export const MAX_LINES_READ = 250;

export const dense =
  (values: Float32Array, holder?: Uint32Array): Signal =>
  (document) =>
    values[holder ? (holder[document] ?? 0) : document] ?? 0;
export const sparse =
  (values: Sparse, holder?: Uint32Array): Signal =>
  (document) =>
    values.get(holder ? (holder[document] ?? 0) : document) ?? 0;
/** Brings a sum with no bound into 0 to 1; `half` gives a half. */
export const damped =
  (signal: Signal, half: number): Signal =>
  (document) => {
    const value = signal(document);
    return value / (value + half);
  };

export function byFile({ layout }: Corpus, values: Sparse, merge: typeof raise = raise): Signal {
  const files: Sparse = new Map();
  for (const [document, value] of values) merge(files, layout.fileOf[document] ?? 0, value);
  return sparse(files, layout.fileOf);
}

function wordSignals(corpus: Corpus, { scores, weights, matches }: Evidence): Record<string, Signal> {
  const { fileOf, groupOf } = corpus.layout;
  /** How much of a name the text says. */
  const said = (name: string, query: Weights): number => {
    const terms = textTerms(name);
    const words = terms.length > 2 ? terms.slice(0, -1) : terms;
    const hits = words.filter((term) => query.has(term));
    const rarity = hits.reduce((sum, term) => sum + matches.rarity(term) * Math.min(1, query.get(term) ?? 1), 0);
    return (hits.length / (words.length || 1)) ** 2 * Math.min(1, rarity / 8);
  };
  const stem = (document: number): string => moduleParts(corpus.layout.pathOf(document)).at(-1) ?? "";
  const { title, all } = scores;
  return {
    text: dense(all.text),
    doc: dense(all.doc),
    features: dense(all.features),
    group: dense(all.group, groupOf),
    file: dense(all.file, fileOf),
    path: dense(all.path, fileOf),
    "title.features": dense(title.features),
    "title.group": dense(title.group, groupOf),
    "title.name": (document) => said(corpus.name(document), weights.title),
    "title.fileName": (document) => said(stem(document), weights.title),
  };
}

/** Places in the order of the candidates, which tell what shares of the best score do not: how clear a lead is. */
function rankSignals({ layout }: Corpus, { scores, rough }: Evidence, candidates: number[]): Record<string, Signal> {
  const own = candidates.filter((document) => layout.roleOf(document) === "source");
  const ranked = (signal: Signal): Signal => {
    const values = [...new Set(own.map(signal))].sort((a, b) => b - a);
    const places = new Map(values.map((value, index) => [value, value > 0 ? (index + 1) ** -0.5 : 0]));
    return (document) => places.get(signal(document)) ?? 0;
  };
  return {
    "rank.rough": ranked(dense(rough)),
    "rank.text": ranked(dense(scores.all.text)),
    "rank.file": ranked(dense(scores.all.file, layout.fileOf)),
    "rank.titleFile": ranked(dense(scores.title.file, layout.fileOf)),
  };
}

/** The names that the title and the sentences give as code, and how much of the title a candidate accounts for. */
function keySignals(
  { layout }: Corpus,
  { issue, weights, matches }: Evidence,
  candidates: number[],
): Record<string, Signal> {
  const keys = issue.mentions.filter(({ isCode, place }) => isCode && place !== "code");
  const terms = keys.flatMap(({ parts }) => parts.flatMap((part) => textTerms(part).slice(-1)));
  const cover = (wanted: Term[], fields: [Exclude<Field, "group">, Uint32Array?][]): Signal => {
    const sums: Sparse = new Map();
    let whole = 0;
    for (const term of new Set(wanted.filter((each) => weights.all.has(each)))) {
      const holds = (document: number): boolean =>
        fields.some(([field, holder]) => matches.holds(term, field, holder?.[document] ?? document));
      const holding = candidates.filter(holds);
      // Only a template word has a weight below 1 in the title.
      const worth = matches.rarity(term) * Math.min(1, weights.title.get(term) ?? 1);
      for (const document of holding) add(sums, document, worth);
      if (holding.length > 0) whole += worth;
    }
    return (document) => (sums.get(document) ?? 0) / (whole + 3);
  };
  const title = [...weights.title.keys()];
  return {
    "keys.text": cover(terms, [["text"]]),
    "keys.file": cover(terms, [["file", layout.fileOf]]),
    "title.cover": cover(title, [["text"], ["name", layout.groupOf], ["path", layout.fileOf]]),
    "title.coverNames": cover(title, [["name"], ["name", layout.groupOf], ["path", layout.fileOf]]),
  };
}

function anchorSignals(corpus: Corpus, { anchors, named }: Evidence): Record<string, Signal> {
  const { fileOf } = corpus.layout;
  const { parent } = corpus.documents;
  return {
    frame: (document) => 2 * (anchors.frames.get(document) ?? 0),
    inTrace: (document) => Number(anchors.frames.has(document)),
    frameFile: byFile(corpus, anchors.frames),
    citedLine: (document) => 4 * (anchors.lines.get(document) ?? 0),
    citedPath: sparse(anchors.paths, fileOf),
    citedModule: sparse(anchors.modules, fileOf),
    namedInTitle: sparse(anchors.names.title),
    namedInProse: sparse(anchors.names.prose),
    namedInCode: sparse(anchors.names.code),
    ownerNamed: sparse(named, parent),
    fileNamedInTitle: byFile(corpus, anchors.names.title),
    fileNamed: damped(byFile(corpus, named, add), 1),
  };
}

function edgeSignals(corpus: Corpus, evidence: Evidence): Record<string, Signal> {
  const { layout } = corpus;
  const testNames = new Map<Term, number>();
  for (const [test, value] of evidence.bestTests) {
    const name = moduleParts(layout.pathOf(test)).slice(-2).join(" ");
    for (const term of new Set(textTerms(name))) add(testNames, term, value / evidence.bestTests.size);
  }
  const testNamesake: Signal = (document) => {
    const terms = textTerms(moduleParts(layout.pathOf(document)).at(-1) ?? "");
    return terms.reduce((sum, term) => sum + (testNames.get(term) ?? 0), 0) / (terms.length || 1);
  };
  return {
    "edge.usedByNamed": damped(sparse(evidence.usedByNamed.values), 0.2),
    "edge.twoFromNamed": damped(sparse(evidence.twoFromNamed.values), 0.1),
    "edge.usesNamed": damped(sparse(evidence.usesNamed.values), 0.2),
    "edge.usedByMatches": damped(sparse(evidence.usedByMatches.values), 0.3),
    "edge.usesMatches": damped(sparse(evidence.usesMatches.values), 0.3),
    "edge.tested": damped(sparse(evidence.tested.values), 0.5),
    "edge.fileTested": damped(byFile(corpus, evidence.tested.values, add), 1),
    "edge.users": (document) => Math.log1p(corpus.degree(document, "in")) / 4,
    "edge.fileUsers": (document) => Math.log1p(corpus.degree(at(layout.fileOf, document), "in")) / 4,
    testNamesake: damped(testNamesake, 0.2),
  };
}

function quoteSignals(corpus: Corpus, { issue, weights, matches }: Evidence): Record<string, Signal> {
  const rarity = (term: Term): number => (weights.all.has(term) ? matches.rarity(term) : 2);
  const read = new Map<number, Term[]>();
  const termsOf = (document: number): Term[] =>
    ensure(read, document, () => textTerms(corpus.ownText(document, MAX_LINES_READ)));
  const overlaps = (text: string): [pairs: Signal, run: Signal] => {
    const quotes = new Quotes(text, rarity);
    const known = new Map<number, ReturnType<Quotes["overlap"]>>();
    const of = (document: number): ReturnType<Quotes["overlap"]> =>
      ensure(known, document, () => quotes.overlap(text ? termsOf(document) : []));
    return [(document) => of(document).pairs, (document) => of(document).run];
  };
  const [prosePairs] = overlaps(issue.prose || issue.title);
  const [codePairs, codeRun] = overlaps(issue.code);
  const [, errorRun] = overlaps(issue.errors);
  return {
    prosePairs: damped(prosePairs, 20),
    codePairs: damped(codePairs, 30),
    codeQuote: damped(codeRun, 40),
    errorQuote: damped(errorRun, 25),
  };
}

function shapeSignals(corpus: Corpus): Record<string, Signal> {
  const { documents, layout } = corpus;
  const isKind =
    (kind: string): Signal =>
    (document) =>
      Number(corpus.kind(document) === kind);
  return {
    size: (document) => Math.log1p(at(documents.length, document)) / 6,
    lines: (document) => (corpus.kind(document) === "class" ? 0 : Math.log1p(at(documents.lineCount, document)) / 5),
    fileSize: (document) => Math.log1p(at(documents.lineCount, at(layout.fileOf, document))) / 7,
    isFile: isKind("file"),
    isClass: isKind("class"),
    isVariable: isKind("variable"),
    isSpecial: (document) => Number(isSpecialMember(corpus.name(document))),
    isPrivate: (document) => Number(/^[_#][^_]/.test(corpus.name(document))),
    depth: (document) => layout.pathOf(document).split("/").length / 5,
    isApart: (document) => 3 * Number(layout.roleOf(document) !== "source"),
    isHeader: (document) => Number(isHeader(layout.pathOf(document))),
  };
}

/** How well the other files of the same subcategory, and of the same folder, match. */
function companySignals(corpus: Corpus, { rough }: Evidence, candidates: number[]): Record<string, Signal> {
  const own = candidates.filter((document) => corpus.layout.roleOf(document) === "source");
  const best: Sparse = new Map();
  for (const document of own) raise(best, at(corpus.layout.fileOf, document), at(rough, document));
  const most = Math.max(...best.values(), 0.001);
  const worths = new Map(own.map((document) => [document, (at(rough, document) / most) ** 4]));
  const company = (keyOf: (file: number) => string): Signal => {
    const sums = new Map<string, number>();
    const worth = (file: number): number => ((best.get(file) ?? 0) / most) ** 4;
    for (const file of best.keys()) sums.set(keyOf(file), (sums.get(keyOf(file)) ?? 0) + worth(file));
    return damped((document) => {
      const file = at(corpus.layout.fileOf, document);
      return Math.max(0, (sums.get(keyOf(file)) ?? 0) - worth(file));
    }, 1);
  };
  return {
    subcategory: company((file) => corpus.place(file)),
    folder: company((file) => corpus.layout.pathOf(file).replace(/[^/]*$/, "")),
    sumInFile: damped(byFile(corpus, worths, add), 2),
    bestInFile: (document) => (best.get(at(corpus.layout.fileOf, document)) ?? 0) / most,
  };
}

/** With `wanted`, only the signals that it has a weight for. */
export function measureSignals(
  corpus: Corpus,
  evidence: Evidence,
  candidates: number[],
  wanted?: Record<string, number>,
): Signals {
  const signals = {
    ...wordSignals(corpus, evidence),
    ...rankSignals(corpus, evidence, candidates),
    ...keySignals(corpus, evidence, candidates),
    ...coverageSignals(corpus, evidence, candidates),
    ...anchorSignals(corpus, evidence),
    ...edgeSignals(corpus, evidence),
    ...quoteSignals(corpus, evidence),
    ...shapeSignals(corpus),
    ...companySignals(corpus, evidence, candidates),
  };
  const measured = Object.entries(signals).filter(([name]) => !wanted || wanted[name]);
  return Object.fromEntries(measured.map(([name, signal]) => [name, candidates.map(signal)]));
}
