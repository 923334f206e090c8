import { folderOf, ground } from "../hierarchy/ground.ts";
import { lineage } from "../hierarchy/places.ts";
import { SUMMARY_FILES, summarize } from "../hierarchy/summary.ts";
import type { AbstractNode, HierarchyStore } from "../store/hierarchy.ts";
import type { CodeIndex } from "./place-input.ts";

export type Words = Pick<AbstractNode, "features" | "origin" | "source">;

export function deriveFeatures(store: HierarchyStore, place: string): string[] {
  return summarize(place, store.largestWithin(place, SUMMARY_FILES));
}

/** Prunes the nodes that are empty, and grounds and sums up the others. `given` has the words that are not derived. */
export function refreshNodes(store: HierarchyStore, places: Set<string>, given: ReadonlyMap<string, Words>): void {
  for (const place of places) {
    const paths = ground(new Set(store.pathsWithin(place).map(folderOf)));
    const derived = (): Words => ({ features: deriveFeatures(store, place), origin: "derived", source: "files" });
    if (paths.length === 0) store.removeNode(place);
    else store.putNode({ place, paths, ...(given.get(place) ?? derived()) });
  }
}

/**
 * Takes in edits that change nothing that decides where files lie, which is most edits.
 * Returns false, and writes nothing, for any others.
 */
export function updateInPlace(store: HierarchyStore, code: CodeIndex, changed: string[]): boolean {
  const edits = [];
  for (const path of changed) {
    const [old, ...definitions] = store.inFile(path);
    if (!old || definitions.length > 0) return false;
    const file = code.file(path);
    if (old.role !== file.role || old.title !== file.title || old.generated !== file.generated) return false;
    edits.push({ ...file, place: old.place });
  }
  for (const edit of edits) store.put(edit);
  for (const place of new Set(edits.flatMap(({ place }) => lineage(place)))) {
    const node = store.node(place);
    if (node?.source === "files") store.putNode({ ...node, features: deriveFeatures(store, place) });
  }
  return true;
}
