// The baseline of the blind comparison: a folder tree with counts and file names, as full as fits in a given length.
import { compare, groupBy } from "../../src/graph/collections.ts";
import { best } from "../../src/hierarchy/profile.ts";

export interface TreeFile {
  path: string;
  size: number;
  /** A test, an example or the like. A folder of only those is opened last. */
  isApart: boolean;
}

interface Folder {
  name: string;
  files: TreeFile[];
  own: TreeFile[];
  folders: Folder[];
}

/** A chain of folders with nothing else in them is one line. */
function folderOf(name: string, start: number, files: TreeFile[]): Folder {
  const parts = groupBy(files, ({ path }) => path.slice(start, path.indexOf("/", start) + 1 || start));
  const own = (parts.get("") ?? []).sort((a, b) => Number(a.isApart) - Number(b.isApart) || b.size - a.size);
  parts.delete("");
  const folders = [...parts]
    .sort((a, b) => compare(a[0], b[0]))
    .map(([part, all]) => folderOf(part, start + part.length, all));
  const [only, other] = folders;
  return only && !other && own.length === 0 ? { ...only, name: name + only.name } : { name, files, own, folders };
}

function lines(folder: Folder, indent: string, open: Set<Folder>, names: number): string[] {
  const isOpen = open.has(folder);
  const inside = [
    ...(isOpen ? [] : folder.folders.map(({ name }) => name)),
    ...folder.own.map(({ path }) => path.replace(/.*\//, "")),
  ];
  // A crowded folder gets more names than a small one.
  const shown = inside.slice(0, Math.ceil(names * Math.max(1, Math.sqrt(inside.length / 10))));
  const more = shown.length < inside.length ? [`+${inside.length - shown.length}`] : [];
  const line = `${indent}${folder.name || "./"} (${folder.files.length})  ${[...shown, ...more].join(" · ")}`.trimEnd();
  return [line, ...(isOpen ? folder.folders.flatMap((inner) => lines(inner, `${indent}  `, open, names)) : [])];
}

/** Folders are opened while they fit, the largest first, and what room is left goes to more file names. */
export function folderTree(files: TreeFile[], length: number): string {
  const root = folderOf("", 0, files);
  const open = new Set([root]);
  const text = (names: number): string => lines(root, "", open, names).join("\n");
  const worth = (folder: Folder): number => folder.files.filter(({ isApart }) => !isApart).length;
  let names = 6;
  while (names > 0 && text(names).length > length) names--;
  const waiting = new Set(root.folders);
  for (let next = best(waiting, worth); next && worth(next) > 0; next = best(waiting, worth)) {
    waiting.delete(next);
    open.add(next);
    if (text(names).length > length) open.delete(next);
    else for (const inner of next.folders) waiting.add(inner);
  }
  while (names < files.length && text(names + 1).length <= length) names++;
  return text(names);
}
