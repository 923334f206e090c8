import { RpgraphError } from "../../graph/errors.ts";
import { splitId } from "../../graph/ids.ts";
import type { GraphNode } from "../../graph/types.ts";
import { isApart } from "../../hierarchy/places.ts";
import { type Context, checkChoice, checkCount } from "../../indexer/query-context.ts";
import { filesAt } from "../../ranking/anchors.ts";
import { Corpus } from "../../ranking/corpus.ts";
import { ResourceCorpus } from "../../ranking/resources.ts";
import { type AbstractNode, toGraphNode } from "../../store/hierarchy.ts";
import { publicNode, type StoredNode } from "../../store/nodes.ts";
import { findByFeatures, findPlaces } from "./features.ts";
import { type Filter, makeFilter, type SearchLimits } from "./filter.ts";
import { blend, type FoundResource, ResourceFinder } from "./resources.ts";
import { findSnippets, requiredTerms, type Snippet } from "./snippets.ts";

const MODES = ["auto", "features", "snippets"] as const;

export interface SearchOptions extends SearchLimits {
  mode?: (typeof MODES)[number];
  /** What snippet search looks for, where that differs from the text: paths, IDs or literal text. */
  terms?: string[];
  /** 10 by default; -1 for all. */
  limit?: number;
}

export interface SearchMatch extends GraphNode {
  /** The lines that hold the literal text, if that is how it was found. */
  snippets?: Snippet[];
}

export interface SearchResult {
  results: SearchMatch[];
  total: number;
}

/** A document, an abstract node or a resource. */
type Found = number | AbstractNode | FoundResource;

const DEFAULT_LIMIT = 10;
const MAX_QUERY = 10_000;
const MAX_TERMS = 50;
const PLACES_SHOWN = 2;
/** Spelt as no question is. */
const LOOKS_LITERAL = /[_(){}[\]=<>%$@\\]|\w[.:/]\w|[a-z][A-Z]/;

function productionFirst({ layout }: Corpus, documents: number[]): number[] {
  const apart = (document: number): number => Number(layout.roleOf(document) !== "source");
  return documents.toSorted((a, b) => apart(a) - apart(b));
}

/** The nodes whose ID, dotted name or path ends in `text`, the most used first. */
function findByName(corpus: Corpus, text: string): number[] {
  const exact = corpus.store.nodes.get(text);
  if (exact) return exact.kind === "resource" ? [] : [corpus.documents.ofNode(exact.n)];
  const files = filesAt(corpus, text).filter((file) => `/${corpus.layout.pathOf(file)}`.endsWith(`/${text}`));
  const dotted = text.replaceAll("::", ".").replace(/\(\)$/, "");
  const { path, localId = dotted } = splitId(dotted);
  const named = corpus.named(localId.split(".").at(-1) ?? "").filter((document) => {
    const node = corpus.node(document);
    return (
      `.${node.localId.replace(/#\d+/g, "")}`.endsWith(`.${localId}`) &&
      (localId === dotted || `/${node.path}`.endsWith(`/${path}`))
    );
  });
  const users = new Map(named.map((document) => [document, corpus.degree(document, "in")]));
  return productionFirst(corpus, [...files, ...named.sort((a, b) => (users.get(b) ?? 0) - (users.get(a) ?? 0))]);
}

/** One search: its filter, and the lines on which it has found literal text. */
class Finder {
  readonly snippets = new Map<number, Snippet[]>();
  private readonly context: Context;
  private readonly corpus: Corpus;
  private readonly filter: Filter;
  private readonly options: SearchOptions;
  private readonly resources: ResourceFinder;

  constructor(context: Context, corpus: Corpus, options: SearchOptions) {
    this.context = context;
    this.corpus = corpus;
    this.filter = makeFilter(context, corpus, options);
    this.options = options;
    this.resources = new ResourceFinder(new ResourceCorpus(context), this.filter);
  }

  everything(): Found[] {
    return [...this.allCode(), ...this.resources.everything(this.options.lines !== undefined)];
  }

  /** With no text: the abstract nodes and files, or the definitions if there is one file or a range of lines. */
  private allCode(): Found[] {
    const { corpus, filter } = this;
    const files = corpus.documents.starts.slice(0, -1).filter(filter.file);
    if (files.length > 1 && !this.options.lines) {
      return [...findPlaces(corpus, "", filter, false), ...productionFirst(corpus, files)];
    }
    const documents = files.flatMap((file) => corpus.layout.documentsIn(file)).filter(filter.document);
    const definitions = documents.filter((document) => corpus.kind(document) !== "file");
    if (this.options.lines && definitions.length > 0) return definitions;
    return [...findPlaces(corpus, "", filter, false), ...documents];
  }

  names(terms: string[]): number[] {
    return terms.flatMap((term) => findByName(this.corpus, term)).filter(this.filter.document);
  }

  /** Those that hold the most of the terms come first. */
  literals(terms: string[], wholeWords = false): number[] {
    const held = new Map<number, number>();
    for (const term of terms) {
      for (const [document, all] of findSnippets(this.corpus, term, wholeWords, this.filter.file)) {
        const snippets = all.filter(({ line }) => this.filter.line(line));
        if (snippets.length === 0 || !this.filter.document(document)) continue;
        const byLine = new Map([...(this.snippets.get(document) ?? []), ...snippets].map((each) => [each.line, each]));
        this.snippets.set(
          document,
          [...byLine.values()].sort((a, b) => a.line - b.line),
        );
        held.set(document, (held.get(document) ?? 0) + 1);
      }
    }
    const ordered = [...held].sort((a, b) => b[1] - a[1] || a[0] - b[0]).map(([document]) => document);
    return productionFirst(this.corpus, ordered);
  }

  exact(terms: string[]): Found[] {
    const code = [...new Set(productionFirst(this.corpus, [...this.names(terms), ...this.literals(terms)]))];
    const exact = [...this.resources.names(terms), ...this.resources.literals(terms, false)];
    return blend({ text: "", code, exactCode: code.length, weak: false, exact, similar: [] });
  }

  async features(text: string): Promise<Found[]> {
    const { found, weak } = await this.similarCode(text);
    return blend({ text, code: found, exactCode: 0, weak, exact: [], similar: this.resources.passages(text) });
  }

  private async similarCode(text: string): Promise<{ found: Found[]; weak: boolean }> {
    const { documents, weak } = await findByFeatures(this.context, this.corpus, text, this.filter);
    const places = findPlaces(this.corpus, text, this.filter, this.options.path !== undefined);
    const leading = places.filter(({ place }) => !isApart(place)).slice(0, PLACES_SHOWN);
    return { found: [...documents.slice(0, 3), ...leading, ...documents, ...places], weak };
  }

  async auto(text: string, terms: string[]): Promise<Found[]> {
    const given = this.options.terms?.length ? terms : [];
    // A plain word is asked for its meaning more than for its namesakes.
    const names = this.names(terms).slice(0, given.length > 0 || LOOKS_LITERAL.test(text) ? Infinity : 3);
    const { found, weak } = await this.similarCode(text || terms.join(" "));
    const isLiteral = (term: string): boolean => LOOKS_LITERAL.test(term) || requiredTerms(term).length > 1;
    const leading = text ? terms.filter(isLiteral) : terms;
    const whole = this.literals(weak ? terms : leading, true);
    // Looking inside words can mean reading every file, and a question in plain words is not cut off inside one.
    const fragments = terms.filter((term) => given.length > 0 || !/\s/.test(term.trim()) || LOOKS_LITERAL.test(term));
    const literals = weak && whole.length + names.length === 0 ? this.literals(fragments) : whole;
    const exact = [...names, ...literals];
    const own = exact.filter((document) => this.corpus.layout.roleOf(document) === "source");
    const first = new Set(own.length > 0 || !(weak || leading.length > 0) ? own : exact);
    const inResources = [...this.resources.names(terms), ...this.resources.literals(weak ? terms : leading, true)];
    // Docs put every question into words, so their having its very words does not make them the answer.
    const isAnswer = ({ resource }: FoundResource): boolean =>
      weak || given.length > 0 || LOOKS_LITERAL.test(text) || resource.category !== "docs";
    return blend({
      text,
      code: [...new Set([...first, ...found, ...exact])],
      exactCode: first.size,
      weak,
      exact: inResources.filter(isAnswer),
      similar: [...inResources, ...this.resources.passages(text || terms.join(" "))],
    });
  }
}

function checkTexts(texts: string[]): string[] {
  if (texts.length > MAX_TERMS || texts.join(" ").length > MAX_QUERY) {
    const limits = `${MAX_QUERY} characters and ${MAX_TERMS} terms`;
    throw new RpgraphError("usage", `A search takes at most ${limits}. For a whole issue or log, use locate.`);
  }
  return texts.filter((text) => text.trim() !== "");
}

function toMatch(node: StoredNode, snippets: Snippet[] = []): SearchMatch {
  return snippets.length > 0 ? { ...publicNode(node), snippets } : publicNode(node);
}

/** The paper's SearchNode. */
export async function search(
  context: Context,
  text: string | string[],
  options: SearchOptions = {},
): Promise<SearchResult> {
  const mode = checkChoice("search mode", options.mode ?? "auto", MODES);
  const limit = checkCount("limit", options.limit ?? DEFAULT_LIMIT, 1, true);
  const phrases = checkTexts([text].flat());
  const given = checkTexts(options.terms ?? []);
  const terms = given.length > 0 ? given : phrases;
  const question = phrases.join(", ");
  if (terms.length === 0 && !options.path && !options.scopes?.length && !options.lines) {
    throw new RpgraphError("usage", "There is nothing to search for. Give some words, a path or a scope.");
  }
  const corpus = new Corpus(context);
  const finder = new Finder(context, corpus, options);
  const find = async (): Promise<Found[]> => {
    if (terms.length === 0) return finder.everything();
    if (mode === "snippets") return finder.exact(terms);
    if (mode === "features") return finder.features(question || terms.join(", "));
    return finder.auto(question, terms);
  };
  const found = [...new Set(await find())];
  const results = found.slice(0, limit).map((each): SearchMatch => {
    if (typeof each === "number") return toMatch(corpus.node(each), finder.snippets.get(each));
    return "resource" in each ? toMatch(context.store.nodes.at(each.resource.n), each.snippets) : toGraphNode(each);
  });
  return { results, total: found.length };
}
