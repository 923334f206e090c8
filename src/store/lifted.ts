import { compare } from "../graph/collections.ts";
import { RpgraphError } from "../graph/errors.ts";
import { asObject, parseJson } from "../models/json.ts";
import { readMergeable, writeMergeable } from "../workspace/mergeable.ts";

export const LIFTED_NAME = "features.jsonl";
const FORMAT = "rpgraph-features";
/** Version 2 adds `edits`. A file without any is written as version 1, which older releases read. */
const VERSION = 2;

/** What a model said of one revision of a definition or file, or of an area whose map is not finished yet. */
export interface Lifted {
  id: string;
  /** The canonical hash of the code that the model saw. */
  hash: string;
  /** For a file or class, a hash of its outline. While that holds, an edit inside a member leaves the features true. */
  shape?: string;
  features: string[];
  /** The features that these replaced, until the model has judged whether the purpose drifted. */
  before?: string[];
  /** How far it has been routed from the top, starting at "", until its place is in the saved map. */
  place?: string;
  /** Later code has its own line. This one is kept for other branches, and for edits that are undone. */
  old?: true;
  /** How often the answer for this same code was replaced. A merge can bring an earlier line back, and the later wins. */
  edits?: number;
}

function isText(value: unknown): value is string {
  return typeof value === "string" && !/\p{Cc}/u.test(value);
}

function isPhrases(value: unknown): value is string[] {
  return Array.isArray(value) && value.every(isText);
}

function damaged(line: number, problem: string): RpgraphError {
  const advice = "Repair the line, or restore the file from version control.";
  return new RpgraphError("bad_features", `.rpgraph/${LIFTED_NAME}, line ${line}: ${problem}. ${advice}`);
}

function checkHeader({ format, version }: Record<string, unknown>, line: number): void {
  if (format !== FORMAT || typeof version !== "number") throw damaged(line, `the "${FORMAT}" header is missing`);
  if (version >= 1 && version <= VERSION) return;
  throw new RpgraphError(
    "bad_features",
    `.rpgraph/${LIFTED_NAME} has format version ${version}, and this rpgraph reads version ${VERSION}. Upgrade rpgraph.`,
  );
}

function toRecord(
  { id, hash, shape, features, before, place, old, edits }: Record<string, unknown>,
  line: number,
): Lifted {
  if (typeof id !== "string" || !isText(hash)) throw damaged(line, 'this is not a JSON object with "id" and "hash"');
  if (!isPhrases(features) || features.length === 0) throw damaged(line, '"features" must be a list of phrases');
  return {
    id,
    hash,
    shape: isText(shape) ? shape : undefined,
    features,
    before: isPhrases(before) ? before : undefined,
    place: isText(place) && /^([^/]+(\/[^/]+\/[^/]+)?)?$/.test(place) ? place : undefined,
    old: old === true || undefined,
    edits: typeof edits === "number" ? edits : undefined,
  };
}

/** The lines may come in any order and repeat an ID or the header, so that keeping both sides resolves any merge. */
export function parseLifted(text: string): Lifted[] {
  const records: Lifted[] = [];
  let hasHeader = false;
  for (const [index, line] of text.split("\n").entries()) {
    if (line.trim() === "") continue;
    const value = asObject(parseJson(line));
    if (hasHeader && value.format === undefined) records.push(toRecord(value, index + 1));
    else checkHeader(value, index + 1);
    hasHeader = true;
  }
  return records;
}

export function formatLifted(records: Lifted[]): string {
  const lines = records
    .toSorted((a, b) => compare(a.id, b.id))
    .map(({ id, hash, shape, features, before, place, old, edits }) => ({
      id,
      hash,
      shape,
      features,
      before,
      place,
      old,
      edits,
    }))
    .map((record) => JSON.stringify(record));
  const version = records.some(({ edits }) => edits) ? VERSION : 1;
  return `${[JSON.stringify({ format: FORMAT, version }), ...new Set(lines)].join("\n")}\n`;
}

/** The file's text, or "" if there is none. */
export function readLiftedText(root: string): string {
  return readMergeable(root, LIFTED_NAME) ?? "";
}

export function writeLifted(root: string, records: Lifted[]): void {
  writeMergeable(root, LIFTED_NAME, formatLifted(records));
}
