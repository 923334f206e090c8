import { LANGUAGES } from "../languages/registry.ts";
import { conflictWarnings } from "../store/conflicts.ts";
import { unoptimisedModule } from "../syntax/runtime.ts";
import { codeIndex } from "./code-index.ts";
import type { ChangedFiles, Context, UpdateOptions } from "./context.ts";
import type { Differences } from "./detect.ts";
import { embedChanged } from "./embed.ts";
import { applyLifted } from "./lifted.ts";
import { placeFiles } from "./place.ts";
import { Pool, parsersFor } from "./pool.ts";
import { readFiles, type Survey, survey } from "./read-files.ts";
import { Relinker } from "./relink.ts";
import { updateResources } from "./resources.ts";
import { removeFile, saveFile } from "./save-file.ts";

export interface UpdateCounts {
  parsed: number;
  relinked: number;
}

/** The one pipeline, for the first index and for every update. The caller holds the write transaction. */
export async function update(
  context: Context,
  differences: Differences,
  options: UpdateOptions,
): Promise<UpdateCounts> {
  const { root, store, progress, warn } = context;
  const { files, parsed, relinked } = await updateCode(context, differences);
  progress({ stage: "organising", done: 0, total: 0 });
  await applyLifted(context, files);
  await placeFiles(store.hierarchy, codeIndex(store), { ...files, ...options, root, warn });
  await embedChanged(context, files, options);
  // Stored, so that a query on a fresh index gives them too.
  store.setMeta("warnings", [...differences.listing.warnings, ...conflictWarnings(root)]);
  return { parsed, relinked };
}

/** The part of an update that rests on the code alone: nodes, search terms and edges. */
export async function updateCode(
  context: Context,
  differences: Differences,
): Promise<UpdateCounts & { files: ChangedFiles; resources: ChangedFiles }> {
  const { settings, store } = context;
  const relinker = await Relinker.start(context, differences);
  const surveyed = survey(context, differences);
  store.sql.expectWrites(surveyed.bytes);
  const parsers = parsersFor(surveyed.bytes);
  const grammars = parsers > 0 ? differences.suspects.map(({ language }) => LANGUAGES[language].grammar) : [];
  for (const grammar of new Set(grammars)) if (grammar.unoptimised) unoptimisedModule(grammar);
  const pool = new Pool(parsers);
  const { files, parsed, resources } = await updateSource(context, differences, relinker, surveyed, pool)
    .then(async (source) => ({ ...source, resources: await updateResources(context, differences, relinker, pool) }))
    .finally(() => pool.close());
  const relinked = await relinker.finish(() => {
    store.postings.flush();
    store.files.resources.postings.flush();
    store.nodes.ensureIndexes();
  });

  if (differences.listing !== differences.before) store.setMeta("listing", differences.listing);
  if (differences.firstLines) store.setMeta("first lines", differences.firstLines);
  store.setMeta("clones", differences.listing.clones);
  store.setMeta("manifests", differences.manifests);
  store.setMeta("settings", settings.text);
  return { files, resources, parsed, relinked };
}

async function updateSource(
  context: Context,
  differences: Differences,
  relinker: Relinker,
  surveyed: Survey,
  pool: Pool,
): Promise<{ files: ChangedFiles; parsed: number }> {
  const { store, progress } = context;
  const files: ChangedFiles = { changed: [], removed: [] };
  const dropped: string[] = [];
  const parsedKeys = new Set<string>();
  let parsed = 0;

  const remove = (path: string): void => {
    const old = store.files.get(path);
    if (!old) return;
    removeFile(store, old);
    relinker.replace(path, old, undefined);
    files.removed.push(path);
    dropped.push(old.key);
  };
  for (const path of differences.gone) {
    remove(path);
    store.files.removeStamp(path);
  }
  // The settings can turn a source file into a resource.
  if (differences.before) for (const { path } of differences.resources ?? []) remove(path);
  const total = differences.suspects.length;
  let done = 0;
  if (total > 0) progress({ stage: "parsing", done, total });
  for await (const [{ path, language, stamp }, reading] of readFiles(context, differences, surveyed, pool)) {
    if (++done < total) progress({ stage: "parsing", done, total });
    store.files.setStamp(path, stamp, reading.state === "skipped" ? reading.reason : undefined);
    if (reading.state === "skipped") remove(path);
    if (!("parse" in reading)) continue;
    const { key, parse, prepared } = reading;
    const old = store.files.get(path);
    relinker.replace(
      path,
      old,
      saveFile(store, { path, language, key }, old, parse, prepared?.rows),
      prepared?.symbols,
    );
    files.changed.push(path);
    if (old) dropped.push(old.key);
    // Files with the same content may share one parse, and each counts.
    if (reading.state === "parsed") parsedKeys.add(key);
    if (parsedKeys.has(key)) parsed++;
  }
  store.parses.drop(dropped);
  return { files, parsed };
}
