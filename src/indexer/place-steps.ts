// Writes the map to the index. Where files lie is worked out for all of them at once, and only what differs is written.
import { splitId } from "../graph/ids.ts";
import { arrange } from "../hierarchy/arrange.ts";
import { claim, type Declaration } from "../hierarchy/declared.ts";
import { lineage, type Places } from "../hierarchy/places.ts";
import { followMoves } from "../hierarchy/unlisted.ts";
import type { HierarchyStore, Placement } from "../store/hierarchy.ts";
import type { SavedMap } from "../store/saved-map.ts";
import type { CodeIndex, Entry, PlaceRequest } from "./place-input.ts";
import { refreshNodes, type Words } from "./place-nodes.ts";

/** The committed files that shape the map. */
export interface Design {
  saved?: SavedMap;
  declared?: Declaration;
  /** Either of them differs from what the index holds. */
  isNew: boolean;
}

/** How far the files have moved on from a saved map. */
export interface Turnover {
  listed: number;
  changed: number;
}

function listedFiles(saved: SavedMap | undefined): Places {
  const files = [...(saved?.placements ?? [])].filter(([id]) => !splitId(id).localId);
  return new Map(files.map(([id, place]) => [splitId(id).path, place]));
}

/** The definitions that a saved map places apart from their files. A declared area takes a file whole. */
function listedDefinitions(
  code: CodeIndex,
  saved: SavedMap | undefined,
  isOpen: (path: string) => boolean,
): Placement[] {
  const ids = [...(saved?.placements.keys() ?? [])].map(splitId).filter(({ localId }) => localId);
  return [...new Set(ids.map(({ path }) => path))]
    .filter(isOpen)
    .flatMap((path) => code.definitions(path))
    .flatMap((entry) => {
      const place = saved?.placements.get(entry.id);
      return place ? [{ ...entry, place }] : [];
    });
}

/** The words that the committed files give to nodes. A purpose in `areas.toml` wins. */
function summariesOf({ saved, declared }: Design): Map<string, Words> {
  const summaries = new Map<string, Words>();
  for (const [place, summary] of saved?.nodes ?? []) summaries.set(place, { ...summary, source: "saved" });
  for (const { name, purpose, origin } of declared?.areas ?? []) {
    if (declared && purpose)
      summaries.set(name, { features: [purpose], origin: origin ?? declared.origin, source: "declared" });
  }
  return summaries;
}

export function placeAll(store: HierarchyStore, code: CodeIndex, request: PlaceRequest, design: Design): Turnover {
  const before = new Map(store.placements().map((placement) => [placement.id, placement]));
  const entries = new Map<string, Entry>();
  for (const old of before.values()) if (old.kind === "file") entries.set(old.path, old as Entry);
  for (const path of request.removed) entries.delete(path);
  for (const path of request.changed) entries.set(path, code.file(path));

  const uses = code.uses();
  const files = [...entries.values()].map((entry) => ({ ...entry, uses: uses.get(entry.path) ?? [] }));
  const saved = listedFiles(design.saved);
  const listed = followMoves(saved, [...entries.keys()]);
  const { names } = claim(request.root, design.declared?.areas ?? [], files);
  const places = arrange(files, listed, names, code.clones());
  const isOpen = (path: string): boolean =>
    entries.has(path) && (!names.has(path) || places.get(path) === listed.get(path));
  const after = [
    ...[...entries.values()].map((entry) => ({ ...entry, place: places.get(entry.path) ?? "" })),
    ...listedDefinitions(code, design.saved, isOpen),
  ];

  const changed = new Set(request.changed);
  const touched = new Set<string>();
  for (const placement of after) {
    const old = before.get(placement.id);
    before.delete(placement.id);
    const isSame = old?.place === placement.place && !changed.has(placement.path);
    if (!isSame) store.put(placement);
    if (!isSame || design.isNew) touched.add(placement.place).add(old?.place ?? placement.place);
  }
  for (const { id, place } of before.values()) {
    store.remove(id);
    touched.add(place);
  }
  refreshNodes(store, new Set([...touched].flatMap(lineage)), summariesOf(design));
  const unlisted = [...entries.keys()].filter((path) => !listed.has(path) && !names.has(path));
  return { listed: saved.size, changed: design.saved ? unlisted.length + saved.size - listed.size : 0 };
}
