// What the latest commits changed, and what that says of where the next change will be.
import { at } from "../graph/collections.ts";
import type { Store } from "../store/store.ts";
import { type Term, textTerms } from "../words/terms.ts";
import { records, runGit } from "../workspace/git.ts";
import { checkoutOf } from "../workspace/root.ts";
import type { Corpus } from "./corpus.ts";
import type { Evidence } from "./evidence.ts";
import type { Signal } from "./signals.ts";

export interface Commit {
  /** Those of its subject line. */
  terms: Term[];
  /** The files that it changed, from the root. */
  paths: string[];
}

/** Newest first. */
export type History = Commit[];

const COMMITS = 2000;
/** A commit that changes more is a sweep, and ties nothing to anything. */
const MAX_PATHS = 20;
/** A commit this many places back counts half as much as the latest. */
const HALF_AGE = 100;
const BEST_COMMITS = 20;

const kept = new WeakMap<Store, { head: string; history: History }>();

/** The commits up to `revision`. Empty where git has none to give, as in a partial clone without its old folders. */
export async function readHistory(root: string, revision: string, count: number = COMMITS): Promise<History> {
  try {
    const listed = String(await runGit(root, "rev-list", ["--no-merges", `--max-count=${count}`, revision, "--"]));
    const ids = new Set(listed.trim().split("\n"));
    const flags = ["--stdin", "-r", "-z", "--name-only", "--no-renames", "--relative", "--ignore-submodules"];
    const history: History = [];
    for (const record of records(await runGit(root, "diff-tree", [...flags, "--format=%H %s"], listed))) {
      const id = record.slice(0, record.indexOf(" "));
      const paths = history.at(-1)?.paths;
      if (ids.has(id)) history.push({ terms: [...new Set(textTerms(record.slice(id.length)))], paths: [] });
      // A line break sets the first path apart from the subject.
      else paths?.push(paths.length === 0 ? record.slice(1) : record);
    }
    return history.filter(({ paths }) => paths.length <= MAX_PATHS);
  } catch {
    return [];
  }
}

/** A server reads it once for each commit that it finds checked out. */
export async function historyOf({ root, store }: { root: string; store: Store }): Promise<History> {
  if (!checkoutOf(root)) return [];
  const head = await runGit(root, "rev-parse", ["--verify", "HEAD"]).then(String, () => "");
  if (head && kept.get(store)?.head !== head) kept.set(store, { head, history: await readHistory(root, head.trim()) });
  return (head && kept.get(store)?.history) || [];
}

/** How much of the text each commit's subject shares, by the rarity of the words among subjects. */
function likenesses(history: History, weights: Map<Term, number>): number[] {
  const counts = new Map<Term, number>();
  for (const { terms } of history) {
    for (const term of terms) if (weights.has(term)) counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  const worth = (term: Term): number =>
    counts.has(term) ? (weights.get(term) ?? 0) * Math.log(history.length / (counts.get(term) ?? 1)) : 0;
  return history.map(({ terms }) => terms.reduce((sum, term) => sum + worth(term), 0) / Math.sqrt(terms.length + 4));
}

/** Files that change often, that changed lately, and that changed for reasons like this one. */
export function historySignals({ layout }: Corpus, { history, weights }: Evidence): Record<string, Signal> {
  const summed = (commits: number[], worth: (commit: number) => number): Signal => {
    const sums = new Map<string, number>();
    for (const commit of commits) {
      for (const path of at(history, commit).paths) sums.set(path, (sums.get(path) ?? 0) + worth(commit));
    }
    return (document) => Math.log1p(sums.get(layout.pathOf(document)) ?? 0);
  };
  const all = [...history.keys()];
  const alike = likenesses(history, weights.all);
  const best = all.toSorted((a, b) => at(alike, b) - at(alike, a)).slice(0, BEST_COMMITS);
  const most = alike[best[0] ?? 0] || 1;
  const often = summed(all, () => 1);
  return {
    "history.often": (document) => often(document) / 4,
    "history.lately": summed(all, (commit) => 0.5 ** (commit / HALF_AGE) / 2),
    "history.alike": summed(best, (commit) => (at(alike, commit) / most) ** 3),
  };
}
