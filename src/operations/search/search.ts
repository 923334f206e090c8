import { RpgraphError } from "../../graph/errors.ts";
import { type Context, checkChoice, checkCount } from "../../indexer/query-context.ts";
import { Corpus } from "../../ranking/corpus.ts";
import { toGraphNode } from "../../store/hierarchy.ts";
import { publicNode, type StoredNode } from "../../store/nodes.ts";
import { addSource, type WithSource } from "../shared/source.ts";
import { markCallees } from "./callees.ts";
import type { SearchLimits } from "./filter.ts";
import { Finder, type Findings, type Occurrences } from "./finder.ts";
import { routeMatches } from "./routes.ts";
import type { Snippet } from "./snippets.ts";
import { countUnsearched } from "./unsearched.ts";

const MODES = ["auto", "features", "snippets"] as const;

export interface SearchOptions extends SearchLimits {
  mode?: (typeof MODES)[number];
  /** What snippet search looks for, where that differs from the text: paths, IDs or literal text. */
  terms?: string[];
  /** The terms, or the text if there are none, are regular expressions. */
  regex?: boolean;
  /** By default 10, or all that have the very name or text; -1 for all. */
  limit?: number;
  /** Gives the best few results their code and their callers. */
  source?: boolean;
}

export interface SearchMatch extends WithSource {
  /** The lines that hold the literal text, if that is how it was found. */
  snippets?: Snippet[];
  /** How it bears on a route that the text names: "handles GET /users" or "requests GET /users". */
  relation?: string;
}

export interface SearchResult {
  results: SearchMatch[];
  total: number;
  /** How often each name or literal text occurs, whatever the limit. */
  occurrences?: Occurrences[];
  /** Beside `occurrences`: how many text files were not searched, by reason. */
  unsearched?: Record<string, number>;
  /** Beside `occurrences`: a path, a scope or `tests: false` kept the search to a part of the repository. */
  narrowed?: true;
  /** No result stands out as the answer to the question. */
  weak?: true;
}

const DEFAULT_LIMIT = 10;
/** For a name that occurs nowhere, whose words match only loosely. */
const LOOSE_LIMIT = 5;
/** The first hit is the answer far more often than the next two, which need only enough to be judged by. */
const RANKED_LINES = [20, 9, 6];
const NAMESAKE_LINES = [8, 8, 8];
/** A text that so few definitions hold points at them, as an error message does, and they get their code. */
const FEW_HOLDERS = 3;
const MAX_QUERY = 10_000;
const MAX_TERMS = 50;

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

async function find(finder: Finder, phrases: string[], given: string[], options: SearchOptions): Promise<Findings> {
  const mode = checkChoice("search mode", options.mode ?? "auto", MODES);
  const terms = given.length > 0 ? given : phrases;
  if (options.regex && mode === "features") {
    throw new RpgraphError("usage", "A regular expression matches lines, not features. Leave out the mode.");
  }
  if (terms.length === 0) return finder.everything();
  if (options.regex) return finder.literals(terms, "regex");
  if (mode === "snippets") return finder.literals(terms, "text");
  if (mode === "features") return finder.features((phrases.length > 0 ? phrases : given).join(", "));
  return finder.auto(phrases, given);
}

/** Where every line is listed anyway, only what defines the name needs its code too, and namesakes only their openings. */
function worthReading(results: SearchMatch[], isListing: boolean): { hits: SearchMatch[]; rooms?: number[] } {
  const defining = results.filter(({ snippets }) => snippets?.some(({ kind }) => kind === "definition"));
  if (defining.length > 0 && results[0] === defining[0]) {
    return { hits: defining, rooms: defining.length > 1 ? NAMESAKE_LINES : undefined };
  }
  if (!isListing) return { hits: results, rooms: RANKED_LINES };
  return { hits: results.length > FEW_HOLDERS ? [] : results };
}

/** The paper's SearchNode. */
export async function search(
  context: Context,
  text: string | string[],
  options: SearchOptions = {},
): Promise<SearchResult> {
  const asked = options.limit === undefined ? undefined : checkCount("limit", options.limit, 1, true);
  const phrases = checkTexts([text].flat());
  const given = checkTexts(options.terms ?? []);
  if (phrases.length + given.length === 0 && !options.path && !options.scopes?.length && !options.lines) {
    throw new RpgraphError("usage", "There is nothing to search for. Give some words, a path or a scope.");
  }
  const corpus = new Corpus(context);
  const finder = new Finder(context, corpus, options);
  const findings = await find(finder, phrases, given, options);
  const routes = await routeMatches(context, [...phrases, ...given], options);
  const { exact } = findings;
  // A real URL is seldom spelt out in the code, and that is no news once its route is found.
  const occurrences = findings.occurrences.filter(({ lines }) => lines > 0 || !routes.isWhole);
  const weak = findings.weak && routes.matches.length === 0;
  const routed = new Set(routes.matches.flatMap(({ id }) => context.store.nodes.get(id)?.n ?? []));
  const isRouted = (each: Findings["found"][number]): boolean =>
    routed.has(typeof each === "number" ? corpus.node(each).n : "resource" in each ? each.resource.n : 0);
  const ranked = [...new Set(findings.found)].slice(0, routes.isWhole ? exact : undefined);
  const found = routed.size > 0 ? ranked.filter((each) => !isRouted(each)) : ranked;
  const absent = occurrences.filter(({ lines }) => lines === 0).map(({ text }) => text);
  const isLoose =
    exact + routed.size === 0 && absent.length > 0 && [...phrases, ...given].every((each) => !/\s/.test(each.trim()));
  const limit = asked ?? Math.max(exact + routes.matches.length, isLoose ? LOOSE_LIMIT : DEFAULT_LIMIT);
  const others = found.slice(0, limit).map((each): SearchMatch => {
    if (typeof each === "number") return toMatch(corpus.node(each), finder.snippets.get(each));
    return "resource" in each ? toMatch(context.store.nodes.at(each.resource.n), each.snippets) : toGraphNode(each);
  });
  const results = [...routes.matches, ...others].slice(0, limit);
  markCallees(context.store, results);
  if (options.source && !isLoose && (options.lines || phrases.length + given.length > 0)) {
    const [first = 1, last = 0] = options.lines ?? [];
    const inRange = Array.from({ length: Math.min(last - first + 1, 100) }, (_, step) => first + step);
    const lines = (hit: SearchMatch): number[] => hit.snippets?.map(({ line }) => line) ?? inRange;
    const isListing = results.every(({ snippets }) => snippets?.some(({ kind }) => kind));
    const { hits, rooms } = worthReading(results, isListing);
    addSource(context, hits, { worth: finder.worth, lines }, options.lines ? undefined : rooms);
  }
  const isNarrowed = Boolean(options.path || options.scopes?.length || options.tests === false);
  // A key or a package that is in settings or a template may well be in translations and lock files too.
  const isInSettings = found
    .slice(0, exact)
    .some((each) => typeof each === "object" && "resource" in each && each.resource.category !== "docs");
  const unsearched =
    occurrences.length > 0 && countUnsearched(context, finder.filter, absent.length > 0 || isInSettings);
  return {
    results,
    total: routes.matches.length + found.length,
    ...(occurrences.length > 0 && { occurrences }),
    ...(occurrences.length > 0 && isNarrowed && { narrowed: true }),
    ...(unsearched && { unsearched }),
    ...(weak && found.length > 0 && { weak }),
  };
}
