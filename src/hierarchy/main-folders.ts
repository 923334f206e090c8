// Finds the few folders that best say where a set of files lies.
import { compare, groupBy } from "../graph/collections.ts";
import { folderOf, ground, isInside } from "./ground.ts";
import { addTo, best, total } from "./profile.ts";

const MAX_FOLDERS = 3;
/** A node stands for a folder when it has this share of the folder's files. */
const OWNED = 0.6;
const MIN_SHARE = 0.15;

/** The number of files at or below each folder. */
export function folderSizes(paths: Iterable<string>): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const path of paths) {
    for (let folder = folderOf(path); folder !== "."; folder = folderOf(folder)) addTo(sizes, folder, 1);
  }
  return sizes;
}

/** The highest folders that these files are most of, and each other folder that holds some of them directly. */
export function holders(paths: string[], sizes: Map<string, number>): { folder: string; files: number }[] {
  const [folder = ".", ...others] = ground(paths.map(folderOf));
  if (others.length === 0 && paths.length >= OWNED * (sizes.get(folder) ?? 0)) return [{ folder, files: paths.length }];
  const start = others.length > 0 ? 0 : folder.length + 1;
  const parts = groupBy(paths, (path) => path.slice(0, path.indexOf("/", start) + 1));
  return [...parts].flatMap(([subfolder, inside]) =>
    subfolder ? holders(inside, sizes) : [{ folder: start > 0 ? folder : ".", files: inside.length }],
  );
}

/** The few folders that hold most of these files, largest first. For files spread thin, the deepest that holds half. */
export function mainFolders(paths: string[], sizes: Map<string, number>): string[] {
  const main = holders(paths, sizes)
    .filter(({ files }) => files >= MIN_SHARE * paths.length)
    .sort((a, b) => b.files - a.files || compare(a.folder, b.folder))
    .slice(0, MAX_FOLDERS);
  if (total(main, ({ files }) => files) >= paths.length / 2) {
    const folders = main.map(({ folder }) => folder);
    return folders.filter((folder) => !folders.some((other) => other !== folder && isInside(folder, other)));
  }
  const halves = [...folderSizes(paths)].filter(([, files]) => files >= paths.length / 2);
  const [deepest] = best(halves, ([folder]) => folder.length) ?? [];
  return deepest ? [deepest] : ground(paths.map(folderOf)).slice(0, MAX_FOLDERS);
}
