// Do files that change in the same commits share a category more than they share a folder?
// Usage: npm run build && npx tsx bench/hierarchy/run.ts CLONE...
import { execFileSync } from "node:child_process";
import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { featurePathOf } from "../../src/graph/ids.ts";
import { ABSTRACT_KINDS } from "../../src/graph/types.ts";
import { isApart } from "../../src/hierarchy/places.ts";
import type { MapNode, MapResult } from "../../src/operations/map/map.ts";
import { changedTogether, compareWithFolders, type Score } from "./co-change.ts";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

function rpgraph(root: string, ...args: string[]): string {
  return execFileSync(process.execPath, [CLI, "-C", root, ...args], { encoding: "utf8", maxBuffer: 2 ** 30 });
}

function filePlaces(node: MapNode): [string, string][] {
  return node.children.flatMap((child): [string, string][] =>
    child.kind === "file" && child.path ? [[child.path, featurePathOf(node.id)]] : filePlaces(child),
  );
}

function cells({ groups, together, chance }: Score): string {
  return `${groups} | ${(100 * together).toFixed(0)} | ${(100 * chance).toFixed(0)}`;
}

const clones = process.argv.slice(2);
if (clones.length === 0) {
  console.error("Usage: npx tsx bench/hierarchy/run.ts CLONE...");
  process.exit(2);
}
console.log(
  "| Repository | Commits | Level | Groups | Together % | Chance % | Folder groups | Together % | Chance % |",
);
console.log("|---|---|---|---|---|---|---|---|---|");
for (const root of clones) {
  rpgraph(root, "index", "--reorganize");
  const { areas }: MapResult = JSON.parse(rpgraph(root, "map", "--json"));
  const places = new Map(areas.filter((area) => !isApart(area.name)).flatMap(filePlaces));
  const commits = changedTogether(root, new Set(places.keys()));
  for (const [index, level] of ABSTRACT_KINDS.entries()) {
    const { hierarchy, folders } = compareWithFolders(places, index + 1, commits);
    console.log(
      `| ${basename(resolve(root))} | ${commits.length} | ${level} | ${cells(hierarchy)} | ${cells(folders)} |`,
    );
  }
}
