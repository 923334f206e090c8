import { compare } from "../../graph/collections.ts";
import type { SkippedFile } from "../../graph/types.ts";
import type { UpdateOptions } from "../../indexer/context.ts";
import type { Context } from "../../indexer/query-context.ts";
import type { UpdateCounts } from "../../indexer/update.ts";
import type { HierarchyStatus } from "../../store/hierarchy.ts";
import type { Store } from "../../store/store.ts";
import type { Listing } from "../../workspace/list.ts";
import { leftOutFiles, unreadLanguages, unsearchedFiles } from "../shared/unseen.ts";
import { withVersions } from "../shared/versions.ts";
import type { WithVersions } from "../shared/versions-text.ts";

export interface GraphCounts {
  /** Source files. */
  files: number;
  /** Text files that are not source. */
  resources: number;
  /** As `export` has them: with the abstract nodes, and edges of every kind. */
  nodes: number;
  edges: number;
  skipped: SkippedFile[];
}

export interface IndexOptions extends UpdateOptions {
  /** Start from the index in this file. One that is missing, damaged or from another build gives a warning. */
  import?: string;
  /** Afterwards, write the index to this file. */
  export?: string;
}

export interface IndexResult extends GraphCounts {
  /** How many files this run parsed, and how many it linked. */
  parsed: number;
  relinked: number;
}

export interface StatusResult extends GraphCounts, WithVersions {
  /** Where the root is a folder of clones: their folders. */
  repositories?: string[];
  root: string;
  /** The number of files in each language. */
  languages: Record<string, number>;
  /** The number of files in each language that has no reader. They give no definitions and no edges. */
  unreadLanguages: Record<string, number>;
  /** `share` leaves out calls into libraries, and calls of names that nothing in the repository has. */
  calls: { resolved: number; unresolved: number; share: number };
  /** How many files and definitions have a model's features, and how many of those are for older code. */
  features: { model: number; stale: number; share: number };
  hierarchy: HierarchyStatus & { areas: number };
  /** Files that were indexed although part of them could not be parsed. */
  syntaxErrors: string[];
  /** How many files are neither source nor resources, by the reason. */
  leftOut: Record<string, number>;
  /** Text files whose content is not searched: those that are skipped, and resources that are found by path only. */
  unsearched: SkippedFile[];
}

const count = (store: Store, query: string): number =>
  store.sql.column<number>(`SELECT count(*) FROM ${query}`)[0] ?? 0;

function graphCounts(store: Store): GraphCounts {
  const files = count(store, "files");
  const resources = count(store, "resources");
  const code = count(store, "nodes") + store.routes.count();
  const abstract = count(store, "abstract_nodes");
  const composes = count(store, "placements") + abstract - store.hierarchy.areas().length;
  const skipped = [...store.files.skipped(), ...(store.meta<Listing>("listing")?.skipped ?? [])];
  return {
    files,
    resources,
    nodes: code + abstract,
    edges: composes + (code - files - resources) + store.links.count(),
    skipped: skipped.sort((a, b) => compare(a.path, b.path)),
  };
}

export function indexResult({ store }: Context, { parsed, relinked }: UpdateCounts): IndexResult {
  const { files, ...rest } = graphCounts(store);
  return { files, parsed, relinked, ...rest };
}

export function status(context: Context): Promise<StatusResult> {
  const clones = context.store.clones();
  const repositories = clones.map((clone) => clone.slice(0, -1));
  return withVersions(context, { ...statusOfGraph(context), ...(clones.length > 0 && { repositories }) });
}

function statusOfGraph(context: Context): StatusResult {
  const { root, store } = context;
  const { resolved, unresolved } = store.links.callCounts();
  const languages = store.sql.all<{ language: string; files: number }>(
    "SELECT language, count(*) AS files FROM files GROUP BY language ORDER BY files DESC, language",
  );
  const model = count(store, "nodes WHERE model NOT NULL");
  return {
    root,
    ...graphCounts(store),
    languages: Object.fromEntries(languages.map(({ language, files }) => [language, files])),
    unreadLanguages: unreadLanguages(context),
    calls: { resolved, unresolved, share: unresolved === 0 ? 1 : resolved / (resolved + unresolved) },
    features: {
      model,
      stale: count(store, "nodes WHERE stale"),
      share: model / Math.max(1, count(store, "nodes WHERE kind != 'resource'")),
    },
    hierarchy: { areas: store.hierarchy.areas().length, ...store.hierarchy.status() },
    syntaxErrors: store.sql.column("SELECT path FROM files WHERE broken ORDER BY path"),
    leftOut: Object.fromEntries([...leftOutFiles(context)].map(([reason, paths]) => [reason, paths.length])),
    unsearched: unsearchedFiles(store),
  };
}
