import type { DefinitionKind } from "../graph/types.ts";
import type { FileProfile } from "../hierarchy/profile.ts";

export interface DefinitionProfile {
  id: string;
  name: string;
  kind: DefinitionKind;
  topLevel: boolean;
  lineCount: number;
  features: string[];
}

/** What placing needs to know of the code as it is now. Features are the derived ones. */
export interface CodeIndex {
  /** Every indexed file. */
  paths(): string[];
  profile(path: string): FileProfile;
  /** The files that depend on a file. */
  users(path: string): string[];
  definitions(path: string): DefinitionProfile[];
  /** The file at the other end of each dependency edge into or out of a definition or its members. */
  linkedFiles(id: string): string[];
}

export interface PlaceRequest {
  root: string;
  /** Files that are new or whose content changed, and files that are gone. */
  changed: string[];
  removed: string[];
  driftThreshold: number;
  reorganize?: boolean;
  saveMap?: boolean;
  warn?: (message: string) => void;
}
