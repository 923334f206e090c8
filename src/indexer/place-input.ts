import type { DefinitionKind } from "../graph/types.ts";
import type { FileProfile } from "../hierarchy/profile.ts";

/** A file or definition as the map shows it. Features are the derived ones. */
export interface Entry extends Omit<FileProfile, "uses"> {
  id: string;
  kind: "file" | DefinitionKind;
  lineCount: number;
  features: string[];
}

/** What placing needs to know of the code as it is now. */
export interface CodeIndex {
  file(path: string): Entry;
  definitions(path: string): Entry[];
  /** The clones, if the root is a folder of them. */
  clones(): readonly string[];
  /** For each file that depends on others, their paths in order. */
  uses(): Map<string, string[]>;
  /** Changes whenever `uses` does, and is far cheaper. */
  usesChecksum(): string;
}

export interface PlaceRequest {
  root: string;
  /** Files that are new or whose content changed, and files that are gone. */
  changed: string[];
  removed: string[];
  reorganize?: boolean;
  saveMap?: boolean;
  warn?: (message: string) => void;
}
