// Makes a blueprint of a repository: the skeleton of each planned file, the kept files, and the plan.
import { existsSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../graph/collections.ts";
import { fileId } from "../../graph/ids.ts";
import { lineage } from "../../hierarchy/places.ts";
import type { Context } from "../../indexer/context.ts";
import { isManifest } from "../../languages/registry.ts";
import { estimateTokens } from "../../models/chat.ts";
import { exactText } from "../../workspace/exact-text.ts";
import { listFiles } from "../../workspace/list.ts";
import { listMatcher } from "../../workspace/path-matcher.ts";
import { pathWithin } from "../../workspace/paths.ts";
import { readSource } from "../../workspace/read.ts";
import { hasSecretValues, isKeyFile } from "../../workspace/secrets.ts";
import {
  type Blueprint,
  type BlueprintFile,
  type BlueprintUnit,
  FORMAT,
  isSafePath,
  SETTINGS,
  VERSION,
} from "./format.ts";
import { layoutOf, skeletonOf } from "./hollow.ts";
import { isExcluded, makePlan, type Planned, type PlanOptions } from "./plan.ts";
import type { PlannedDefinition } from "./survey.ts";

export interface BlueprintOptions extends PlanOptions {
  /** Hold every file outside the scope as it is, so that the rebuilt part can be tested in place. */
  keepRest?: boolean;
}

const LICENCE = /(^|\/)(LICEN[CS]E|COPYING|NOTICE)[\w.-]*$/;
const MAX_KEPT_BYTES = 64 * 1024 * 1024;

/** A file as it is, or undefined with a warning. */
function readFile({ root, warn }: Context, path: string): BlueprintFile | undefined {
  const content = isSafePath(path)
    ? readSource(root, path, MAX_KEPT_BYTES)
    : { skipped: "a path that is never written" };
  if ("skipped" in content) {
    warn(`${path} is not in the blueprint: ${content.skipped}.`);
    return undefined;
  }
  const { text, encoding, bom } = exactText(content.bytes);
  const file: BlueprintFile = { path, text };
  if (statSync(join(root, path)).mode & 0o100) file.executable = true;
  if (encoding === "latin1" && text.includes("\0"))
    return { ...file, text: content.bytes.toString("base64"), encoding: "base64" };
  if (encoding !== "utf-8") file.encoding = encoding;
  if (bom) file.bom = true;
  return file;
}

/** A blueprint holds no links, so a link to a folder stands for copies of its files: `[path, real path]` for each. */
function followLinks(root: string, path: string, listed: string[]): [string, string][] {
  const file = join(root, path);
  const real = (existsSync(file) ? pathWithin(root, realpathSync.native(file)) : undefined) ?? path;
  const inside = real === path ? [] : listed.filter((other) => other.startsWith(`${real}/`));
  return inside.length > 0 ? inside.map((other) => [path + other.slice(real.length), other]) : [[path, real]];
}

async function keptFiles(context: Context, { paths }: Planned, options: BlueprintOptions): Promise<BlueprintFile[]> {
  const folders = new Set(["", ...[...paths].flatMap(lineage)]);
  const isNeeded = (path: string): boolean =>
    (isManifest(path) || LICENCE.test(path)) && folders.has(path.replace(/\/?[^/]*$/, ""));
  const listing = await listFiles(context.root, context.settings);
  const isKept = listMatcher(context.root, options.keep ?? [], listing.paths);
  if (options.keep?.length && !listing.paths.some(isKept)) context.warn("No file matches --keep.");
  return listing.paths
    .filter((path) => !paths.has(path) && !isExcluded(path, options) && !path.startsWith(".rpgraph/"))
    .filter((path) => options.keepRest || isKept(path) || isNeeded(path))
    .concat(context.settings.text ? [SETTINGS] : [])
    .flatMap((path) => followLinks(context.root, path, listing.paths))
    .flatMap(([path, real]) => {
      const isSecret = !context.store.files.get(real) && (hasSecretValues(real) || isKeyFile(real));
      if (isSecret && !isKept(path)) {
        context.warn(`${path} is not in the blueprint: it usually holds secrets. Name it with --keep to include it.`);
        return [];
      }
      if (!paths.has(real)) return readFile(context, path) ?? [];
      context.warn(`${path} is not in the blueprint: it is a link to ${real}, whose bodies are left out.`);
      return [];
    })
    .map((file) => ({ ...file, kept: true, language: context.store.files.get(file.path)?.language }));
}

interface Skeletons {
  files: BlueprintFile[];
  withBodies: Set<PlannedDefinition>;
  sourceTokens: number;
}

async function skeletons(context: Context, { paths, chosen }: Planned): Promise<Skeletons> {
  const result: Skeletons = { files: [], withBodies: new Set(), sourceTokens: 0 };
  const unitsByPath = groupBy(chosen, (unit) => unit.path);
  for (const { n, path, language, broken } of context.store.files.all()) {
    const file = paths.has(path) ? readFile(context, path) : undefined;
    if (!file) continue;
    context.progress({ stage: "removing bodies", done: result.files.length, total: paths.size });
    const { text, units, outline } = await layoutOf(language, file.text);
    for (const unit of unitsByPath.get(path) ?? []) {
      if (units.get(unit.entry.localId)?.holes.length) result.withBodies.add(unit);
    }
    if (broken) context.warn(`Part of ${path} could not be parsed, and is copied as it is.`);
    const { model, derived } = context.store.nodes.at(n);
    const skeleton = skeletonOf(text, units.values());
    result.files.push({ ...file, text: skeleton, language, features: model ?? derived, lines: outline.lineCount });
    result.sourceTokens += estimateTokens(text);
  }
  return result;
}

export async function blueprint(context: Context, options: BlueprintOptions = {}): Promise<Blueprint> {
  const planned = makePlan(context, options);
  const { files: hollow, withBodies, sourceTokens } = await skeletons(context, planned);
  const files = [...hollow, ...(await keptFiles(context, planned, options))];
  const written = new Set(hollow.map((file) => file.path));
  const chosen = planned.chosen.filter((unit) => written.has(unit.path));
  const places = new Set(chosen.flatMap((unit) => lineage(unit.place)));
  const hierarchy = context.store.hierarchy
    .nodes()
    .filter(({ place }) => places.has(place))
    .map(({ place, features }) => ({ path: place, features }));
  const placeIndexes = new Map(hierarchy.map(({ path }, index) => [path, index]));

  const sources = new Set([...hollow.map(({ path }) => fileId(path)), ...chosen.map(({ id }) => id)]);
  const needs = planned.needs.filter(({ from }) => sources.has(from));
  const held = new Set([...chosen, ...needs.flatMap(({ to }) => planned.units.get(to) ?? [])]);
  const byPath = groupBy(held, (unit) => unit.path);
  const rowOf = (unit: PlannedDefinition): BlueprintUnit => {
    const { localId, kind, signature } = unit.entry;
    if (!written.has(unit.path)) return [localId, kind, unit.features, -1, 0, signature];
    return [localId, kind, unit.features, placeIndexes.get(unit.place) ?? -1, withBodies.has(unit) ? unit.tokens : 0];
  };
  const units = [...byPath].map(([path, list]) => ({ path, list: list.map(rowOf) }));
  const ends = new Map([
    ...files.map(({ path }, index) => [fileId(path), -1 - index] as const),
    ...[...byPath.values()].flat().map(({ id }, index) => [id, index] as const),
  ]);
  const edges: Blueprint["edges"] = {};
  for (const need of needs) {
    const [from, to] = [ends.get(need.from), ends.get(need.to)];
    if (from === undefined || to === undefined) continue;
    edges[need.kind] ??= [];
    edges[need.kind]?.push([from, to]);
  }
  const batches = planned.batches.map(({ units: ids, cyclic }) => ({
    units: ids.flatMap((id) => ends.get(id) ?? []),
    cyclic,
  }));
  return { format: FORMAT, version: VERSION, sourceTokens, hierarchy, files, units, edges, batches };
}
