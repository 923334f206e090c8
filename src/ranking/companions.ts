// Most fixes touch several files. This finds the files that tend to change with the best hits, and ranks files with them.
import { at, ensure, groupBy } from "../graph/collections.ts";
import type { Corpus } from "./corpus.ts";
import type { History } from "./history.ts";
import { fileWorth, type Ranked } from "./ranking.ts";

export type Tie = "implements" | "calls" | "route" | "history";

/** One reason to think that a file changes with a hit. */
export interface Companion {
  path: string;
  tie: Tie;
  /** The hit's share, times how telling the tie is. */
  strength: number;
  reason: string;
}

export interface RankedFile {
  path: string;
  share: number;
  /** Its best candidate, if it has any. */
  best?: number;
  /** The strongest tie, where its ties count for more than its candidates. */
  reason?: string;
}

/** What a tie at full strength passes on of a hit's share. Set by judgement, and checked by bench/localization/commits.ts. */
export const TIE_WORTH: Record<Tie, number> = { implements: 0.3, calls: 0.1, route: 0.1, history: 0.2 };
export const HITS_FOLLOWED = 5;
export const FILES_FOLLOWED = 3;
/** A signature with more users than this is seldom changed. */
const MAX_USERS = 30;
const LEAST_TOGETHER = 2;

export function byEdges(corpus: Corpus, { document, share }: Ranked): Companion[] {
  const { layout, store } = corpus;
  const node = corpus.node(document);
  const ends = (from: number, way: "in" | "out", kinds: RegExp): number[] =>
    corpus.links(from, way, MAX_USERS).flatMap((link) => (kinds.test(link.kind) ? link.document : []));
  const tied = (tie: Tie, reason: string, all: string[]): Companion[] => {
    const paths = [...new Set(all)].filter((path) => path !== node.path);
    return paths.map((path) => ({ path, tie, reason, strength: share / Math.sqrt(paths.length) }));
  };
  const pathsOf = (documents: number[]): string[] =>
    documents.filter((each) => layout.roleOf(each) === "source").map((each) => layout.pathOf(each));
  const bases = ends(document, "out", /overrides/);
  const family = [...bases, ...[document, ...bases].flatMap((each) => ends(each, "in", /overrides|inherits/))];
  const routes = store.links.to(node.n).flatMap(({ source }) => (source < 0 ? store.nodes.at(source).path : []));
  return [
    ...tied("implements", `declares or implements ${node.localId} too`, pathsOf(family)),
    ...tied("calls", `calls ${node.localId}`, pathsOf(ends(document, "in", /invokes/))),
    ...tied("route", `declares a route to ${node.localId}`, routes),
  ];
}

export function byHistory(history: History, { path: seed, share }: RankedFile): Companion[] {
  const commits = history.filter((paths) => paths.includes(seed));
  return [...groupBy(commits.flat(), (path) => path)]
    .filter(([path, { length }]) => path !== seed && length >= LEAST_TOGETHER)
    .map(([path, { length }]) => ({
      path,
      tie: "history",
      // A few commits prove little.
      strength: (share * length) / (commits.length + LEAST_TOGETHER),
      reason: `changed in ${length} of the last ${commits.length} commits to ${seed.slice(seed.lastIndexOf("/") + 1)}`,
    }));
}

/** The files by their own candidates, best first. */
export function filesOf({ layout }: Corpus, ranked: Ranked[]): RankedFile[] {
  return [...groupBy(ranked, ({ document }) => layout.pathOf(document))]
    .map(([path, members]) => ({
      path,
      share: fileWorth(members.map(({ share }) => share)),
      best: at(members, 0).document,
    }))
    .sort((a, b) => b.share - a.share);
}

/** A companion may be a test, a resource, or a file that has gone. */
export function companionsOf(corpus: Corpus, ranked: Ranked[], history: History): Companion[] {
  const hits = ranked.filter(({ document }) => corpus.kind(document) !== "file").slice(0, HITS_FOLLOWED);
  const files = filesOf(corpus, ranked).slice(0, FILES_FOLLOWED);
  return [...hits.flatMap((hit) => byEdges(corpus, hit)), ...files.flatMap((file) => byHistory(history, file))];
}

/** Adds to the files what their ties are worth. The first file stays first, since the others only follow from it. */
export function withCompanions(
  files: RankedFile[],
  companions: Companion[],
  worths: Record<Tie, number> = TIE_WORTH,
): RankedFile[] {
  const [first, ...others] = files;
  if (!first) return [];
  const all = new Map(others.map((file) => [file.path, { ...file }]));
  const worthOf = ({ tie, strength }: Companion): number => worths[tie] * strength;
  for (const [path, ties] of groupBy(companions, ({ path }) => path)) {
    const gain = ties.reduce((sum, tie) => sum + worthOf(tie), 0);
    if (path === first.path || gain === 0) continue;
    const file = ensure(all, path, (): RankedFile => ({ path, share: 0 }));
    if (gain > file.share) file.reason = ties.reduce((a, b) => (worthOf(b) > worthOf(a) ? b : a)).reason;
    file.share = Math.min(first.share, file.share + gain);
  }
  return [first, ...[...all.values()].sort((a, b) => b.share - a.share)];
}
