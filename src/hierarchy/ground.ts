// Ties a part of the map to the folders that hold its files.
import { compare } from "../graph/collections.ts";

/** The folder that holds a file; `.` for the root. */
export function folderOf(path: string): string {
  const slash = path.lastIndexOf("/");
  return slash < 0 ? "." : path.slice(0, slash);
}

export function isInside(folder: string, ancestor: string): boolean {
  return folder === ancestor || (folder.startsWith(ancestor) && folder[ancestor.length] === "/");
}

/**
 * The scopes of a set of folders: under each top-level folder, the highest node of their trie that branches or ends
 * a path, which is their deepest common ancestor. A node's scopes can stand in for its folders one level up.
 */
export function ground(folders: Iterable<string>): string[] {
  const scopes = new Map<string, string>();
  for (const folder of folders) {
    const top = folder.split("/", 1)[0] ?? folder;
    let scope = scopes.get(top) ?? folder;
    while (!isInside(folder, scope)) scope = folderOf(scope);
    scopes.set(top, scope);
  }
  return [...scopes.values()].sort(compare);
}
