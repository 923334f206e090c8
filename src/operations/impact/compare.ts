// Compares the code that the index holds with another revision's: which files differ, and which definitions in them.
import { append } from "../../graph/collections.ts";
import { fileId } from "../../graph/ids.ts";
import type { Context } from "../../indexer/query-context.ts";
import { atRevision } from "../../indexer/revision.ts";
import type { Store } from "../../store/store.ts";
import type { History, Sides } from "../../workspace/history.ts";
import type { Listing } from "../../workspace/list.ts";
import type { PathChange } from "../../workspace/work-tree.ts";
import { type Dependency, UserFinder } from "../shared/neighbors.ts";
import { type Change, compareRoutes, compareVersions, routeVersions, type Version, versionsOf } from "./changes.ts";

export interface Comparison {
  changed: Change[];
  /** The changed files that are not among `changed` by their definitions: all that are not source, and skipped ones. */
  others: PathChange[];
  /** For each node that is gone, and each whose dependencies now lie elsewhere: what that touches. */
  orphans: Map<string, Dependency[]>;
  before: Map<string, Version>;
  after: Map<string, Version>;
}

/** Gives a function that reads those paths as the index holds them. */
export type TextReader = (paths: string[]) => Promise<(path: string) => string | undefined>;

export async function compareWith(
  context: Context,
  range: Sides,
  history: History,
  textsOf: TextReader,
): Promise<Comparison> {
  const { store, settings } = context;
  const paths = (await history.changes(range, store.meta<Listing>("listing")?.paths ?? [])).filter(
    ({ path }) => !/(^|\/)\.rpgraph\//.test(path),
  );
  const skipped = skippedIn(store);
  const old = await atRevision(
    context,
    range.base,
    async ({ differing, text }) => {
      const versions = versionsOf(store, differing, text);
      const resources = paths.flatMap(({ path, change }) =>
        change === "removed" && store.files.resources.get(path) ? [path] : [],
      );
      const nodes = [
        ...[...versions.values()].map(({ node }) => node),
        ...resources.flatMap((path) => store.nodes.get(fileId(path)) ?? []),
      ];
      const routes = routeVersions(store, differing, text);
      // Once a node is gone, only the old graph knows who used it.
      const finder = new UserFinder(store);
      const users = new Map(
        [...nodes, ...[...routes.values()].map(({ node }) => node)].map((node) => [node.id, finder.read(node)]),
      );
      return { differing, versions, routes, users, skipped: skippedIn(store) };
    },
    history,
  );

  // A file that either side skips has no definitions there, which says nothing of what happened to them.
  const unread = new Map([...old.skipped, ...skipped]);
  const compared = old.differing.filter((path) => !unread.has(path));
  const before = new Map([...old.versions].filter(([, { node }]) => !unread.has(node.path)));
  const textOf = await textsOf(compared);
  const [after, routes] = [versionsOf(store, compared, textOf), routeVersions(store, compared, textOf)];
  const orphans = new Map<string, Dependency[]>();
  for (const [id, users] of old.users)
    if (!after.has(id) && !routes.has(id))
      orphans.set(
        id,
        users().map(({ edge }) => edge),
      );
  for (const [id, version] of after) {
    const file = fileId(version.node.path);
    if (isRepointed(before.get(id), version)) append(orphans, file, { from: id, to: file, kind: "references" });
  }
  const isCompared = new Set(compared);
  const others = paths.map((change) => ({
    ...change,
    obstacle: unread.has(change.path) ? `skipped: ${unread.get(change.path)}` : change.obstacle,
  }));
  const changed = compareVersions(before, after, settings.driftThreshold);
  // The text of a handler also differs where only a comment does.
  const changedRoutes =
    changed.some(({ change }) => change !== "cosmetic") || others.length > compared.length
      ? compareRoutes(old.routes, routes)
      : [];
  return {
    changed: [...changed, ...changedRoutes],
    others: others.filter(({ path, obstacle }) => obstacle || !isCompared.has(path)),
    orphans,
    before,
    after,
  };
}

function skippedIn(store: Store): Map<string, string> {
  return new Map(
    [...store.files.skipped(), ...store.files.resources.skipped()].map(({ path, reason }) => [path, reason]),
  );
}

/** The code is the same, but an import above it has changed, and its names mean something else now. */
function isRepointed(old: Version | undefined, now: Version): boolean {
  return now.node.kind !== "file" && old?.code === now.code && old.targets.join() !== now.targets.join();
}
