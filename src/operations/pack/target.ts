// Writes a pack's files below a folder: all of them or none, and nothing over what is there.
import {
  closeSync,
  lstatSync,
  mkdirSync,
  openSync,
  rmdirSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, RpgraphError } from "../../graph/errors.ts";
import { lineage } from "../../hierarchy/places.ts";
import { LIFTED_NAME } from "../../store/lifted.ts";
import { SAVED_MAP } from "../../store/saved-map.ts";
import { isOrdinaryPath } from "../../workspace/safe-path.ts";
import type { RestoredFile } from "./code.ts";
import { malformed } from "./sections.ts";

export const FEATURES_PATH = `.rpgraph/${LIFTED_NAME}`;
export const GRAPH_PATH = ".rpgraph/graph.jsonl";
const OWN_FILES = [FEATURES_PATH, GRAPH_PATH, SAVED_MAP];

export function isSafePath(path: string, platform?: string): boolean {
  return OWN_FILES.includes(path) || isOrdinaryPath(path, platform);
}

function inTheWay(path: string, problem: string): RpgraphError {
  return new RpgraphError("target_exists", `${path} ${problem}, so nothing was written. Unpack into an empty folder.`);
}

/** The folders to make, outermost first. */
function plan(target: string, files: RestoredFile[]): string[] {
  const paths = new Set(files.map((file) => file.path));
  const unsafe = [...paths].find((path) => !isSafePath(path));
  if (unsafe !== undefined) throw malformed(`it holds the unsafe path ${JSON.stringify(unsafe.slice(0, 200))}`);
  const folders = new Set([...paths].flatMap((path) => lineage(path).slice(0, -1)));
  if (paths.size < files.length || [...folders].some((folder) => paths.has(folder))) {
    throw malformed("it holds the same path twice");
  }
  const missing: string[] = [];
  const options = { throwIfNoEntry: false };
  for (let above = target; !statSync(above, options); above = dirname(above)) missing.unshift(above);
  if (missing.length === 0 && !statSync(target).isDirectory()) throw inTheWay(target, "is not a folder");
  const found = (path: string): Stats | undefined => lstatSync(join(target, path), options);
  for (const folder of folders) {
    const stats = found(folder);
    if (!stats) missing.push(join(target, folder));
    else if (!stats.isDirectory()) throw inTheWay(join(target, folder), "is a link or a file, not a folder");
  }
  const existing = [...paths].find(found);
  if (existing !== undefined) throw inTheWay(join(target, existing), "already exists");
  return missing;
}

export function writeTarget(target: string, files: RestoredFile[]): void {
  const undo: (() => void)[] = [];
  try {
    for (const folder of plan(target, files)) {
      // Where case does not count, two names may be one folder.
      if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) continue;
      mkdirSync(folder);
      undo.push(() => rmdirSync(folder));
    }
    for (const { path, bytes, executable } of files) {
      const descriptor = openSync(join(target, path), "wx", executable ? 0o777 : 0o666);
      undo.push(() => rmSync(join(target, path)));
      try {
        writeFileSync(descriptor, bytes);
      } finally {
        closeSync(descriptor);
      }
    }
  } catch (error) {
    for (const step of undo.reverse()) step();
    if (error instanceof RpgraphError) throw error;
    const message = `Could not unpack into ${target}, and left it as it was: ${messageOf(error)}.`;
    throw new RpgraphError("write_failed", `${message} Check the free space, and that you may write there.`);
  }
}
