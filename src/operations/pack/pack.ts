import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { compare } from "../../graph/collections.ts";
import { RpgraphError } from "../../graph/errors.ts";
import type { SkippedFile } from "../../graph/types.ts";
import type { Context } from "../../indexer/query-context.ts";
import { AREAS_FILE } from "../../store/areas-text.ts";
import { readLiftedText } from "../../store/lifted.ts";
import { formatSavedMap, readSavedMap, SAVED_MAP } from "../../store/saved-map.ts";
import { listFiles } from "../../workspace/list.ts";
import { pathWithin } from "../../workspace/paths.ts";
import { writeAtomically } from "../../workspace/write.ts";
import { type Graph, jsonLines, wholeGraph } from "../export/export.ts";
import { writeCode } from "./code.ts";
import { Encoder } from "./encode.ts";
import { readIndexed } from "./indexed.ts";
import { mainPassphrase, type Passphrases, passphrasesOf } from "./passphrases.ts";
import { deriveKeys, isPack, seal } from "./seal.ts";
import { loadZstd, MAX_BYTES, MAX_FILE_BYTES, tooLarge } from "./sections.ts";
import { FEATURES_PATH, isSafePath } from "./target.ts";
import { withoutDocs } from "./undocumented.ts";

export interface PackOptions extends Passphrases {
  /** False leaves out comments, docstrings, formatting, and the text that the graph took from them. */
  notes?: boolean;
}

export interface PackResult {
  file: string;
  /** How many source files it holds. */
  files: number;
  notes: boolean;
  /** A notes passphrase opens its ledger. */
  notesPassphrase: boolean;
  /** `source` and `notes` are as in the files, and the rest as stored. `texts` is the part of `ledger` that holds the notes' texts. */
  bytes: { pack: number; code: number; ledger: number; texts: number; graph: number; source: number; notes: number };
  /** The files of the repository that it does not hold. */
  leftOut: SkippedFile[];
  /** The files that it holds as text, not as a code stream. */
  unsplit: string[];
}

/** A mistyped `-o` must not cost a file, so only a pack is ever replaced. */
function checkOutput(file: string): void {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats || (stats.isFile() && stats.size === 0)) return;
  const start = Buffer.alloc(8);
  if (stats.isFile()) {
    const descriptor = openSync(file, "r");
    readSync(descriptor, start);
    closeSync(descriptor);
  }
  if (!isPack(start)) throw new RpgraphError("target_exists", `${file} exists and is not a pack. Name another file.`);
}

/** Adds what a model wrote, and returns the graph to store. */
function addMeaning({ root, store }: Context, encoder: Encoder, notes: boolean, leftOut: SkippedFile[]): Graph {
  const features = readLiftedText(root);
  if (features) encoder.addPlain({ path: FEATURES_PATH, bytes: Buffer.from(features) });
  const whole = { graph: wholeGraph(store), saved: readSavedMap(root) };
  const { graph, saved } = notes ? whole : withoutDocs(store, whole.graph, whole.saved);
  if (saved) encoder.addPlain({ path: SAVED_MAP, bytes: Buffer.from(formatSavedMap(saved)) });
  else if (whole.saved) leftOut.push({ path: SAVED_MAP, reason: "holds text from docs" });
  return graph;
}

async function othersOf({ root, settings, store }: Context, packed: Set<string>): Promise<SkippedFile[]> {
  const listing = await listFiles(root, settings);
  const reasons = new Map(store.files.skipped().map(({ path, reason }) => [path, reason]));
  const reasonOf = (path: string): string =>
    reasons.get(path) ?? (store.files.get(path) ? "its path is unsafe to restore" : "not source code");
  const own = [".rpgraph/config.toml", AREAS_FILE].filter((path) => existsSync(join(root, path)));
  const paths = [...listing.paths, ...own].filter((path) => !packed.has(path));
  return [...listing.skipped, ...paths.map((path) => ({ path, reason: reasonOf(path) }))];
}

export async function pack(context: Context, output: string, options: PackOptions = {}): Promise<PackResult> {
  const { root, store } = context;
  const file = resolve(output);
  const notes = options.notes ?? true;
  const passphrase = mainPassphrase(options);
  const notesPassphrase = notes ? passphrasesOf(options).notesPassphrase : undefined;
  if (notesPassphrase?.normalize() === passphrase.normalize()) {
    throw new RpgraphError("usage", "The notes passphrase is the main one, so it would open the code. Choose another.");
  }
  checkOutput(file);
  const [keys] = await Promise.all([deriveKeys(passphrase), loadZstd()]);
  const encoder = new Encoder(notes, keys.link);
  const sources = store.files.all().filter(({ path }) => isSafePath(path, "posix"));
  let sourceBytes = 0;
  for (const [done, source] of sources.entries()) {
    context.progress({ stage: "packing", done, total: sources.length });
    const { path, language, key } = source;
    const bytes = readIndexed(context, source);
    sourceBytes += bytes.length;
    if (bytes.length > MAX_FILE_BYTES / 8 || sourceBytes > MAX_BYTES / 4) throw tooLarge();
    const executable = (statSync(join(root, path)).mode & 0o100) !== 0 || undefined;
    await encoder.addSource({ path, language, bytes, executable, outline: store.parses.outline(key) });
  }
  context.progress({ stage: "compressing", done: 0, total: 0 });
  const leftOut = await othersOf(context, new Set([...sources.map(({ path }) => path), pathWithin(root, file) ?? ""]));
  const graph = addMeaning(context, encoder, notes, leftOut);
  const { code, ledger, textBytes } = encoder.finish();
  const graphText = Buffer.concat(Array.from(jsonLines(graph), (line) => Buffer.from(`${line}\n`)));
  const { bytes, graphBytes } = writeCode(code, graphText);
  const sealed = await seal(keys, bytes, ledger, notesPassphrase);
  if (sealed.length > MAX_BYTES) throw tooLarge();
  writeAtomically(file, sealed);
  return {
    file,
    files: sources.length,
    notes,
    notesPassphrase: notesPassphrase !== undefined,
    bytes: {
      pack: sealed.length,
      code: bytes.length - graphBytes,
      ledger: ledger?.length ?? 0,
      texts: textBytes,
      graph: graphBytes,
      source: sourceBytes,
      notes: encoder.noteBytes,
    },
    leftOut: leftOut.sort((a, b) => compare(a.path, b.path)),
    unsplit: encoder.unsplit,
  };
}
