import { compare } from "../graph/collections.ts";
import { fileId, splitId } from "../graph/ids.ts";
import { drift } from "../hierarchy/drift.ts";
import { folderOf, ground } from "../hierarchy/ground.ts";
import { lineage, type Places } from "../hierarchy/places.ts";
import type { FileProfile } from "../hierarchy/profile.ts";
import { MIN_STRAY_LINES, strayPlace } from "../hierarchy/strays.ts";
import { SUMMARY_FILES, summarize } from "../hierarchy/summary.ts";
import type { HierarchyStore, Placement } from "../store/hierarchy.ts";
import type { SavedMap } from "../store/saved-map.ts";
import type { CodeIndex } from "./place-input.ts";

export function deriveFeatures(store: HierarchyStore, place: string): string[] {
  return summarize(place, store.largestWithin(place, SUMMARY_FILES));
}

/** One update's changes to the hierarchy. `finish` then brings the nodes that they touched up to date. */
export class HierarchyEdit {
  private readonly store: HierarchyStore;
  private readonly code: CodeIndex;
  private readonly saved: SavedMap | undefined;
  private readonly touched = new Set<string>();
  private readonly waiting: FileProfile[] = [];
  private readonly written: { file: FileProfile; before: Placement[] }[] = [];
  private knownPlaces: Places | undefined;

  constructor(store: HierarchyStore, code: CodeIndex, saved?: SavedMap) {
    this.store = store;
    this.code = code;
    this.saved = saved;
  }

  /** Takes a file and its definitions out, and returns where they were. */
  remove(path: string): Placement[] {
    const before = this.store.inFile(path);
    for (const { place } of before) this.touched.add(place);
    this.store.removeFile(path);
    return before;
  }

  /** `before` is what `remove` gave for this file, under this path or an earlier one. */
  put(file: FileProfile, place: string, routed: boolean, before: Placement[] = []): void {
    const { path, role, title, lineCount, features } = file;
    const basis = before[0]?.basis ?? features;
    this.store.put({ id: fileId(path), path, place, kind: "file", role, title, lineCount, features, basis, routed });
    this.touched.add(place);
    this.written.push({ file, before });
  }

  /** Places a file where the saved map has it, else where it was unless it has drifted, else from the top. */
  update(file: FileProfile, before: Placement[], driftThreshold: number): void {
    const [old] = before;
    const listed = this.saved?.placements.get(fileId(file.path));
    if (listed) this.put(file, listed, false, before);
    else if (!old || old.role !== file.role) this.waiting.push(file);
    else {
      this.put(file, old.place, old.routed, before);
      // Its old place keeps a vote, so it leaves only for one that fits better.
      if (drift(old.basis, file.features) > driftThreshold) this.waiting.push(file);
    }
  }

  async finish(): Promise<void> {
    if (this.waiting.length > 0) await this.routeWaiting();
    const listed = new Set(
      [...(this.saved?.placements.keys() ?? [])].flatMap((id) => (splitId(id).localId ? splitId(id).path : [])),
    );
    for (const { file, before } of this.written) {
      if (!this.saved || listed.has(file.path) || before.length > 1) this.placeDefinitions(file, before);
    }
    for (const place of new Set([...this.touched].flatMap(lineage))) this.refresh(place);
  }

  private async routeWaiting(): Promise<void> {
    const { Router } = await import("../hierarchy/route.ts");
    const stored = new Map(this.store.nodes().map((node) => [node.place, node.features]));
    const featuresOf = (place: string): string[] =>
      stored.get(place) ?? this.saved?.nodes.get(place)?.features ?? deriveFeatures(this.store, place);
    const router = new Router(this.places(), featuresOf);
    // A new folder is placed by its largest file, and tests after what they test.
    const late = (file: FileProfile): number => Number(file.role !== "source");
    this.waiting.sort((a, b) => late(a) - late(b) || b.lineCount - a.lineCount || compare(a.path, b.path));
    for (const file of this.waiting) {
      this.put(file, router.route({ ...file, uses: [...file.uses, ...this.code.users(file.path)] }), true);
    }
  }

  private places(): Places {
    this.knownPlaces ??= this.store.places();
    return this.knownPlaces;
  }

  /** A definition that has a place keeps it. New ones get one only when their file is first placed. */
  private placeDefinitions({ path, role }: FileProfile, before: Placement[]): void {
    if (before.length === 1 && !this.saved) return;
    if (role !== "source" && !this.saved) return;
    const held = new Map(before.slice(1).map(({ id, place }) => [splitId(id).localId, place]));
    for (const { id, name, kind, topLevel, lineCount, features } of this.code.definitions(path)) {
      let place = this.saved?.placements.get(id) ?? held.get(splitId(id).localId);
      if (!this.saved && before.length === 0 && topLevel && kind !== "variable" && lineCount >= MIN_STRAY_LINES) {
        place = strayPlace({ path, name, linked: () => this.code.linkedFiles(id) }, this.places());
      }
      if (!place) continue;
      this.store.put({ id, path, place, kind, role, title: name, lineCount, features, basis: features, routed: false });
      this.touched.add(place);
    }
  }

  /** Prunes a node that is empty; grounds and sums up one that is not. */
  private refresh(place: string): void {
    const paths = ground(new Set(this.store.pathsWithin(place).map(folderOf)));
    if (paths.length === 0) {
      this.store.removeNode(place);
      return;
    }
    const kept = this.saved?.nodes.get(place);
    const features = kept?.features ?? deriveFeatures(this.store, place);
    this.store.putNode({ place, paths, features, origin: kept?.origin ?? "derived" });
  }
}
