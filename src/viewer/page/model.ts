import { useMemo } from "preact/hooks";
import { splitId } from "../../graph/ids.ts";
import type { FileView, Overview, Place, RouteEntry } from "../protocol.ts";
import type { Address } from "./address.ts";
import type { Backend } from "./backend.ts";
import { type Loaded, useLoaded } from "./hooks.ts";
import { type FileTies, fileTiesOf } from "./ties.ts";
import {
  type Area,
  areasOf,
  buildTree,
  FOLDER,
  fileOf,
  type Item,
  isGroup,
  isGroupId,
  type Tree,
  withDefinitions,
} from "./tree.ts";

/** The repository as the current address sees it. */
export interface Model {
  overview: Overview;
  tree: Tree;
  byFolder: boolean;
  /** Whether tests, examples and vendored code are shown, and whether the user can hide them. */
  all: boolean;
  canHide: boolean;
  fileTies: Loaded<FileTies>;
  /** The file that holds the selection, and its definitions once it has loaded. */
  file: Loaded<FileView>;
  definitions?: Map<string, Item>;
  /** The selection, or its file while that loads. */
  item?: Item;
  routes: Map<string, RouteEntry>;
  /** The ID of the file that holds a definition or declares a route. A group or a file holds itself. */
  holderOf(id: string): string;
  placeOf(id: string): Place | undefined;
  areaOf(id: string): Area | undefined;
}

export function useModel(backend: Backend, overview: Overview, version: unknown, address: Address): Model {
  const { at } = address;
  const areas = useMemo(() => areasOf(overview), [overview]);
  const homes = useMemo(
    () =>
      new Map([
        ...overview.places.map(({ id }, index): [string, number] => [id, index]),
        ...overview.placed.map(({ id, place }): [string, number] => [id, place]),
      ]),
    [overview],
  );
  const routes = useMemo(() => new Map(overview.routes.map((route) => [route.id, route])), [overview]);
  const holderOf = (id: string): string => (isGroupId(id) ? id : (routes.get(id)?.file ?? fileOf(id)));
  const homeOf = (id: string): number => {
    const route = routes.get(id);
    if (route) return homeOf(route.handlers[0] ?? route.file);
    const outer = id.slice(0, Math.max(id.lastIndexOf("."), id.indexOf(":")));
    return homes.get(id) ?? (id.includes(":") && !isGroupId(id) ? homeOf(outer) : -1);
  };

  const byFolder = at.startsWith(FOLDER) || (address.by === "folders" && !at.startsWith("feature:"));
  const holder = holderOf(at);
  const main = useMemo(() => buildTree(overview, areas, byFolder, false), [overview, areas, byFolder]);
  const canHide =
    (main.items.has(holder) || !(homes.has(holder) || holder.startsWith(FOLDER))) &&
    main.root.files > 0 &&
    areas.some((area) => area.hue === undefined);
  const all = address.all !== "" || !canHide;
  const tree = useMemo(() => (all ? buildTree(overview, areas, byFolder, true) : main), [main, all]);

  // Links name files by their index in one overview, so each waits for its own.
  const wanted = address.show === "dependencies" || (at !== "" && isGroupId(at));
  const links = useLoaded(wanted ? "links" : "", overview, async () => ({
    overview,
    links: await backend.fileLinks(),
  }));
  const fileTies = useMemo(
    () => links.value && fileTiesOf(links.value.overview, links.value.links, tree),
    [links.value, tree],
  );

  const outer = tree.items.get(holder);
  const path = outer && !isGroup(outer) ? splitId(holder).path : "";
  const file = useLoaded(path, version, () => backend.file(path));
  const definitions = useMemo(() => outer && file.value && withDefinitions(outer, file.value), [outer, file.value]);
  return {
    overview,
    tree,
    byFolder,
    all,
    canHide,
    fileTies: { value: fileTies, error: links.error },
    file,
    definitions,
    item: definitions ? definitions.get(at) : outer,
    routes,
    holderOf,
    placeOf: (id) => overview.places[homeOf(id)],
    areaOf: (id) => areas[homeOf(id)],
  };
}
