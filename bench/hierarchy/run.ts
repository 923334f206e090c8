// Do files that change in the same commits share a category more than they share a folder?
// Usage: npm run build && npx tsx bench/hierarchy/run.ts CLONE...
import { basename, resolve } from "node:path";
import { ABSTRACT_KINDS } from "../../src/graph/types.ts";
import { isApart } from "../../src/hierarchy/places.ts";
import { placesIn } from "./clone.ts";
import { changedTogether, compareWithFolders, type Score } from "./co-change.ts";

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
  const places = new Map([...placesIn(root)].filter(([, place]) => !isApart(place)));
  const commits = changedTogether(root, new Set(places.keys()));
  for (const [index, level] of ABSTRACT_KINDS.entries()) {
    const { hierarchy, folders } = compareWithFolders(places, index + 1, commits);
    console.log(
      `| ${basename(resolve(root))} | ${commits.length} | ${level} | ${cells(hierarchy)} | ${cells(folders)} |`,
    );
  }
}
