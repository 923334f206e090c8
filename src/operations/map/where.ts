// Says where the parts of the map lie, without repeating what a reader can tell.
import { isInside } from "../../hierarchy/ground.ts";
import { nameKey } from "../../hierarchy/names.ts";
import { isApart, lineage, nameOf, parentOf } from "../../hierarchy/places.ts";
import { addTo, best, total } from "../../hierarchy/profile.ts";
import type { MapNode } from "./map.ts";

const HOME_SHARE = 0.75;
const MAX_FOLDERS_LENGTH = 60;
const LONG_HOME = 6;
const LONG_FOLDER = 50;
/** What lies between the first three names of one folder's path and its last. */
const MIDDLE = /^((?:[^/{,]+\/){3})[^{,]+\/[^{,]+(\/[^/]+)$/;

/** Folders with their common start written once: `src/{cli,mcp}`. */
function folderList(folders: string[]): string {
  const [first = "", second] = folders;
  if (second === undefined) return first;
  let end = first.lastIndexOf("/");
  while (end > 0 && !folders.every((folder) => folder.startsWith(first.slice(0, end + 1)))) {
    end = first.lastIndexOf("/", end - 1);
  }
  const rests = folders.map((folder) => folder.slice(end + 1));
  const text = end <= 0 ? folders.join(", ") : `${first.slice(0, end)}/{${rests.join(",")}}`;
  return text.length <= MAX_FOLDERS_LENGTH ? text : `${first}, +${folders.length - 1}`;
}

/** Nothing where a reader can tell: in the parent's folder, or in the subfolder of its own name. `…` is the home folder. */
export function whereText(node: MapNode, parent: MapNode | undefined, home: string): string {
  const [folders, above] = [folderList(node.folders), parent ? folderList(parent.folders) : home];
  const own = folders.replace(/(?<=.)\/src$/, "");
  const around = [above, ...(parent?.paths ?? [""])];
  const isPlain = nameKey(nameOf(own)) === nameKey(node.name) && around.includes(parentOf(own));
  if (!folders || folders === above || (isPlain && (parent || parentOf(own) === home))) return "";
  const short = home.length > LONG_HOME ? folders.replaceAll(`${home}/`, "…/") : folders;
  return `[${short.length > LONG_FOLDER ? short.replace(MIDDLE, "$1…$2") : short}]`;
}

/** The deepest folder that holds most of the product, or "". */
export function homeOf(areas: MapNode[]): string {
  const product = areas.filter(({ name }) => !isApart(name));
  const sizes = new Map<string, number>();
  for (const { folders, files } of product) {
    for (const path of folders) for (const folder of lineage(path)) addTo(sizes, folder, files / folders.length);
  }
  const least = HOME_SHARE * total(product, ({ files }) => files);
  const isShared = (folder: string): boolean =>
    product.filter(({ folders }) => folders.some((path) => isInside(path, folder))).length > 2;
  const homes = [...sizes].flatMap(([folder, size]) =>
    size >= least && folder !== "." && isShared(folder) ? folder : [],
  );
  return best(homes, ({ length }) => length) ?? "";
}
