import { posix } from "node:path";
import { compare, ensure } from "../../graph/collections.ts";
import { fileId } from "../../graph/ids.ts";
import type { GraphNode } from "../../graph/types.ts";
import { pathTo, walk } from "../../graph/walk.ts";
import { type Context, checkCount } from "../../indexer/query-context.ts";
import { atRevision } from "../../indexer/revision.ts";
import { roleOf } from "../../languages/roles.ts";
import { publicNode, type StoredNode } from "../../store/nodes.ts";
import type { Store } from "../../store/store.ts";
import { decode } from "../../workspace/decode.ts";
import { listTree, readBlobs, resolveRange } from "../../workspace/git.ts";
import { readText } from "../../workspace/read.ts";
import { type Dependency, type PossibleUse, UserFinder } from "../shared/neighbors.ts";
import { type Change, compareVersions, type Version, versionsOf } from "./changes.ts";

export interface ImpactOptions {
  /** `REV`, `A..B` or `A...B`, as `git diff` reads them. By default, uncommitted work. */
  revision?: string;
  /** How many edges to follow from a change. By default, all. */
  depth?: number;
}

export interface AffectedNode extends GraphNode {
  /** Its functional area, or "" if its file is not in the working tree. */
  area: string;
  /** The IDs from a changed node to this one, each a dependency of the next. */
  chain: string[];
}

export interface ImpactResult {
  changed: Change[];
  /** Unchanged code outside the tests that depends on a change, nearest first. */
  affected: AffectedNode[];
  /** The tests that changed or depend on a change, nearest first. */
  tests: AffectedNode[];
  /** Unresolved uses of a changed definition's name. */
  possible: PossibleUse[];
  /** Unresolved uses of a changed or affected name mean that more may be affected. */
  lowerBound: boolean;
}

interface Comparison {
  changed: Change[];
  /** For each node that is gone, and each whose dependencies now lie elsewhere: what that touches. */
  orphans: Map<string, Dependency[]>;
}

const TEST_NAME = /^test|^(Test|Benchmark|Fuzz|Example)[A-Z_]|Tests?$/;
const TEST_DECORATOR = /(^|\W)(\w*Test|test|Fact|Theory|TestCase|TestMethod)$/;

/** The caller holds the write transaction, since other revisions are looked at through the index. */
export async function impact(context: Context, options: ImpactOptions = {}): Promise<ImpactResult> {
  const depth = checkCount("depth", options.depth ?? -1, 0, true);
  const { base, head } = await resolveRange(context.root, options.revision);
  const analyse = async (): Promise<ImpactResult> =>
    spread(context.store, await compareWith(context, base, head), depth);
  return head ? atRevision(context, head, analyse) : analyse();
}

/** Compares the code that the index holds with that of `base`. */
async function compareWith(context: Context, base: string | undefined, head: string | undefined): Promise<Comparison> {
  const { root, store, settings } = context;
  const old = await atRevision(context, base, async ({ differing, text }) => {
    const versions = versionsOf(store, differing, text);
    // Once a definition is gone, only the old graph knows who used it.
    const finder = new UserFinder(store);
    const users = new Map([...versions].map(([id, { node }]) => [id, finder.read(node)]));
    return { differing, versions, users };
  });
  const texts = head ? await textsAt(root, head, old.differing) : undefined;
  const now = versionsOf(store, old.differing, (path) => (texts ? texts.get(path) : readText(root, path)));
  const changed = compareVersions(old.versions, now, settings.driftThreshold);
  const gone = [...old.users].filter(([id]) => !now.has(id));
  const orphans = new Map(gone.map(([id, users]) => [id, users().map((each) => each.edge)]));
  for (const [id, version] of now) {
    if (!isRepointed(old.versions.get(id), version)) continue;
    const file = fileId(version.node.path);
    orphans.set(file, [...(orphans.get(file) ?? []), { from: id, to: file, kind: "references" }]);
  }
  return { changed, orphans };
}

/** The code is the same, but an import above it has changed, and its names mean something else now. */
function isRepointed(old: Version | undefined, now: Version): boolean {
  return now.node.kind !== "file" && old?.code === now.code && old.targets.join() !== now.targets.join();
}

async function textsAt(root: string, commit: string, paths: string[]): Promise<Map<string, string>> {
  const wanted = new Set(paths);
  const entries = (await listTree(root, commit)).filter((entry) => wanted.has(entry.path));
  const blobs = await readBlobs(
    root,
    entries.map((entry) => entry.blob),
  );
  return new Map(entries.map(({ path, blob }) => [path, decode(blobs.get(blob) ?? Buffer.of())]));
}

function spread(store: Store, { changed, orphans }: Comparison, depth: number): ImpactResult {
  const real = changed.filter(({ change }) => change !== "cosmetic");
  const seeds = new Set(real.flatMap(({ id, from }) => (from ? [id, from] : [id])));
  const nodes = new Map<string, StoredNode | undefined>();
  const nodeOf = (id: string): StoredNode | undefined => ensure(nodes, id, () => store.nodes.get(id));
  const finder = new UserFinder(store);

  const visits = walk(
    seeds,
    (id) => {
      const node = nodeOf(id);
      // A file is affected by what it imports. That alone does not affect the files that import it in turn.
      const users = node && (seeds.has(id) || node.kind !== "file") ? finder.dependents(node) : [];
      for (const user of users) nodes.set(user.node.id, user.node);
      // An override must keep up with a changed method, but not with what that method calls.
      return [...users.map((user) => user.edge), ...(orphans.get(id) ?? [])]
        .filter((edge) => (edge.kind !== "overrides" || seeds.has(id)) && nodeOf(edge.from))
        .map((edge) => ({ node: edge.from, edge }));
    },
    depth,
  );

  const areas = new Map<string, string>();
  const describe = (node: StoredNode, reached: string): AffectedNode => ({
    ...publicNode(node),
    area: ensure(areas, node.path, () => store.hierarchy.placeOf(fileId(node.path))?.split("/")[0] ?? ""),
    chain: [...new Set([...pathTo(visits, reached).map((step) => step.node), node.id])],
  });
  const reached = [...visits.keys()].flatMap((id) => nodeOf(id) ?? []);
  const tests = new Map<string, AffectedNode>();
  const testOf = testFinder(store);
  for (const node of reached) {
    const test = testOf(node);
    if (test && !tests.has(test.id)) tests.set(test.id, describe(test, node.id));
  }
  const possible = real.flatMap(({ id }) => {
    const node = nodeOf(id);
    return node ? finder.possible(node) : [];
  });
  const others = reached.filter((node) => !seeds.has(node.id) && node.role !== "test" && !tests.has(node.id));
  return {
    changed,
    affected: others.map((node) => describe(node, node.id)),
    tests: [...tests.values()],
    possible: possible.sort((a, b) => compare(a.to, b.to)),
    lowerBound: possible.length > 0 || others.some((node) => finder.possible(node).length > 0),
  };
}

/** The test to run for a node: itself or the test around it; for a set-up method its class; else its test file. */
function testFinder(store: Store): (node: StoredNode) => StoredNode | undefined {
  const decorated = new Map<string, Set<string>>();
  const hasTestDecorator = ({ path, localId }: StoredNode): boolean =>
    ensure(decorated, path, () => {
      const entries = store.outline(path)?.entries ?? [];
      return new Set(
        entries
          .filter((entry) => entry.decorators.some((name) => TEST_DECORATOR.test(name)))
          .map((entry) => entry.localId),
      );
    }).has(localId);
  const testOf = (node: StoredNode): StoredNode | undefined => {
    if (node.kind === "file")
      return node.role === "test" && roleOf(posix.basename(node.path)) === "test" ? node : undefined;
    if (node.kind !== "variable" && ((node.role === "test" && TEST_NAME.test(node.name)) || hasTestDecorator(node)))
      return node;
    const parent = node.role === "test" && node.parent !== undefined ? store.nodes.at(node.parent) : undefined;
    // A helper's callers are found by the walk. Only a runner calls set-up code.
    return parent && (parent.kind !== "file" || store.links.to(node.n).length === 0) ? testOf(parent) : undefined;
  };
  return testOf;
}
