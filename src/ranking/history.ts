// Which files the latest commits changed together.
import type { Store } from "../store/store.ts";
import { records, runGit } from "../workspace/git.ts";
import { checkoutOf } from "../workspace/root.ts";

/** The paths that each commit changed, from the root. Newest first. */
export type History = string[][];

const COMMITS = 2000;
/** A commit that changes more is a sweep, and ties nothing to anything. */
const MAX_PATHS = 20;

const kept = new WeakMap<Store, { head: string; history: History }>();

/** The commits up to `revision`. Empty where git has none to give, as in a partial clone without its old folders. */
export async function readHistory(root: string, revision: string): Promise<History> {
  try {
    const listed = String(await runGit(root, "rev-list", ["--no-merges", `--max-count=${COMMITS}`, revision, "--"]));
    const commits = new Set(listed.split("\n"));
    const flags = ["--stdin", "-r", "-z", "--name-only", "--no-renames", "--relative", "--ignore-submodules"];
    const history: History = [];
    for (const record of records(await runGit(root, "diff-tree", flags, listed))) {
      if (commits.has(record)) history.push([]);
      else history.at(-1)?.push(record);
    }
    return history.filter((paths) => paths.length <= MAX_PATHS);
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
