import { createHash } from "node:crypto";
import { readAreasText } from "../store/areas-text.ts";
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

/** Whether the saved map or `areas.toml` was written, edited or removed since the last update. */
export function savedMapChanged(store: HierarchyStore, root: string): boolean {
  const { digest, areasDigest } = store.state();
  return digestOf(readSavedMapText(root)) !== digest || digestOf(readAreasText(root)) !== areasDigest;
}

/** The stored hierarchy in the form in which it is saved. */
export function currentMap(store: HierarchyStore): SavedMap {
  return {
    origin: store.state().origin,
    nodes: new Map(store.nodes().map(({ place, features, origin }) => [place, { features, origin }])),
    placements: new Map(store.placements().map(({ id, place }) => [id, place])),
  };
}

async function place(store: HierarchyStore, code: CodeIndex, request: PlaceRequest): Promise<void> {
  const { root, changed, removed, reorganize } = request;
  const text = readSavedMapText(root);
  const areasText = readAreasText(root);
  const state = store.state();
  const now = {
    digest: digestOf(text),
    areasDigest: digestOf(areasText),
    uses: code.usesChecksum() + code.clones().join(),
  };
  const isNew = reorganize === true || now.digest !== state.digest || now.areasDigest !== state.areasDigest;
  // Every query loads this file to ask whether the committed files have changed; few need the rest.
  const { updateInPlace } = await import("./place-nodes.ts");
  if (!isNew && now.uses === state.uses && removed.length === 0 && updateInPlace(store, code, changed)) return;

  const map = text === undefined ? undefined : parseSavedMap(text);
  if (reorganize && map?.origin === "model") throw modelMapInTheWay();
  if (reorganize && map && !request.saveMap) {
    request.warn?.(`${SAVED_MAP} still has the old hierarchy. Add --save-map to replace it.`);
  }
  const saved = !reorganize && (state.following || now.digest !== state.digest) ? map : undefined;
  const declared = areasText === undefined ? undefined : (await import("../store/areas-file.ts")).parseAreas(areasText);
  const { placeAll } = await import("./place-steps.ts");
  store.setState({
    ...now,
    ...placeAll(store, code, request, { saved, declared, isNew }),
    origin: saved?.origin ?? "derived",
    following: saved !== undefined,
    declared: declared?.origin,
  });
}

/** Brings the hierarchy up to date with the code and the committed files. The caller holds the write transaction. */
export async function placeFiles(store: HierarchyStore, code: CodeIndex, request: PlaceRequest): Promise<void> {
  await place(store, code, request);
  if (!request.saveMap) return;
  const { deriveFeatures } = await import("./place-nodes.ts");
  const map = currentMap(store);
  // Derived features are saved as the code has them now.
  for (const [name, node] of map.nodes) {
    if (node.origin === "derived") node.features = deriveFeatures(store, name);
  }
  writeSavedMap(request.root, map);
  store.setState({ ...store.state(), digest: "unread" });
  await place(store, code, { root: request.root, changed: [], removed: [] });
}
