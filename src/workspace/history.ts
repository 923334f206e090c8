// The git history of a root: that of its repository or, in a folder of clones, each clone's own. Paths are from the root.
import { join } from "node:path";
import { cloneOf } from "../graph/clones.ts";
import { groupBy } from "../graph/collections.ts";
import { isUsageError, RpgraphError } from "../graph/errors.ts";
import { listTree, type Range, readBlobs, resolveRange, type TreeEntry } from "./git.ts";
import { type PathChange, WorkTree } from "./work-tree.ts";

/** A commit, or none yet, for some of the clones. The key "" stands for the root's own repository. */
export type Commits = ReadonlyMap<string, string | undefined>;

/** The two sides of a change. Without `head`, the newer one is the working tree. */
export interface Sides {
  base: Commits;
  head?: Commits;
}

export class History {
  /** Tracked files that a sparse checkout leaves out. */
  readonly absent: Set<string>;
  private readonly root: string;
  private readonly clones: readonly string[];
  private readonly trees: Map<string, WorkTree>;

  private constructor(root: string, clones: readonly string[], trees: Map<string, WorkTree>) {
    this.root = root;
    this.clones = clones;
    this.trees = trees;
    this.absent = new Set([...trees].flatMap(([clone, { absent }]) => [...absent].map((path) => clone + path)));
  }

  static async open(root: string, clones: readonly string[], commits: Commits): Promise<History> {
    const trees = new Map<string, WorkTree>();
    for (const clone of commits.keys()) trees.set(clone, await WorkTree.open(join(root, clone)));
    return new History(root, clones, trees);
  }

  /** The clone that holds a path, if it is one of those that are compared. */
  cloneOf(path: string): string | undefined {
    const clone = cloneOf(this.clones, path);
    return this.trees.has(clone) ? clone : undefined;
  }

  tree(commits: Commits): Promise<TreeEntry[]> {
    return this.fromEach(async (clone) => {
      const commit = commits.get(clone);
      return commit ? listTree(join(this.root, clone), commit) : [];
    });
  }

  changes({ base, head }: Sides, listed: readonly string[]): Promise<PathChange[]> {
    const byClone = groupBy(listed, (path) => this.cloneOf(path));
    return this.fromEach((clone, tree) => {
      const own = (byClone.get(clone) ?? []).map((path) => path.slice(clone.length));
      return tree.changes({ base: base.get(clone), head: head?.get(clone) }, own);
    });
  }

  /** The paths whose file on disk is what a filter made of the entry's blob. */
  async filteredCopies(entries: TreeEntry[]): Promise<Set<string>> {
    const copies = await this.fromEach(async (clone, tree) => {
      const own = entries.filter(({ path }) => this.cloneOf(path) === clone);
      const found = await tree.filteredCopies(own.map(({ path, blob }) => ({ path: path.slice(clone.length), blob })));
      return [...found].map((path) => ({ path }));
    });
    return new Set(copies.map(({ path }) => path));
  }

  /** The content of the entries that git has, by the ID of the blob. */
  async blobs(entries: TreeEntry[]): Promise<Map<string, Buffer>> {
    const contents = new Map<string, Buffer>();
    for (const [clone = "", own] of groupBy(entries, ({ path }) => this.cloneOf(path))) {
      const ids = own.flatMap(({ blob, missing }) => (missing ? [] : blob));
      for (const [id, bytes] of await readBlobs(join(this.root, clone), ids)) contents.set(id, bytes);
    }
    return contents;
  }

  private async fromEach<T extends { path: string }>(
    ask: (clone: string, tree: WorkTree) => Promise<T[]>,
  ): Promise<T[]> {
    const all: T[] = [];
    for (const [clone, tree] of this.trees) {
      for (const item of await ask(clone, tree)) all.push({ ...item, path: clone + item.path });
    }
    return all;
  }
}

/** `CLONE:REVISION` compares in one clone. A revision alone compares in each clone that has it, and warns of the others. */
export async function resolveSides(
  root: string,
  clones: readonly string[],
  revision: string | undefined,
  warn: (message: string) => void,
): Promise<Sides> {
  const named = clones.find((clone) => revision?.startsWith(`${clone.slice(0, -1)}:`));
  const chosen = named ? [named] : clones.length > 0 ? clones : [""];
  const ranges = new Map<string, Range>();
  for (const clone of chosen) {
    try {
      ranges.set(clone, await resolveRange(join(root, clone), revision?.slice(named?.length)));
    } catch (error) {
      if (chosen.length === 1 || !isUsageError(error)) throw error;
    }
  }
  if (ranges.size === 0) {
    throw new RpgraphError(
      "usage",
      `No clone has the revision ${JSON.stringify(revision)}. Name a branch, tag or commit.`,
    );
  }
  const lacking = chosen.filter((clone) => !ranges.has(clone));
  if (lacking.length > 0) warn(`Taken as unchanged, since they have no revision ${revision}: ${lacking.join(", ")}`);
  const side = (key: keyof Range): Commits => new Map([...ranges].map(([clone, range]) => [clone, range[key]]));
  return { base: side("base"), head: [...ranges.values()].some(({ head }) => head) ? side("head") : undefined };
}
