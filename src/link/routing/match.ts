// Matches a URL against routes as a router would: by method, and then the most specific path.
import { groupBy } from "../../graph/collections.ts";
import type { RoutePattern } from "./types.ts";

/** Stands in a URL for a piece that is computed. */
export const COMPUTED = "\0";

interface Segment {
  /** Absent for a segment that takes the rest of a path. */
  matches?: RegExp;
  literal?: string;
  optional: boolean;
  /** Literal text beats a parameter within text, that beats digits, that any parameter, and that a catch-all. */
  rank: number;
}

export interface Fit<R> {
  route: R;
  /** A computed piece of the URL had to be taken for literal text of the route. */
  guessed: boolean;
  /** How many of the URL's segments are literal text of the route. */
  literals: number;
  /** Compares as text: the greater is the more specific. */
  score: string;
}

// Some routers ignore case, and paths that differ in nothing else are rare in the others.
const split = (path: string): string[] => path.toLowerCase().split("/").filter(Boolean);

function segmentOf(text: string): Segment {
  if (!text.includes("{")) return { literal: text, optional: false, rank: 5 };
  if (text.includes("*}")) return { optional: true, rank: 1 };
  const source = text.replace(/\{\w*([?#]?)\}|\W/g, (all: string, mark: string | undefined) =>
    mark === undefined ? `\\${all}` : mark === "#" ? `[\\d${COMPUTED}]+` : mark === "?" ? ".*" : ".+",
  );
  const rank = !/^\{\w*[?#]?\}$/.test(text) ? 4 : text.endsWith("#}") ? 3 : 2;
  // Text between several parameters could take a hostile segment quadratic time or worse.
  const matches = text.split("{").length > 4 ? /./ : new RegExp(`^${source}$`);
  return { matches, optional: /^\{\w*\?\}$/.test(text), rank };
}

type Steps = { ranks: string; guessed: boolean; literals: number };

function align(segments: Segment[], url: string[], seen: Set<number>, i = 0, j = 0): Steps | undefined {
  const [segment, piece] = [segments[i], url[j]];
  if (!segment) return piece === undefined ? { ranks: "9", guessed: false, literals: 0 } : undefined;
  // Each pair of places fails once, however many catch-alls lead to it.
  if (seen.has(i * 1024 + j)) return undefined;
  seen.add(i * 1024 + j);
  const next = (di: number, dj: number, guessed = false): Steps | undefined => {
    const rest = align(segments, url, seen, i + di, j + dj);
    const literals = Number(dj === 1 && segment.rank >= 4 && !guessed);
    return (
      rest && { ranks: segment.rank + rest.ranks, guessed: guessed || rest.guessed, literals: rest.literals + literals }
    );
  };
  if (!segment.matches && segment.literal === undefined)
    return next(1, 0) ?? (piece === undefined ? undefined : next(0, 1));
  if (piece !== undefined) {
    // What is computed right after a path's last word is its query, or a format.
    const word = j === url.length - 1 && piece.length > 1 ? piece.replace(/\0$/, "") : piece;
    const fits = segment.matches?.test(piece) ?? word === segment.literal;
    const taken = fits ? next(1, 1) : piece === COMPUTED ? next(1, 1, true) : undefined;
    if (taken) return taken;
  }
  return segment.optional ? next(1, 0) : undefined;
}

const MAX_SEGMENTS = 64;
const MAX_SEGMENT_LENGTH = 200;

export class Matcher<R extends RoutePattern> {
  /** By their first segment, or "" where that is not literal. */
  private readonly entries: Map<string, { route: R; segments: Segment[] }[]>;

  constructor(routes: readonly R[]) {
    const compiled = routes.map((route) => ({ route, segments: split(route.pattern).map(segmentOf) }));
    this.entries = groupBy(compiled, ({ segments }) => segments[0]?.literal ?? "");
  }

  /**
   * Every route that takes the request, the most specific first. Without a method, any will do.
   * With `anyPrefix`, the path may be only the end of the route's.
   */
  match(method: string | undefined, path: string, anyPrefix = false): Fit<R>[] {
    const url = split(path).map((segment) => segment.slice(0, MAX_SEGMENT_LENGTH));
    if (url.length > MAX_SEGMENTS) return [];
    const first = url[0] ?? "";
    const keys = anyPrefix || first.includes(COMPUTED) ? [...this.entries.keys()] : [...new Set([first, ""])];
    const fits = keys
      .flatMap((key) => this.entries.get(key) ?? [])
      .flatMap(({ route, segments }): Fit<R>[] => {
        const exact = route.method === method;
        if (method && !exact && route.method !== "ANY" && (method !== "HEAD" || route.method !== "GET")) return [];
        const steps = align(
          anyPrefix ? segments.slice(Math.max(0, segments.length - url.length)) : segments,
          url,
          new Set(),
        );
        if (!steps) return [];
        const slash = path.endsWith("/") === route.pattern.endsWith("/");
        const score = `${Number(!steps.guessed)}${steps.ranks}${Number(exact)}${Number(slash)}`;
        return [{ route, guessed: steps.guessed, literals: steps.literals, score }];
      });
    return fits.sort((a, b) => Number(a.score < b.score) - Number(a.score > b.score));
  }
}

/** The path of a URL, without its host, query and fragment. */
export function pathOf(url: string): string {
  return url.replace(/^(\w+:)?\/\/[^/]*/, "").replace(/[?#].*/s, "");
}
