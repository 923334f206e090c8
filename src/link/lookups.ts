import { posix } from "node:path";

const SEED = 0x811c9dc5;

/** FNV-1a. Lookups are kept as hashes: a collision costs only a needless relink. */
export function hashKey(text: string, seed: number = SEED): number {
  let hash = Math.imul(seed ^ (seed >>> 15), 0x2c1b3c6d);
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash | 0;
}

/** The questions that linking a file can ask of the rest of the repository. */
export const lookup = {
  has: (path: string): number => hashKey(path, 1),
  read: (path: string): number => hashKey(path, 2),
  named: (baseName: string): number => hashKey(baseName, 3),
  filesIn: (folder: string): number => hashKey(folder, 4),
  hasFolder: (folder: string): number => hashKey(folder, 5),
  folders: hashKey("", 22),
  clones: hashKey("", 23),
  /** Which files publish a key, and only whether they are none, few or many. */
  symbol: (key: string): number => hashKey(key, 6),
  census: (key: string): number => hashKey(key, 30),
  resource: (path: string): number => hashKey(path, 21),
  answer: (key: string): number => hashKey(key, 8),
  /** The seed of the questions about one file's facts. */
  facts: (path: string): number => hashKey(path, 7),
  binding: (facts: number, scopeKey: string, name: string): number => hashKey(name, hashKey(scopeKey, facts + 1)),
  scope: (facts: number, scopeKey: string): number => hashKey(scopeKey, facts + 2),
  definition: (facts: number, localId: string): number => hashKey(localId, facts + 3),
  names: (facts: number, scopeKey: string): number => hashKey(scopeKey, facts + 4),
  published: (facts: number, key: string): number => hashKey(key, facts + 5),
  value: (facts: number, localId: string): number => hashKey(localId, facts + 6),
};

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** Every folder that holds one of the paths, at any depth. */
export function foldersOf(paths: Iterable<string>): Set<string> {
  const folders = new Set([""]);
  for (const path of paths) {
    for (let folder = folderOf(path); !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
  }
  return folders;
}

/** The lookups whose answers differ between two listings of the repository. */
export function changedByListing(before: readonly string[], after: readonly string[]): number[] {
  const differing = (a: Set<string>, b: Set<string>): string[] => [...a, ...b].filter((x) => a.has(x) !== b.has(x));
  return [
    ...differing(new Set(before), new Set(after)).flatMap((path) => [
      lookup.has(path),
      lookup.read(path),
      lookup.named(posix.basename(path)),
      lookup.filesIn(folderOf(path)),
    ]),
    ...differing(foldersOf(before), foldersOf(after)).flatMap((each) => [lookup.hasFolder(each), lookup.folders]),
  ];
}
