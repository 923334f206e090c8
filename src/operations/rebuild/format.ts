// The stored form of a blueprint, and the checks that one must pass when it is read.
import { resolve } from "node:path";
import * as z from "zod/mini";
import { RpgraphError } from "../../graph/errors.ts";
import { DEFINITION_KINDS, DEPENDENCY_KINDS, type DefinitionKind, type DependencyKind } from "../../graph/types.ts";
import { LANGUAGE_NAMES, type LanguageName } from "../../languages/registry.ts";
import { parseJson } from "../../models/json.ts";
import { decode } from "../../workspace/decode.ts";
import { readNamed } from "../../workspace/input.ts";
import { causeOf } from "../../workspace/read.ts";
import { isOrdinaryPath } from "../../workspace/safe-path.ts";
import type { PlanBatch } from "./order.ts";

export const FORMAT = "rpgraph-blueprint";
export const VERSION = 1;
/** The settings decide which files are indexed, so they go with the skeleton. */
export const SETTINGS = ".rpgraph/config.toml";
const MAX_BYTES = 500 * 1024 * 1024;

export interface BlueprintFile {
  path: string;
  /** The skeleton, or for a kept file its content. */
  text: string;
  /** It is copied as it is, and is never part of a prompt. */
  kept?: boolean;
  language?: LanguageName;
  features?: string[];
  /** The number of lines in the original. */
  lines?: number;
  /** How the text becomes bytes, if not as UTF-8 without a mark. */
  encoding?: "utf-16le" | "utf-16be" | "latin1" | "base64";
  bom?: boolean;
  executable?: boolean;
}

/**
 * `place` is an index into `hierarchy`, or -1. `tokens` is the size of a unit that has a body to write, or else 0.
 * Only a dependency outside the scope, which no skeleton shows, has a `signature`.
 */
export type BlueprintUnit = [
  localId: string,
  kind: DefinitionKind,
  features: string[],
  place: number,
  tokens: number,
  signature?: string,
];

/** All that a rebuild needs. It holds no body of a planned function. */
export interface Blueprint {
  format: typeof FORMAT;
  version: typeof VERSION;
  /** The estimated size of the planned files' source. */
  sourceTokens: number;
  hierarchy: { path: string; features: string[] }[];
  files: BlueprintFile[];
  /** Units are numbered from 0 in the order in which they stand here. */
  units: { path: string; list: BlueprintUnit[] }[];
  /** By kind, pairs of ends. An end is the number of a unit, or for a file -1 less its index into `files`. */
  edges: Partial<Record<DependencyKind, [from: number, to: number][]>>;
  /** As in a plan, with the numbers of units. */
  batches: (Pick<PlanBatch, "cyclic"> & { units: number[] })[];
}

const phrases = z.array(z.string());
const count = z.int().check(z.gte(0));
const flag = z.optional(z.boolean());
const SCHEMA = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  sourceTokens: count,
  hierarchy: z.array(z.object({ path: z.string(), features: phrases })),
  files: z.array(
    z.object({
      path: z.string(),
      text: z.string(),
      kept: flag,
      language: z.optional(z.enum(LANGUAGE_NAMES)),
      features: z.optional(phrases),
      lines: z.optional(count),
      encoding: z.optional(z.enum(["utf-16le", "utf-16be", "latin1", "base64"])),
      bom: flag,
      executable: flag,
    }),
  ),
  units: z.array(
    z.object({
      path: z.string(),
      list: z.array(z.tuple([z.string(), z.enum(DEFINITION_KINDS), phrases, z.int(), count, z.optional(z.string())])),
    }),
  ),
  edges: z.partialRecord(z.enum(DEPENDENCY_KINDS), z.array(z.tuple([z.int(), z.int()]))),
  batches: z.array(z.object({ units: z.array(count), cyclic: z.boolean() })),
});

export function isSafePath(path: string): boolean {
  return path === SETTINGS || isOrdinaryPath(path);
}

function faultOf({ files, units, edges, batches }: Blueprint): string | undefined {
  const unsafe = files.find(({ path }) => !isSafePath(path));
  if (unsafe) return `it names the path ${JSON.stringify(unsafe.path)}, which rpgraph will not write`;
  if (new Set(files.map((file) => file.path)).size < files.length) return "it holds a file twice";
  const paths = units.flatMap(({ path, list }) => list.map(() => path));
  const ends = Object.values(edges).flat(2);
  if (ends.some((end) => end >= paths.length || end < -files.length)) return "an edge leads nowhere";
  const planned = new Set(files.filter((file) => file.language && !file.kept).map((file) => file.path));
  const isPlanned = (index: number): boolean => planned.has(paths[index] ?? "");
  return batches.every((batch) => batch.units.every(isPlanned)) ? undefined : "a batch names a unit that is in no file";
}

/** A blueprint may come from anyone, so all of it is checked before anything is written. */
export function loadBlueprint(source: Blueprint | string): Blueprint {
  const fail = (cause: string, advice = "Write one with `rpgraph plan -o FILE`."): never => {
    const name = typeof source === "string" ? source : "The value";
    throw new RpgraphError("bad_blueprint", `${name} is no usable blueprint: ${cause}. ${advice}`);
  };
  let value: unknown = source;
  if (typeof source === "string") {
    const content = readNamed(resolve(source), MAX_BYTES);
    value = "bytes" in content ? parseJson(decode(content.bytes)) : fail(causeOf(content));
  }
  const head = z.object({ format: z.literal(FORMAT), version: z.number() }).safeParse(value).data;
  if (!head) return fail("it is cut short, or is some other kind of file");
  if (head.version > VERSION) return fail(`it has version ${head.version}`, "Update rpgraph to read it.");
  const { data, error } = SCHEMA.safeParse(value);
  if (!data) return fail(`${error?.issues[0]?.path.join(".")} is wrong or missing`);
  const fault = faultOf(data);
  return fault ? fail(fault) : data;
}
