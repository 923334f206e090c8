// Turns the scopes, path and lines that narrow a search into one filter.
import { at } from "../../graph/collections.ts";
import { RpgraphError } from "../../graph/errors.ts";
import type { Lines } from "../../graph/types.ts";
import { type Context, checkCount } from "../../indexer/query-context.ts";
import type { Corpus } from "../../ranking/corpus.ts";
import type { AbstractNode } from "../../store/hierarchy.ts";
import { pathMatcher } from "../../workspace/path-matcher.ts";
import { resolveFeature } from "../map/resolve-feature.ts";

export interface SearchLimits {
  /** Feature paths to search below. */
  scopes?: string[];
  /** A file, a folder or a glob. It may start in any folder. */
  path?: string;
  /** With `path`, the first and last line. */
  lines?: Lines;
  /** `false` leaves out tests. */
  tests?: boolean;
}

/** The part of the graph that a search may answer from. */
export interface Filter {
  /** Whether any of a file may match. */
  file(file: number): boolean;
  document(document: number): boolean;
  line(line: number): boolean;
  /** A resource has no place in the hierarchy, so it is in no scope. */
  resource(path: string): boolean;
  abstract(node: AbstractNode): boolean;
}

function checkLines({ lines, path }: SearchLimits): Lines {
  if (!lines) return [1, Infinity];
  if (!path) throw new RpgraphError("usage", "A line range needs a file. Give its path too.");
  return [checkCount("first line", lines[0], 1), checkCount("last line", lines[1], lines[0])];
}

/** The documents that lie below any of these places. A definition that is placed apart takes its children along. */
function documentsWithin({ store, documents, layout }: Corpus, places: string[]): Set<number> {
  const within = new Set<number>();
  const isInside = (place: string): boolean => places.some((scope) => `${place}/`.startsWith(`${scope}/`));
  const paths = new Set(places.flatMap((place) => store.hierarchy.pathsWithin(place)));
  documents.paths.forEach((path, index) => {
    if (!paths.has(path)) return;
    const placed = new Map<number, boolean>();
    for (const { id, place } of store.hierarchy.inFile(path)) {
      placed.set(documents.ofNode(store.nodes.get(id)?.n ?? -1), isInside(place));
    }
    for (const document of layout.documentsIn(at(documents.starts, index))) {
      if (placed.get(document) ?? within.has(at(documents.parent, document))) within.add(document);
    }
  });
  return within;
}

export function makeFilter({ root, store, warn }: Context, corpus: Corpus, limits: SearchLimits): Filter {
  const { layout, documents } = corpus;
  const [first, last] = checkLines(limits);
  const known = limits.scopes?.length ? store.hierarchy.nodes().map(({ place }) => place) : [];
  const places = (limits.scopes ?? []).map((scope) => resolveFeature(known, scope));
  const within = places.length > 0 ? documentsWithin(corpus, places) : undefined;
  const scopedFiles = within && new Set([...within].map((document) => layout.fileOf[document]));
  const resources = limits.path ? store.files.resources.all().map(({ path }) => path) : [];
  const onPath = limits.path ? pathMatcher(root, limits.path, [...documents.paths, ...resources]) : undefined;
  const matching = onPath && documents.paths.map(onPath);
  if (matching?.length && !matching.includes(true) && !resources.some((path) => onPath?.(path))) {
    // An empty answer would read as "the code does not do this".
    warn(`No indexed file matches ${JSON.stringify(limits.path)}. Paths start at the repository's root.`);
  }
  const isLeftOut = (role: string | undefined): boolean => limits.tests === false && role === "test";
  const inPath = (document: number): boolean =>
    !isLeftOut(layout.roleOf(document)) && (matching?.[documents.file[document] ?? 0] ?? true);
  const inLines = (document: number): boolean => {
    const { lines } = corpus.node(document);
    return lines[0] <= last && lines[1] >= first;
  };
  return {
    file: (file) => inPath(file) && (scopedFiles?.has(file) ?? true),
    document: (document) => inPath(document) && (within?.has(document) ?? true) && (!limits.lines || inLines(document)),
    line: (line) => line >= first && line <= last,
    resource: (path) =>
      places.length === 0 &&
      (onPath?.(path) ?? true) &&
      !(limits.tests === false && isLeftOut(store.files.resources.get(path)?.role)),
    abstract: ({ place, paths }) =>
      !limits.lines &&
      (!onPath || paths.some(onPath)) &&
      (places.length === 0 || places.some((scope) => `${place}/`.startsWith(`${scope}/`))),
  };
}
