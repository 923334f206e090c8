import { createHash } from "node:crypto";
import { isApart } from "../hierarchy/places.ts";
import type { HierarchyStore } from "../store/hierarchy.ts";
import {
  modelMapInTheWay,
  parseSavedMap,
  readSavedMapText,
  SAVED_MAP,
  type SavedMap,
  writeSavedMap,
} from "../store/saved-map.ts";
import type { CodeIndex, PlaceRequest } from "./place-input.ts";

function digestOf(text: string | undefined): string {
  return text === undefined ? "" : createHash("sha1").update(text).digest("hex");
}

/** Whether the saved map was written, edited or removed since the last update. */
export function savedMapChanged(store: HierarchyStore, root: string): boolean {
  return digestOf(readSavedMapText(root)) !== store.state().digest;
}

/** The stored hierarchy in the form in which it is saved. */
export function currentMap(store: HierarchyStore): SavedMap {
  return {
    origin: store.state().origin,
    nodes: new Map(store.nodes().map(({ place, features, origin }) => [place, { features, origin }])),
    placements: new Map(store.placements().map(({ id, place }) => [id, place])),
  };
}

/** Whether there is a hierarchy to hold still: one that had source files, unless none has come since either. */
function isEstablished(store: HierarchyStore, code: CodeIndex, changed: string[]): boolean {
  const areas = store.areas();
  if (areas.some((area) => !isApart(area))) return true;
  return areas.length > 0 && changed.every((path) => code.profile(path).role !== "source");
}

/** Brings the hierarchy up to date with the code and the saved map. The caller holds the write transaction. */
export async function placeFiles(store: HierarchyStore, code: CodeIndex, request: PlaceRequest): Promise<void> {
  // Every query loads this file to ask whether the saved map has changed; few need the rest.
  const { adopt, evolve, organizeAnew } = await import("./place-steps.ts");
  const text = readSavedMapText(request.root);
  const digest = digestOf(text);
  const state = store.state();
  const isNew = digest !== state.digest;
  const isNeeded = isNew || state.following || request.reorganize;
  const saved = text !== undefined && isNeeded ? parseSavedMap(text) : undefined;
  if (request.reorganize) {
    if (saved?.origin === "model") throw modelMapInTheWay();
    await organizeAnew(store, code, digest);
    if (saved && !request.saveMap)
      request.warn?.(`${SAVED_MAP} still has the old hierarchy. Add --save-map to replace it.`);
  } else if (saved && isNew) await adopt(store, code, saved, digest);
  // Without its file, a model's hierarchy would exist only in a cache that may go at any time.
  else if (!saved && (state.origin === "model" || !isEstablished(store, code, request.changed))) {
    await organizeAnew(store, code, digest);
  } else {
    const removed = state.removed + (await evolve(store, code, request, saved));
    store.setState({ ...state, removed, digest, following: saved !== undefined });
  }
  if (!request.saveMap) return;
  const { deriveFeatures } = await import("./place-changes.ts");
  const map = currentMap(store);
  // Derived features are saved as the code has them now.
  for (const [place, node] of map.nodes) {
    if (node.origin === "derived") node.features = deriveFeatures(store, place);
  }
  await adopt(store, code, map, digestOf(writeSavedMap(request.root, map)));
}
