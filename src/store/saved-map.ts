import { append, compare } from "../graph/collections.ts";
import { RpgraphError } from "../graph/errors.ts";
import { featureId, featurePathOf, splitId } from "../graph/ids.ts";
import { lineage, type Summary } from "../hierarchy/places.ts";
import { readMergeable, writeMergeable } from "../workspace/mergeable.ts";
import { hiddenFiles } from "../workspace/sparse.ts";

export const MAP_NAME = "map.jsonl";
/** Where the lines go that lost a dispute. */
export const SET_ASIDE = "map.set-aside.jsonl";
const FORMAT = "rpgraph-map";
/** Version 2 adds `edits`. A file without any is written as version 1, which older releases read. */
const VERSION = 2;
export const SAVED_MAP = `.rpgraph/${MAP_NAME}`;

/** A hierarchy as a team commits it. */
export interface SavedMap {
  /** Who chose the areas and placed the files. */
  origin: Summary["origin"];
  /** By feature path. A node that is missing here gets derived features. */
  nodes: Map<string, Summary>;
  /** From the ID of a file or a definition to the feature path of its subcategory. */
  placements: Map<string, string>;
}

/** A map as its file has it. After a merge, the file can hold several lines for one ID. */
export interface MapFile extends SavedMap {
  /** How often each ID's line was replaced. The line with the most edits wins, or else the first. */
  edits: Map<string, number>;
  /** By ID, the lines that lost only because they came second: two branches decided it differently. */
  disputed: Map<string, string[]>;
}

/** One to three names, each without control characters or spaces at its ends. */
function levelsOf(place: unknown): number {
  if (typeof place !== "string") return 0;
  const names = place.split("/");
  return names.every((name) => name !== "" && name === name.trim() && !/\p{Cc}/u.test(name)) ? names.length : 0;
}

function isOrigin(value: unknown): value is Summary["origin"] {
  return value === "derived" || value === "model";
}

function isPhrases(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((phrase) => typeof phrase === "string" && !/\p{Cc}/u.test(phrase));
}

function damaged(line: number, problem: string): RpgraphError {
  const message = `${SAVED_MAP}, line ${line}: ${problem}. Repair the line, or restore the file from version control.`;
  return new RpgraphError("bad_saved_map", message);
}

function parseLine(text: string, line: number): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(text);
    if (typeof value === "object" && value !== null) return value as Record<string, unknown>;
  } catch {
    // Reported below, with the line's number.
  }
  throw damaged(line, "this is not a JSON object");
}

function parseHeader({ format, version, origin }: Record<string, unknown>, line: number): SavedMap["origin"] {
  if (format !== FORMAT || typeof version !== "number") throw damaged(line, `the "${FORMAT}" header is missing`);
  if (version < 1 || version > VERSION) {
    const message = `${SAVED_MAP} has format version ${version}, and this rpgraph reads version ${VERSION}. Upgrade rpgraph.`;
    throw new RpgraphError("bad_saved_map", message);
  }
  if (!isOrigin(origin)) throw damaged(line, '"origin" must be "derived" or "model"');
  return origin;
}

/** Whether a line beats the one read before for its ID. `differs` says that they disagree on something that was chosen. */
function wins(map: MapFile, id: string, record: Record<string, unknown>, differs: boolean): boolean {
  const edits = typeof record.edits === "number" ? record.edits : 0;
  const most = map.edits.get(id) ?? -1;
  if (edits === most && differs) append(map.disputed, id, JSON.stringify(record));
  if (edits <= most) return false;
  map.edits.set(id, edits);
  map.disputed.delete(id);
  return true;
}

/** What a model wrote of a node. Derived features are made again at any time, so nothing is lost with them. */
function written(node: Summary | undefined): string | undefined {
  return node?.origin === "model" ? node.features.join("\n") : undefined;
}

function addLine(map: MapFile, record: Record<string, unknown>, line: number): void {
  const { id, place, features, origin = map.origin } = record;
  if (typeof id !== "string") throw damaged(line, '"id" is missing');
  if (place === undefined && id !== featurePathOf(id)) {
    const levels = levelsOf(featurePathOf(id));
    if (levels < 1 || levels > 3) throw damaged(line, "a feature path has one to three names");
    if (!isPhrases(features)) throw damaged(line, '"features" must be a list of phrases');
    if (!isOrigin(origin)) throw damaged(line, '"origin" must be "derived" or "model"');
    const [node, earlier] = [{ features, origin }, map.nodes.get(featurePathOf(id))];
    if (earlier?.origin === "model" && origin !== "model") return;
    if (earlier?.origin !== origin) map.edits.delete(id);
    if (wins(map, id, record, written(earlier) !== written(node))) map.nodes.set(featurePathOf(id), node);
    return;
  }
  if (typeof place !== "string" || levelsOf(place) !== 3) {
    throw damaged(line, '"place" must read "area/category/subcategory"');
  }
  if (wins(map, id, record, map.placements.get(id) !== place)) map.placements.set(id, place);
}

export function parseSavedMap(text: string): MapFile {
  let map: MapFile | undefined;
  for (const [index, line] of text.split("\n").entries()) {
    if (line.trim() === "") continue;
    const record = parseLine(line, index + 1);
    if (map && record.format === undefined) {
      addLine(map, record, index + 1);
      continue;
    }
    const origin = parseHeader(record, index + 1);
    map ??= { origin, nodes: new Map(), placements: new Map(), edits: new Map(), disputed: new Map() };
    if (origin === "model") map.origin = origin;
  }
  if (!map) throw damaged(1, "the file is empty");
  return map;
}

/** One line for each node and each placement, in order of ID, so that edits on two branches seldom touch. */
export function formatSavedMap({ origin, nodes, placements }: SavedMap, edits?: Map<string, number>): string {
  const byKey = (a: [string, unknown], b: [string, unknown]): number => compare(a[0], b[0]);
  const lines = [
    ...[...nodes]
      .sort(byKey)
      .map(([place, node]) => ({ id: featureId(place), features: node.features, origin: node.origin })),
    ...[...placements].sort(byKey).map(([id, place]) => ({ id, place })),
  ].map((line) => ({ ...line, edits: edits?.get(line.id) || undefined }));
  const header = { format: FORMAT, version: lines.some((line) => line.edits) ? VERSION : 1, origin };
  return [header, ...lines].map((record) => `${JSON.stringify(record)}\n`).join("");
}

/** The saved map's text, or undefined if there is none. */
export function readSavedMapText(root: string): string | undefined {
  return readMergeable(root, MAP_NAME);
}

export function readSavedMap(root: string): MapFile | undefined {
  const text = readSavedMapText(root);
  return text === undefined ? undefined : parseSavedMap(text);
}

/** The map with what the old one said of the files that a sparse checkout hides. */
function withHidden(map: SavedMap, old: SavedMap, hidden: Set<string>): SavedMap {
  const kept = [...old.placements].filter(([id]) => hidden.has(splitId(id).path));
  const places = new Set(kept.flatMap(([, place]) => lineage(place)));
  const nodes = [...old.nodes].filter(([place]) => places.has(place));
  return { ...map, nodes: new Map([...nodes, ...map.nodes]), placements: new Map([...kept, ...map.placements]) };
}

function editsAfter(map: SavedMap, old: MapFile): Map<string, number> {
  const moved = [...map.placements].filter(([id, place]) => old.placements.get(id) !== place);
  const reworded = [...map.nodes].filter(([place, node]) => written(old.nodes.get(place)) !== written(node));
  // A settled dispute counts too, so that the losing line loses again if another merge brings it back.
  const changed = new Set([
    ...moved.map(([id]) => id),
    ...reworded.map(([place]) => featureId(place)),
    ...old.disputed.keys(),
  ]);
  return new Map([...old.edits].map(([id, edits]) => [id, edits + Number(changed.has(id))]));
}

/** Writes the map and returns its text. The next update follows it. A file that cannot be read is never replaced. */
export function writeSavedMap(root: string, map: SavedMap): string {
  const old = readSavedMap(root);
  if (old?.origin === "model" && map.origin !== "model") throw modelMapInTheWay();
  const whole = old ? withHidden(map, old, hiddenFiles(root)) : map;
  const text = formatSavedMap(whole, old && editsAfter(whole, old));
  // A bad name would otherwise stop every later command.
  parseSavedMap(text);
  if (old?.disputed.size) {
    const lines = [...old.disputed.values()].flat();
    writeMergeable(root, SET_ASIDE, `${readMergeable(root, SET_ASIDE) ?? ""}${lines.join("\n")}\n`);
  }
  writeMergeable(root, MAP_NAME, text);
  return text;
}

export function modelMapInTheWay(): RpgraphError {
  return new RpgraphError(
    "model_map",
    `A model wrote ${SAVED_MAP}, and a derived hierarchy would replace it. Move that file away first if you want that.`,
  );
}
