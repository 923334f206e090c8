// Settles a merge in `.rpgraph/`, by writing each JSON Lines file again as it is read.
import { existsSync, readdirSync } from "node:fs";
import { LIFTED_NAME, parseLifted, readLiftedText, writeLifted } from "../../store/lifted.ts";
import { PinFiles } from "../../store/pins.ts";
import { MAP_NAME, readSavedMap, writeSavedMap } from "../../store/saved-map.ts";
import { writeMergeRules } from "../../workspace/mergeable.ts";
import { committedPath, readCommittedAsIs } from "../../workspace/write.ts";

export interface MendResult {
  /** The files that were changed or made, from the root. */
  mended: string[];
  /** The IDs on which two branches' maps disagreed. The lines that lost are in `.rpgraph/map.set-aside.jsonl`. */
  disputed: string[];
}

function ownFiles(root: string): string[] {
  const folder = committedPath(root, "");
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(".jsonl") || name === ".gitattributes").sort();
}

export function mend(root: string): MendResult {
  const before = new Map(ownFiles(root).map((name) => [name, readCommittedAsIs(root, name)]));
  const pinNames = new Set([...before.keys()].flatMap((name) => /^(.+)-(?:pin|log)\.jsonl$/.exec(name)?.[1] ?? []));
  const pins = [...pinNames].map((name) => new PinFiles(root, name));
  // All is read before anything is written, so that a damaged file stops the command with nothing changed.
  const features = before.has(LIFTED_NAME) ? parseLifted(readLiftedText(root)) : undefined;
  const map = before.has(MAP_NAME) ? readSavedMap(root) : undefined;
  for (const files of pins) files.pin();

  if (features) writeLifted(root, features);
  if (map) writeSavedMap(root, map);
  for (const files of pins) files.mend();
  if (before.size > 0) writeMergeRules(root);
  const changed = ownFiles(root).filter((name) => readCommittedAsIs(root, name) !== before.get(name));
  return { mended: changed.map((name) => `.rpgraph/${name}`), disputed: [...(map?.disputed.keys() ?? [])] };
}
