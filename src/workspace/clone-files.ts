// In a folder of clones, each clone's own `.rpgraph/` still says how to read that clone.
import { join } from "node:path";
import { RpgraphError } from "../graph/errors.ts";
import { loadSettings, type Settings } from "./settings.ts";

/** Errors name `.rpgraph/NAME`, which every clone may have. */
export function fromClone(clone: string, error: unknown): unknown {
  return error instanceof RpgraphError
    ? new RpgraphError(error.code, `In ${clone.slice(0, -1)}: ${error.message}`)
    : error;
}

export function cloneSettings(root: string, clone: string): Promise<Settings> {
  return loadSettings(join(root, clone)).catch((error) => Promise.reject(fromClone(clone, error)));
}
