import { execFileSync } from "node:child_process";
import { groupBy } from "../../src/graph/collections.ts";
import { addTo, total } from "../../src/hierarchy/profile.ts";

const COMMITS = 3000;
/** Larger commits are sweeps, such as a new formatter, and say nothing about purpose. */
const MAX_FILES = 10;

export type Grouping = Map<string, string>;

export interface Score {
  groups: number;
  /** The share of pairs of files from one commit that lie in one group. Each commit counts once. */
  together: number;
  /** That share for files drawn at random, each as often as it changes. Large groups raise it. */
  chance: number;
  /** How far `together` lies from `chance` towards 1. */
  adjusted: number;
}

/** For each recent commit, the files of `paths` that it changed, if they are at least two. */
export function changedTogether(root: string, paths: Set<string>): string[][] {
  const args = ["-c", "core.quotePath=false", "log", `-${COMMITS}`, "--no-merges", "--no-renames", "--name-only"];
  const log = execFileSync("git", [...args, "--format=%x00"], { cwd: root, encoding: "utf8", maxBuffer: 2 ** 30 });
  return log
    .split("\0")
    .map((commit) => commit.split("\n").filter((path) => paths.has(path)))
    .filter((files) => files.length >= 2 && files.length <= MAX_FILES);
}

export function score(grouping: Grouping, commits: string[][]): Score {
  const changes = new Map<string | undefined, number>();
  const together = total(commits, (files) => {
    for (const path of files) addTo(changes, grouping.get(path), 1 / files.length / commits.length);
    const parts = groupBy(files, (path) => grouping.get(path)).values();
    return total(parts, ({ length }) => length * (length - 1)) / (files.length * (files.length - 1)) / commits.length;
  });
  const chance = total(changes.values(), (share) => share ** 2);
  const adjusted = chance < 1 - 1e-9 ? (together - chance) / (1 - chance) : 0;
  return { groups: new Set(grouping.values()).size, together, chance, adjusted };
}

/**
 * Folders as `count` groups, or as many as there are: time after time, the largest subfolder that is still part of its
 * parent's group gets a group of its own.
 */
export function byFolder(paths: string[], count: number): Grouping {
  const ancestors = (path: string): string[] => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
  const sizes = new Map<string, number>();
  for (const path of paths) for (const folder of ancestors(path)) addTo(sizes, folder, 1);
  const grouping = new Map(paths.map((path) => [path, ""]));
  for (const [folder] of [...sizes].sort((a, b) => b[1] - a[1] || a[0].length - b[0].length)) {
    if (new Set(grouping.values()).size >= count) break;
    for (const path of paths) if (path.startsWith(folder)) grouping.set(path, folder);
  }
  return grouping;
}

/** The hierarchy's first `levels` levels against folders at a like number of groups. */
export function compareWithFolders(
  places: Grouping,
  levels: number,
  commits: string[][],
): { hierarchy: Score; folders: Score } {
  const grouping = new Map([...places].map(([path, place]) => [path, place.split("/", levels).join("/")]));
  const hierarchy = score(grouping, commits);
  return { hierarchy, folders: score(byFolder([...places.keys()], hierarchy.groups), commits) };
}
