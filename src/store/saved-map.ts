import { compare } from "../graph/collections.ts";
import { RpgraphError } from "../graph/errors.ts";
import { featureId, featurePathOf } from "../graph/ids.ts";
import type { Summary } from "../hierarchy/places.ts";
import { committedPath, readCommitted, writeAtomically } from "../workspace/write.ts";

const NAME = "map.jsonl";
const FORMAT = "rpgraph-map";
const VERSION = 1;
export const SAVED_MAP = `.rpgraph/${NAME}`;

/** A hierarchy as a team commits it. */
export interface SavedMap {
  /** Who chose the areas and placed the files. */
  origin: Summary["origin"];
  /** By feature path. A node that is missing here gets derived features. */
  nodes: Map<string, Summary>;
  /** From the ID of a file or a definition to the feature path of its subcategory. */
  placements: Map<string, string>;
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

function parseHeader({ format, version, origin }: Record<string, unknown>, line: number): SavedMap {
  if (format !== FORMAT || typeof version !== "number") throw damaged(line, `the "${FORMAT}" header is missing`);
  if (version !== VERSION) {
    const message = `${SAVED_MAP} has format version ${version}, and this rpgraph reads version ${VERSION}. Upgrade rpgraph.`;
    throw new RpgraphError("bad_saved_map", message);
  }
  if (!isOrigin(origin)) throw damaged(line, '"origin" must be "derived" or "model"');
  return { origin, nodes: new Map(), placements: new Map() };
}

function addLine(map: SavedMap, record: Record<string, unknown>, line: number): void {
  const { id, place, features, origin = map.origin } = record;
  if (typeof id !== "string") throw damaged(line, '"id" is missing');
  if (place === undefined && id !== featurePathOf(id)) {
    const levels = levelsOf(featurePathOf(id));
    if (levels < 1 || levels > 3) throw damaged(line, "a feature path has one to three names");
    if (!isPhrases(features)) throw damaged(line, '"features" must be a list of phrases');
    if (!isOrigin(origin)) throw damaged(line, '"origin" must be "derived" or "model"');
    map.nodes.set(featurePathOf(id), { features, origin });
    return;
  }
  if (typeof place !== "string" || levelsOf(place) !== 3) {
    throw damaged(line, '"place" must read "area/category/subcategory"');
  }
  if ((map.placements.get(id) ?? place) !== place)
    throw damaged(line, `${JSON.stringify(id)} already has another place`);
  map.placements.set(id, place);
}

export function parseSavedMap(text: string): SavedMap {
  let map: SavedMap | undefined;
  for (const [index, line] of text.split("\n").entries()) {
    if (line.trim() === "") continue;
    const record = parseLine(line, index + 1);
    if (map) addLine(map, record, index + 1);
    else map = parseHeader(record, index + 1);
  }
  if (!map) throw damaged(1, "the file is empty");
  return map;
}

/** One line for each node and each placement, in order of ID, so that edits on two branches seldom touch. */
export function formatSavedMap({ origin, nodes, placements }: SavedMap): string {
  const byKey = (a: [string, unknown], b: [string, unknown]): number => compare(a[0], b[0]);
  const records = [
    { format: FORMAT, version: VERSION, origin },
    ...[...nodes]
      .sort(byKey)
      .map(([place, node]) => ({ id: featureId(place), features: node.features, origin: node.origin })),
    ...[...placements].sort(byKey).map(([id, place]) => ({ id, place })),
  ];
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

/** The saved map's text, or undefined if there is none. Fails on a merge conflict. */
export function readSavedMapText(root: string): string | undefined {
  return readCommitted(root, NAME);
}

export function readSavedMap(root: string): SavedMap | undefined {
  const text = readSavedMapText(root);
  return text === undefined ? undefined : parseSavedMap(text);
}

/** Writes the map and returns its text. The next update follows it. A file that cannot be read is never replaced. */
export function writeSavedMap(root: string, map: SavedMap): string {
  const old = readSavedMap(root);
  if (old?.origin === "model" && map.origin !== "model") throw modelMapInTheWay();
  const text = formatSavedMap(map);
  // A bad name would otherwise stop every later command.
  parseSavedMap(text);
  writeAtomically(committedPath(root, NAME), text);
  return text;
}

export function modelMapInTheWay(): RpgraphError {
  return new RpgraphError(
    "model_map",
    `A model wrote ${SAVED_MAP}, and a derived hierarchy would replace it. Move that file away first if you want that.`,
  );
}
