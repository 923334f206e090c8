// Does the derived map agree with a published architecture better than folders do?
// Usage: npm run build && npx tsx bench/hierarchy/architectures.ts CLONE=GROUND_TRUTH.json...
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { total } from "../../src/hierarchy/profile.ts";
import { agreement } from "./agreement.ts";
import { placesIn } from "./clone.ts";

const pairs = process.argv.slice(2).map((pair) => pair.split("="));
if (pairs.length === 0 || pairs.some(({ length }) => length !== 2)) {
  console.error("Usage: npx tsx bench/hierarchy/architectures.ts CLONE=GROUND_TRUTH.json...");
  process.exit(2);
}
console.log("| System | Files | Areas | Categories | Subcategories | Map at its best | Folders at their best |");
console.log("|---|---|---|---|---|---|---|");
const bests = pairs.map(([root = "", truth = ""]) => {
  const { files, levels, depths } = agreement(placesIn(root), JSON.parse(readFileSync(truth, "utf8")));
  const best = { map: Math.max(...levels), folders: Math.max(...depths) };
  const scores = [...levels, best.map, best.folders].map((score) => score.toFixed(2));
  console.log(`| ${basename(resolve(root))} | ${files} | ${scores.join(" | ")} |`);
  return best;
});
const mean = (side: "map" | "folders"): string => (total(bests, (best) => best[side]) / bests.length).toFixed(2);
console.log(`| Mean | | | | | ${mean("map")} | ${mean("folders")} |`);
