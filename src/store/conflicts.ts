// What a merge has left unsettled in the committed files. Queries go on, and say so.
import { hasConflictMarkers } from "../workspace/mergeable.ts";
import { readCommittedAsIs } from "../workspace/write.ts";
import { LIFTED_NAME } from "./lifted.ts";
import { MAP_NAME, readSavedMap, SAVED_MAP } from "./saved-map.ts";

const ADVICE = "Run rpgraph mend, then git add .rpgraph.";

/** A warning for each of these files of `.rpgraph/` that has conflict markers. */
export function markerWarnings(root: string, names: string[]): string[] {
  return names
    .filter((name) => hasConflictMarkers(readCommittedAsIs(root, name) ?? ""))
    .map((name) => `.rpgraph/${name} has a merge conflict, and both sides are used. ${ADVICE}`);
}

export function conflictWarnings(root: string): string[] {
  const marked = markerWarnings(root, [LIFTED_NAME, MAP_NAME]);
  const [first, ...others] = readSavedMap(root)?.disputed.keys() ?? [];
  if (first === undefined) return marked;
  const ids = others.length > 0 ? `${first} and ${others.length} more` : first;
  return [...marked, `Merged branches disagree on ${ids} in ${SAVED_MAP}, and the first line is used. ${ADVICE}`];
}
