import { groupBy } from "../graph/collections.ts";
import { fileId, splitId } from "../graph/ids.ts";
import { findMoves } from "../hierarchy/moves.ts";
import { nameOf } from "../hierarchy/places.ts";
import type { HierarchyStore, Placement } from "../store/hierarchy.ts";
import type { SavedMap } from "../store/saved-map.ts";
import { HierarchyEdit } from "./place-changes.ts";
import type { CodeIndex, PlaceRequest } from "./place-input.ts";

export async function organizeAnew(store: HierarchyStore, code: CodeIndex, digest: string): Promise<void> {
  const { organize } = await import("../hierarchy/organize.ts");
  const files = code.paths().map((path) => code.profile(path));
  const places = organize(files);
  store.clear();
  const edit = new HierarchyEdit(store, code);
  for (const file of files) edit.put(file, places.get(file.path) ?? "", false);
  await edit.finish();
  store.setState({ origin: "derived", organized: files.length, removed: 0, digest, following: false });
}

/** Lists under its new path each file that has moved since the map was saved, if its name leaves no doubt. */
function followMoves(saved: SavedMap, paths: string[]): number {
  const present = new Set(paths);
  const missing = [...saved.placements.keys()].filter((id) => !splitId(id).localId && !present.has(splitId(id).path));
  const byName = groupBy(missing, (id) => nameOf(splitId(id).path));
  const unlisted = groupBy(
    paths.filter((path) => !saved.placements.has(fileId(path))),
    nameOf,
  );
  let gone = missing.length;
  for (const [name, [path, ...others]] of unlisted) {
    const [id, ...rivals] = byName.get(name) ?? [];
    const place = id && saved.placements.get(id);
    if (!path || !place || others.length + rivals.length > 0) continue;
    saved.placements.set(fileId(path), place);
    gone--;
  }
  return gone;
}

export async function adopt(store: HierarchyStore, code: CodeIndex, saved: SavedMap, digest: string): Promise<void> {
  const paths = code.paths();
  const organized = [...saved.placements.keys()].filter((id) => !splitId(id).localId).length;
  const removed = followMoves(saved, paths);
  store.clear();
  const edit = new HierarchyEdit(store, code, saved);
  for (const path of paths) edit.update(code.profile(path), [], 1);
  await edit.finish();
  store.setState({ origin: saved.origin, organized, removed, digest, following: true });
}

/** Returns the number of files that were there at the last organisation and are now gone. */
export async function evolve(
  store: HierarchyStore,
  code: CodeIndex,
  request: PlaceRequest,
  saved?: SavedMap,
): Promise<number> {
  const edit = new HierarchyEdit(store, code, saved);
  const before = new Map([...request.removed, ...request.changed].map((path) => [path, edit.remove(path)]));
  const placementsOf = (path: string): Placement[] => before.get(path) ?? [];
  const files = request.changed.map((path) => code.profile(path));
  const vanished = request.removed.flatMap((path) => placementsOf(path).slice(0, 1));
  const moves = findMoves(
    vanished,
    files.filter((file) => placementsOf(file.path).length === 0),
  );
  for (const file of files) {
    edit.update(file, placementsOf(moves.get(file.path)?.path ?? file.path), request.driftThreshold);
  }
  await edit.finish();
  const moved = new Set(moves.values());
  return vanished.filter((old) => !old.routed && !moved.has(old)).length;
}
