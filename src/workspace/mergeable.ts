// The JSON Lines files in `.rpgraph/`. Their readers accept lines in any order and more than once, so a merge only has
// to keep both sides. git is told to do that, and where it has left conflict markers instead, they are read the same way.
import { dirname } from "node:path";
import { committedPath, readCommittedAsIs, removeLeftovers, writeAtomically } from "./write.ts";

const ATTRIBUTES = ".gitattributes";
/** They are written together, so that two branches that each add the file add the same one. */
const RULES = ["*-log.jsonl", "*-pin.jsonl", "features.jsonl", "map.jsonl", ATTRIBUTES].map(
  (pattern) => `${pattern} merge=union`,
);
const MARKER = /^([<>|=])\1{6,}(?: |$)/m;

export function hasConflictMarkers(text: string): boolean {
  return MARKER.test(text);
}

/** Blanks the markers and the common ancestor's lines, so that the other lines keep their numbers. */
export function bothSides(text: string): string {
  if (!hasConflictMarkers(text)) return text;
  let inAncestor = false;
  const lines = text.split("\n").map((line) => {
    const marker = MARKER.exec(line)?.[1];
    if (marker) inAncestor = marker === "|";
    return marker || inAncestor ? "" : line;
  });
  return lines.join("\n");
}

/** The text of `.rpgraph/NAME` with both sides of any conflict, or undefined if there is no such file. */
export function readMergeable(root: string, name: string): string | undefined {
  const text = readCommittedAsIs(root, name);
  return text && bothSides(text);
}

export function writeMergeable(root: string, name: string, text: string): void {
  const path = committedPath(root, name);
  writeAtomically(path, text);
  removeLeftovers(dirname(path));
  writeMergeRules(root);
}

/** Adds the rules that are missing. They go first, so that the user's own win. */
export function writeMergeRules(root: string): void {
  const text = readCommittedAsIs(root, ATTRIBUTES) ?? "";
  const lines = bothSides(text).split("\n").filter(Boolean);
  if (RULES.every((rule) => lines.includes(rule)) && !hasConflictMarkers(text)) return;
  writeAtomically(committedPath(root, ATTRIBUTES), `${[...new Set([...RULES, ...lines])].join("\n")}\n`);
}
