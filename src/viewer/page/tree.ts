// Builds the tree of items that the page draws, by purpose or by folder.
import { compare, ensure } from "../../graph/collections.ts";
import { featureId, featurePathOf, isRouteId, splitId } from "../../graph/ids.ts";
import { type GraphNode, isAbstract } from "../../graph/types.ts";
import { isApart, nameOf, parentOf, prefix } from "../../hierarchy/places.ts";
import type { CodeNode, FileView, Overview, Place } from "../protocol.ts";

export const FOLDER = "folder:";
/** Neighbours in size get hues that lie far apart. */
const HUES = [255, 165, 60, 320, 205, 20, 125, 290, 90, 350, 185, 235, 40, 145, 305];

export interface Area {
  id: string;
  name: string;
  /** Tests, examples and vendored code have none. */
  hue?: number;
}

/** One rectangle of the map. */
export interface Item {
  id: string;
  name: string;
  kind: GraphNode["kind"] | "folder" | "repository";
  parent?: Item;
  children: Item[];
  /** What belongs here and takes no room on the map: a folder's resources, or the routes of a file. */
  extras: Item[];
  lines: number;
  files: number;
  /** Its lines by area, the most first. */
  mix: [area: Area, lines: number][];
  place?: Place;
  code?: CodeNode;
}

export interface Tree {
  root: Item;
  /** Groups, files and resources. Definitions are loaded file by file. */
  items: Map<string, Item>;
}

export function isGroup({ kind }: Item): boolean {
  return isAbstract(kind) || kind === "folder" || kind === "repository";
}

/** From the root down to the item. */
export function trail(item: Item): Item[] {
  return item.parent ? [...trail(item.parent), item] : [item];
}

export function isGroupId(id: string): boolean {
  return id === "" || id.startsWith("feature:") || id.startsWith(FOLDER);
}

/** The ID of the file that holds a file or definition. */
export function fileOf(id: string): string {
  return id.replace(/:.*/s, "");
}

/** A node's name and where it is, from its ID. */
export function labelOf(id: string): [name: string, where: string] {
  if (id.startsWith("feature:")) return [nameOf(featurePathOf(id)), parentOf(featurePathOf(id))];
  if (isRouteId(id)) return [id.slice("route:".length), ""];
  const { path, localId } = splitId(id);
  return localId === undefined ? [nameOf(path), parentOf(path)] : [localId, path];
}

/** For a narrow list: a definition's own name first, and what holds it before its file. */
export function shortLabelOf(id: string): [name: string, where: string] {
  const [name, where] = labelOf(id);
  const dot = isGroupId(id) || isRouteId(id) || id === fileOf(id) ? -1 : name.lastIndexOf(".");
  return dot <= 0 ? [name, where] : [name.slice(dot + 1), `${name.slice(0, dot)} · ${where}`];
}

/** The area of each place. */
export function areasOf({ places, placed }: Overview): Area[] {
  const names = places.map(({ id }) => prefix(featurePathOf(id), 1));
  const sizes = new Map(names.map((name) => [name, 0]));
  for (const { place, lines } of placed) sizes.set(names[place] ?? "", (sizes.get(names[place] ?? "") ?? 0) + lines);
  const ranked = [...sizes].filter(([name]) => !isApart(name)).sort((a, b) => b[1] - a[1]);
  const hues = new Map(ranked.map(([name], rank) => [name, HUES[rank % HUES.length]]));
  const areas = new Map<string, Area>();
  return names.map((name) => ensure(areas, name, () => ({ id: featureId(name), name, hue: hues.get(name) })));
}

function add(parent: Item | undefined, id: string, name: string, kind: Item["kind"]): Item {
  const item: Item = { id, name, kind, parent, children: [], extras: [], lines: 0, files: 0, mix: [] };
  parent?.children.push(item);
  return item;
}

export function buildTree(overview: Overview, areas: Area[], byFolder: boolean, all: boolean): Tree {
  const root = add(undefined, "", overview.name, "repository");
  const items = new Map([["", root]]);
  const places = new Map(overview.places.map((place) => [place.id, place]));
  const group = (path: string): Item => {
    const id = path && (byFolder ? FOLDER + path : featureId(path));
    const place = places.get(id);
    return ensure(items, id, () =>
      Object.assign(add(group(parentOf(path)), id, nameOf(path), place?.kind ?? "folder"), { place }),
    );
  };
  for (const { id, kind, place, lines } of overview.placed) {
    const area = areas[place];
    if (!area || (area.hue === undefined && !all) || (byFolder && kind !== "file")) continue;
    const path = byFolder ? parentOf(splitId(id).path) : featurePathOf(overview.places[place]?.id ?? "");
    const item = add(group(path), id, labelOf(id)[0], kind);
    Object.assign(item, { lines, files: Number(kind === "file"), mix: [[area, lines]] });
    if (kind === "file") items.set(id, item);
  }
  sumUp(root);
  const nearest = (folder: string): Item => (folder ? (items.get(FOLDER + folder) ?? nearest(parentOf(folder))) : root);
  for (const { id, lines } of overview.resources) {
    const parent = nearest(parentOf(splitId(id).path));
    const item = Object.assign(add(undefined, id, labelOf(id)[0], "resource"), { parent, lines });
    parent.extras.push(item);
    items.set(id, item);
  }
  return { root, items };
}

function sumUp(item: Item): void {
  if (!isGroup(item)) return;
  const mix = new Map<Area, number>();
  // A definition that lies apart is already counted in its file.
  for (const child of item.children) {
    sumUp(child);
    if (!isGroup(child) && child.kind !== "file" && item.children.some((other) => other.kind === "file")) continue;
    item.lines += child.lines;
    item.files += child.files;
    for (const [area, lines] of child.mix) mix.set(area, (mix.get(area) ?? 0) + lines);
  }
  item.mix = [...mix].sort((a, b) => b[1] - a[1]);
  item.children.sort((a, b) => b.lines - a.lines || compare(a.id, b.id));
}

/** A copy of a file's item with its definitions and routes below it, by ID. */
export function withDefinitions(file: Item, { nodes, routes }: FileView): Map<string, Item> {
  const top: Item = { ...file, children: [], extras: [], code: nodes[0] };
  const items = new Map([[file.id, top]]);
  for (const code of nodes.slice(1)) {
    const name = labelOf(code.id)[0];
    const outer = code.parent && code.parent !== file.id ? `${labelOf(code.parent)[0]}.` : "";
    const item: Item = { ...file, id: code.id, kind: code.kind, children: [], files: 0, code };
    item.name = name.startsWith(outer) ? name.slice(outer.length) : name;
    item.lines = code.lines[1] - code.lines[0] + 1;
    items.set(code.id, item);
  }
  for (const item of [...items.values()].slice(1)) {
    item.parent = items.get(item.code?.parent ?? file.id);
    item.parent?.children.push(item);
  }
  for (const code of routes) {
    const route = Object.assign(add(undefined, code.id, labelOf(code.id)[0], "route"), {
      parent: top,
      code,
      mix: top.mix,
    });
    top.extras.push(route);
    items.set(code.id, route);
  }
  return items;
}
