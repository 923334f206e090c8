// Every query asks whether `areas.toml` has changed, so this part is apart from the parser and its libraries.
import { readCommitted } from "../workspace/write.ts";

export const AREAS_NAME = "areas.toml";
export const AREAS_FILE = `.rpgraph/${AREAS_NAME}`;

/** Undefined if there is no such file. Fails on a merge conflict. */
export function readAreasText(root: string): string | undefined {
  return readCommitted(root, AREAS_NAME);
}
