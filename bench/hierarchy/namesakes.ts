// In an application with `controllers` and `models` folders, do controllers share a category with their namesake models?
// Usage: npm run build && npx tsx bench/hierarchy/namesakes.ts CLONE
import { baseName, nameKey } from "../../src/hierarchy/names.ts";
import { prefix } from "../../src/hierarchy/places.ts";
import { roleOf } from "../../src/languages/roles.ts";
import { placesIn } from "./clone.ts";

const places = [...placesIn(process.argv[2] ?? ".")].filter(([path]) => roleOf(path) === "source");
const layer = (name: string): [string, string][] => places.filter(([path]) => path.toLowerCase().includes(`/${name}/`));
const models = new Map(layer("models").map(([path, place]) => [nameKey(baseName(path)), prefix(place, 2)]));
const pairs = layer("controllers").flatMap(([path, place]) => {
  const model = models.get(nameKey(baseName(path)).replace(/controller$/, ""));
  return model ? [{ path, together: model === prefix(place, 2) }] : [];
});
for (const { path } of pairs.filter(({ together }) => !together)) console.log(`apart: ${path}`);
console.log(`${pairs.filter(({ together }) => together).length} of ${pairs.length} share their model's category`);
