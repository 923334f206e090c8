// What a lift reads of the index, and the lock that keeps two lifts apart.
import type { Role } from "../../graph/types.ts";
import { isApart, parentOf } from "../../hierarchy/places.ts";
import type { Context } from "../../indexer/context.ts";
import { parseKey } from "../../indexer/read-files.ts";
import { Connection, isUnwritable } from "../../store/database.ts";
import type { AbstractNode } from "../../store/hierarchy.ts";
import { IN_MEMORY } from "../../store/location.ts";
import type { Outline } from "../../syntax/outline.ts";
import type { Listing } from "../../workspace/list.ts";
import { readSource, textOf } from "../../workspace/read.ts";
import { hiddenFiles } from "../../workspace/sparse.ts";

export interface CodeFile {
  path: string;
  role: Role;
  outline: Outline;
  /** The number of files that depend on it. */
  users: number;
}

/** What lifting needs to know of a repository. It is a snapshot, and does not read the index again. */
export interface Codebase {
  root: string;
  driftThreshold: number;
  files: Map<string, CodeFile>;
  /** Where each file lies in the present hierarchy, by path. */
  places: Map<string, string>;
  /** If there is an `areas.toml`: the areas that it and the derived map give, and the parts that it describes. */
  declared: AbstractNode[];
  /** The text that the file's outline was made from. Undefined if the file has changed since. */
  text(path: string): string | undefined;
  /** Whether a file that is not in `files` exists all the same: skipped, or outside a sparse checkout. */
  isUnseen(path: string): boolean;
  /** Runs `write` while no other lift of this repository writes. */
  exclusively(write: () => void): Promise<void>;
}

/** An empty database beside the index serves as the lock, since the system frees it even if its holder is killed. */
export async function withLock(index: string, write: () => void): Promise<void> {
  let lock: Connection;
  try {
    lock = new Connection(index === IN_MEMORY ? index : `${index}-lift`);
  } catch (error) {
    // The cache may be deleted in the middle of a run, and the answers must be saved all the same.
    if (isUnwritable(error)) return write();
    throw error;
  }
  try {
    await lock.whileLocked(write);
  } finally {
    lock.db.close();
  }
}

export function codebaseOf({ root, settings, store }: Context): Codebase {
  const stored = new Map(store.files.all().map((file) => [file.path, file]));
  const files = new Map<string, CodeFile>();
  for (const { n, path, role, key } of stored.values()) {
    const users = role === "source" ? store.links.filesLinkedWith(n, "dependents").length : 0;
    files.set(path, { path, role, outline: store.parses.outline(key), users });
  }
  const skipped = [...store.files.skipped(), ...(store.meta<Listing>("listing")?.skipped ?? [])].map(
    ({ path }) => path,
  );
  const unseen = new Set([...skipped, ...hiddenFiles(root)]);
  const unseenFolders = skipped.filter((path) => path.endsWith("/"));
  return {
    root,
    driftThreshold: settings.driftThreshold,
    files,
    places: store.hierarchy.places(),
    declared: (store.hierarchy.state().declared ? store.hierarchy.nodes() : []).filter(
      ({ place, source }) => !isApart(place) && (source === "declared" || !parentOf(place)),
    ),
    text(path) {
      const [file, content] = [stored.get(path), readSource(root, path, settings.maxFileBytes)];
      const isSame = file && "bytes" in content && parseKey(file.language, content.bytes) === file.key;
      return isSame ? textOf(content) : undefined;
    },
    isUnseen: (path) => unseen.has(path) || unseenFolders.some((folder) => path.startsWith(folder)),
    exclusively: (write) => withLock(store.file, write),
  };
}
