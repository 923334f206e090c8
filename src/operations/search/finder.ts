// Decides, for one search, which of names, exact lines and meaning answer it, and in what order.
import { isApart } from "../../hierarchy/places.ts";
import type { Context } from "../../indexer/query-context.ts";
import type { Corpus } from "../../ranking/corpus.ts";
import { ResourceCorpus } from "../../ranking/resources.ts";
import type { AbstractNode } from "../../store/hierarchy.ts";
import type { StoredResource } from "../../store/resources.ts";
import type { Term } from "../../words/terms.ts";
import { filesHolding, findByName, findLines, productionFirst } from "./exact.ts";
import { findByFeatures, findPlaces } from "./features.ts";
import { type Filter, makeFilter, type SearchLimits } from "./filter.ts";
import { regexPattern } from "./regex.ts";
import { blend, type FoundResource, ResourceFinder } from "./resources.ts";
import { literalPattern, type Snippet, wordsOf } from "./snippets.ts";

/** A document, an abstract node or a resource. */
export type Found = number | AbstractNode | FoundResource;

/** How often a name or a text occurs in what was searched. */
export interface Occurrences {
  text: string;
  /** How it was looked for: as whole words, also inside words, or as a regular expression. */
  as: "words" | "text" | "regex";
  lines: number;
  files: number;
  definitions: number;
  calls: number;
}

export interface Findings {
  found: Found[];
  /** How many of the first it takes to give every line that has the very name or text. */
  exact: number;
  occurrences: Occurrences[];
  weak?: boolean;
}

/** All that has one name or text. */
interface Lookup {
  text: string;
  as: Occurrences["as"];
  named: number[];
  namedResources: FoundResource[];
  code: Map<number, Snippet[]>;
  resources: Map<StoredResource, Snippet[]>;
}

const PLACES_SHOWN = 2;
/** So many words do not stand together in the code by chance. */
const PHRASE_WORDS = 3;
/** Fewer words may be a topic. Their lines follow the best matches by meaning, unless there are more than this. */
const TOPIC_LINES = 30;
const BY_MEANING = 10;
/** Spelt as no question is. */
const LOOKS_LITERAL = /[_(){}[\]=<>%$@\\]|\w[.:/#]\w|[a-z][A-Z]/;
const QUOTED = /^(["'`])((?:(?!\1).)+)\1$/s;
const SPELT_AS_NAME = /\w_\w|[a-z][A-Z]/;

const linesOf = ({ code, resources }: Lookup): Snippet[] => [...code.values(), ...resources.values()].flat();
const isEmpty = ({ named, namedResources, code, resources }: Lookup): boolean =>
  named.length + namedResources.length + code.size + resources.size === 0;

/** One search: its filter, and the lines on which it has found literal text. */
export class Finder {
  readonly filter: Filter;
  readonly snippets = new Map<number, Snippet[]>();
  /** How much a term of the question tells. */
  worth: (term: Term) => number = () => 0;
  private readonly context: Context;
  private readonly corpus: Corpus;
  private readonly limits: SearchLimits;
  private readonly resources: ResourceFinder;

  constructor(context: Context, corpus: Corpus, limits: SearchLimits) {
    this.context = context;
    this.corpus = corpus;
    this.filter = makeFilter(context, corpus, limits);
    this.limits = limits;
    this.resources = new ResourceFinder(new ResourceCorpus(context), this.filter);
  }

  everything(): Findings {
    const found = [...this.allCode(), ...this.resources.everything(this.limits.lines !== undefined)];
    return { found, exact: 0, occurrences: [] };
  }

  literals(terms: string[], as: "text" | "regex"): Findings {
    return this.listed(terms.map((term) => this.lookUp(term, as)));
  }

  async features(text: string): Promise<Findings> {
    const { found, weak } = await this.similarCode(text);
    const similar = this.resources.passages(text);
    return {
      found: blend({ text, code: found, exactCode: 0, weak, exact: [], similar }),
      exact: 0,
      occurrences: [],
      weak,
    };
  }

  /** `phrases` may be questions, names or quoted texts; `given` terms are never questions. */
  async auto(phrases: string[], given: string[]): Promise<Findings> {
    const lookups = given.map((term) => this.wholeOrInside(term));
    const questions: string[] = [];
    for (const phrase of phrases.map((each) => each.trim())) {
      const lookup = this.asLiteral(phrase);
      if (lookup) lookups.push(lookup);
      else questions.push(phrase);
    }
    if (questions.length === 0 && !lookups.every(isEmpty)) return this.listed(lookups, await this.orderOf(lookups));
    const exact = this.listed(lookups);
    const loose = await this.answer(
      questions.length > 0 ? questions : lookups.map(({ text }) => text),
      questions.length > 0,
    );
    // A few answers to the question come first, where a long list of lines would bury them.
    const leading = loose.found.slice(0, 3);
    return {
      found: [...new Set([...leading, ...exact.found, ...loose.found])],
      exact: exact.exact > 0 ? new Set([...leading, ...exact.found]).size : loose.exact,
      occurrences: [...exact.occurrences, ...loose.occurrences],
      weak: questions.length > 0 && loose.weak,
    };
  }

  /** With no text: the abstract nodes and files, or the definitions if there is one file or a range of lines. */
  private allCode(): Found[] {
    const { corpus, filter } = this;
    const files = corpus.documents.starts.slice(0, -1).filter(filter.file);
    if (files.length > 1 && !this.limits.lines) {
      return [...findPlaces(corpus, "", filter, false), ...productionFirst(corpus, files)];
    }
    const documents = files.flatMap((file) => corpus.layout.documentsIn(file)).filter(filter.document);
    const definitions = documents.filter((document) => corpus.kind(document) !== "file");
    if (this.limits.lines && definitions.length > 0) return definitions;
    return [...findPlaces(corpus, "", filter, false), ...documents];
  }

  private lookUp(text: string, as: Lookup["as"]): Lookup {
    const pattern = as === "regex" ? regexPattern(text) : literalPattern(text, as === "words");
    return {
      text,
      as,
      named: as === "regex" ? [] : findByName(this.corpus, text).filter(this.filter.document),
      namedResources: as === "regex" ? [] : this.resources.names([text]),
      code: findLines(this.corpus, pattern, this.filter),
      resources: this.resources.lines(pattern),
    };
  }

  /** Looking inside words can mean reading every file, so it comes second. */
  private wholeOrInside(text: string): Lookup {
    const whole = this.lookUp(text, "words");
    return isEmpty(whole) ? this.lookUp(text, "text") : whole;
  }

  /** Undefined for a question or a topic. A plain word is a name if the code defines or calls it. */
  private asLiteral(phrase: string): Lookup | undefined {
    const quoted = QUOTED.exec(phrase)?.[2];
    if (quoted?.trim()) return this.lookUp(quoted, "text");
    if (/\s/.test(phrase)) return undefined;
    if (!/^\p{L}\p{Ll}*$/u.test(phrase)) return this.wholeOrInside(phrase);
    const lookup = this.lookUp(phrase, "words");
    return lookup.named.length > 0 || linesOf(lookup).some(({ kind }) => kind === "call") ? lookup : undefined;
  }

  /** A plain word may be on very many lines, so the files that are most about it come first. */
  private async orderOf(lookups: Lookup[]): Promise<number[]> {
    if (lookups.some(({ text }) => /[^a-z]/.test(text))) return [];
    const text = lookups.map((lookup) => lookup.text).join(" ");
    return (await findByFeatures(this.context, this.corpus, text, this.filter)).documents;
  }

  /** Notes the lines, and gives the documents: definitions, then file by file, those with calls first. */
  private keep(lookups: Lookup[], preferred: number[] = []): number[] {
    const { fileOf } = this.corpus.layout;
    const held = new Map<number, Set<Lookup>>();
    for (const lookup of lookups) {
      for (const [document, snippets] of lookup.code) {
        const byLine = new Map([...snippets, ...(this.snippets.get(document) ?? [])].map((each) => [each.line, each]));
        this.snippets.set(
          document,
          [...byLine.values()].sort((a, b) => a.line - b.line),
        );
        held.set(document, (held.get(document) ?? new Set<Lookup>()).add(lookup));
      }
    }
    const places = new Map([...new Set(preferred.map((each) => fileOf[each]))].map((file, place) => [file, place]));
    const has = (document: number, wanted: Snippet["kind"]): boolean =>
      this.snippets.get(document)?.some(({ kind }) => kind === wanted) ?? false;
    const defines = (document: number): boolean => has(document, "definition");
    const calling = new Set([...held.keys()].filter((each) => has(each, "call")).map((each) => fileOf[each]));
    const placeOf = (document: number): number =>
      places.get(fileOf[document]) ?? places.size + Number(!calling.has(fileOf[document]));
    const holders = [...held]
      .sort(([a, inA], [b, inB]) => inB.size - inA.size || placeOf(a) - placeOf(b) || a - b)
      .map(([document]) => document);
    const named = lookups.flatMap((lookup) => lookup.named);
    return productionFirst(this.corpus, [...new Set([...named, ...holders.filter(defines), ...holders])]);
  }

  private occurrencesOf(lookup: Lookup): Occurrences[] {
    const lines = linesOf(lookup);
    // A path or a dotted name can be found without being written anywhere.
    if (lines.length === 0 && !isEmpty(lookup)) return [];
    const count = (kind: Snippet["kind"]): number => lines.filter((line) => line.kind === kind).length;
    const files = new Set([...lookup.code.keys()].map((each) => this.corpus.layout.fileOf[each])).size;
    const counts = { files: files + lookup.resources.size, definitions: count("definition"), calls: count("call") };
    return [{ text: lookup.text, as: lookup.as, lines: lines.length, ...counts }];
  }

  private isSource(document: number): boolean {
    return this.corpus.layout.roleOf(document) === "source";
  }

  private listed(lookups: Lookup[], preferred?: number[]): Findings {
    const code = this.keep(lookups, preferred);
    const named = lookups.flatMap(({ namedResources }) => namedResources);
    const exact = [...named, ...this.resources.keep(lookups.map(({ resources }) => resources))];
    const exactCode = code.filter((document) => this.isSource(document)).length || code.length;
    const found = blend({ text: "", code, exactCode, weak: false, exact, similar: [] });
    return { found, exact: found.length, occurrences: lookups.flatMap((lookup) => this.occurrencesOf(lookup)) };
  }

  private async similarCode(text: string): Promise<{ found: Found[]; weak: boolean }> {
    const { documents, weak, worth } = await findByFeatures(this.context, this.corpus, text, this.filter);
    this.worth = worth;
    const places = findPlaces(this.corpus, text, this.filter, this.limits.path !== undefined);
    const leading = places.filter(({ place }) => !isApart(place)).slice(0, PLACES_SHOWN);
    return { found: [...documents.slice(0, 3), ...leading, ...documents, ...places], weak };
  }

  /** The words of a question that are spelt as names, and that no file has. */
  private absentNames(text: string): Occurrences[] {
    return [...new Set(wordsOf(text).filter((word) => SPELT_AS_NAME.test(word)))]
      .filter((word) => {
        const pattern = literalPattern(word, true);
        const terms = pattern.required;
        return terms.length > 0 && filesHolding(this.corpus, terms).length === 0 && !this.resources.has(pattern);
      })
      .map((word) => ({ text: word, as: "words", lines: 0, files: 0, definitions: 0, calls: 0 }));
  }

  /** By meaning. A question's very words lead if they are spelt like code, or are a whole phrase, or meaning is weak. */
  private async answer(questions: string[], mayOccur: boolean): Promise<Findings> {
    const text = questions.join(", ");
    const { found, weak } = await this.similarCode(text);
    const isLiteral = (phrase: string): boolean => LOOKS_LITERAL.test(phrase) || wordsOf(phrase).length >= PHRASE_WORDS;
    // A question in plain words is not cut off inside one.
    const mayBeCut = (phrase: string): boolean => weak && (!/\s/.test(phrase) || LOOKS_LITERAL.test(phrase));
    const lookups = (mayOccur ? questions : []).map((phrase) =>
      mayBeCut(phrase) ? this.wholeOrInside(phrase) : this.lookUp(phrase, "words"),
    );
    const leading = lookups.filter((lookup) => weak || isLiteral(lookup.text));
    const following = lookups.filter((lookup) => !leading.includes(lookup) && linesOf(lookup).length <= TOPIC_LINES);
    const holders = this.keep(leading);
    const own = holders.filter((document) => this.isSource(document));
    const first = own.length > 0 ? own : holders;
    const inResources = [
      ...lookups.flatMap(({ namedResources }) => namedResources),
      ...this.resources.keep(leading.map(({ resources }) => resources)),
    ];
    // Docs put every question into words, so their having its very words does not make them the answer.
    const exact = inResources.filter(
      ({ resource }) => weak || LOOKS_LITERAL.test(text) || resource.category !== "docs",
    );
    const code = [...new Set([...first, ...found, ...holders])];
    const similar = [...inResources, ...this.resources.passages(text)];
    const isTold = (lookup: Lookup): boolean => !isEmpty(lookup) || (weak && !/\s/.test(lookup.text));
    const ranked = blend({ text, code, exactCode: first.length, weak, exact, similar });
    const lines = [...holders, ...inResources, ...this.listed(following).found];
    const page = new Set([...ranked.slice(0, Math.max(BY_MEANING, first.length + exact.length)), ...lines]);
    return {
      found: [...page, ...ranked],
      exact: lines.length > 0 ? page.size : 0,
      occurrences: [
        ...(mayOccur ? this.absentNames(text) : []),
        ...lookups.filter(isTold).flatMap((lookup) => this.occurrencesOf(lookup)),
      ],
      weak: weak && first.length + exact.length === 0,
    };
  }
}
