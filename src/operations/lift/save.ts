// Writes the outcome of a lift to the files that users commit.
import { append } from "../../graph/collections.ts";
import { definitionId, featurePathOf, fileId, splitId } from "../../graph/ids.ts";
import { lineage, parentOf } from "../../hierarchy/places.ts";
import { type Member, summarize } from "../../hierarchy/summary.ts";
import { formatSavedMap, readSavedMap, type SavedMap, writeSavedMap } from "../../store/saved-map.ts";
import type { PathMatcher } from "../../workspace/path-matcher.ts";
import { committedPath, writeAtomically } from "../../workspace/write.ts";
import { nearlyAll } from "./areas.ts";
import { isWhole } from "./places.ts";
import type { Work } from "./work.ts";

/** Where a saved hierarchy goes when a model's replaces it, since people may have edited it. */
const REPLACED_MAP = "map.before-lift.jsonl";

function newMap(work: Work): SavedMap {
  const nodes: SavedMap["nodes"] = new Map();
  for (const { id, features } of work.ledger.areas()) nodes.set(featurePathOf(id), { features, origin: "model" });
  return { origin: "model", nodes, placements: new Map() };
}

/** Tests and examples are not shown to the model, and stay where they are. Empty files follow their neighbours. */
function placeTheRest(work: Work, map: SavedMap): void {
  for (const { path, role } of work.files) {
    const place = work.code.places.get(path);
    if (role !== "source" && place) map.placements.set(fileId(path), place);
  }
}

/** Gives the nodes that gained or lost a member the clearest phrases that the model wrote for their members. */
function describeNodes(work: Work, map: SavedMap, changed: Set<string>): void {
  const members = new Map<string, Member[]>();
  for (const [id, place] of map.placements) {
    const { path } = splitId(id);
    const [features, file] = [work.ledger.get(id)?.features, work.code.files.get(path)];
    if (!features || !file) continue;
    for (const node of lineage(place)) append(members, node, { path, features, lineCount: file.outline.lineCount });
  }
  for (const node of changed) {
    const features = summarize(node, members.get(node) ?? []);
    if (features.length === 0) map.nodes.delete(node);
    else if (parentOf(node) || !map.nodes.has(node)) map.nodes.set(node, { features, origin: "model" });
  }
  if (!work.map) for (const node of map.nodes.keys()) if (!members.has(node)) map.nodes.delete(node);
}

function pruneMap(work: Work, map: SavedMap, mayPrune: PathMatcher): void {
  const present = new Set(
    work.files.flatMap(({ path, outline }) => [
      fileId(path),
      ...outline.entries.map((entry) => definitionId(path, entry.localId)),
    ]),
  );
  for (const id of map.placements.keys()) if (!present.has(id) && mayPrune(splitId(id).path)) map.placements.delete(id);
  const used = new Set([...map.placements.values()].flatMap(lineage));
  for (const node of map.nodes.keys()) if (!used.has(node)) map.nodes.delete(node);
}

/** Moves finished placements from the ledger into the map, and returns their IDs. */
function takePlacements(work: Work, map: SavedMap): string[] {
  for (const [id, from] of work.ledger.moves) {
    const place = map.placements.get(from);
    if (!place || map.placements.has(id)) continue;
    map.placements.set(id, place);
    if (!work.ledger.get(from) && !work.code.isUnseen(splitId(from).path)) map.placements.delete(from);
  }
  const changed = new Set<string>();
  const taken: string[] = [];
  for (const { id, path, entry } of work.files.flatMap((file) => work.ledger.subjectsAt(file.path))) {
    const place = work.ledger.get(id)?.place;
    if (!isWhole(place)) continue;
    taken.push(id);
    const old = map.placements.get(id);
    if (entry && place === map.placements.get(fileId(path))) map.placements.delete(id);
    else map.placements.set(id, place);
    if (old === map.placements.get(id)) continue;
    for (const node of [...lineage(place), ...(old ? lineage(old) : [])]) changed.add(node);
  }
  if (changed.size > 0) describeNodes(work, map, changed);
  return taken;
}

/** A first map replaces the derived hierarchy only when it is whole. After that, each answer goes in at once. */
function saveMap(work: Work, mayPrune: PathMatcher | undefined): void {
  if (!work.map && !nearlyAll(work, (id) => isWhole(work.ledger.get(id)?.place))) return;
  const { root } = work.code;
  const saved = readSavedMap(root);
  const before = saved && formatSavedMap(saved);
  const map = saved?.origin === "model" ? saved : (work.map ?? newMap(work));
  const taken = takePlacements(work, map);
  if (map !== saved) placeTheRest(work, map);
  if (mayPrune) pruneMap(work, map, mayPrune);
  if (before && map !== saved) writeAtomically(committedPath(root, REPLACED_MAP), before);
  if (formatSavedMap(map) !== before) writeSavedMap(root, map);
  work.map = map;
  for (const id of taken) work.ledger.amend(id, { place: undefined });
  work.ledger.setAreas([]);
}

/** Puts every answer so far on disk. The ledger goes first too, so that a failure to write the map loses nothing. */
export function save(work: Work, mayPrune?: PathMatcher): Promise<void> {
  return work.code.exclusively(() => {
    work.ledger.save();
    saveMap(work, mayPrune);
    work.ledger.save();
  });
}
