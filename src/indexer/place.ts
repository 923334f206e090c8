import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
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
import { fromClone } from "../workspace/clone-files.ts";
import type { CodeIndex, PlaceRequest } from "./place-input.ts";

function digestOf(text: string | undefined): string {
  return text === undefined ? "" : createHash("sha1").update(text).digest("hex");
}

function cloneAreasTexts(root: string, clones: readonly string[]): [clone: string, text: string][] {
  return clones.flatMap((clone): [string, string][] => {
    try {
      const text = existsSync(join(root, clone)) ? readAreasText(join(root, clone)) : undefined;
      return text === undefined ? [] : [[clone, text]];
    } catch (error) {
      throw fromClone(clone, error);
    }
  });
}

const areasDigestOf = (own: string | undefined, ofClones: string[][]): string =>
  [own, ...ofClones.flat()].map(digestOf).join("");

/** Whether the saved map or `areas.toml` was written, edited or removed since the last update. */
export function savedMapChanged(store: HierarchyStore, root: string, clones: readonly string[]): boolean {
  const { digest, areasDigest } = store.state();
  return (
    digestOf(readSavedMapText(root)) !== digest ||
    areasDigestOf(readAreasText(root), cloneAreasTexts(root, clones)) !== areasDigest
  );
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
  const cloneTexts = cloneAreasTexts(root, code.clones());
  const state = store.state();
  const now = {
    digest: digestOf(text),
    areasDigest: areasDigestOf(areasText, cloneTexts),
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
  const inherited =
    cloneTexts.length > 0 ? (await import("./clone-areas.ts")).areasOfClones(cloneTexts, code.clones()) : [];
  const all = { origin: declared?.origin ?? "derived", areas: [...inherited, ...(declared?.areas ?? [])] };
  const { placeAll } = await import("./place-steps.ts");
  store.setState({
    ...now,
    ...placeAll(store, code, request, { saved, declared: all, isNew }),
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
