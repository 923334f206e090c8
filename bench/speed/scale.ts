// Indexes a large folder from cold, then times a check with nothing to do, a search, and a one-file edit, which it undoes.
//   npx tsx bench/speed/scale.ts FOLDER FILE_TO_EDIT [CLI]
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, megabytesOnDisk, newFunction, timed } from "./measure.ts";

const [root, edited, cli = CLI] = process.argv.slice(2);
const run = (...args) => timed([process.execPath, cli, "-C", root, ...args, "--json"], {});
const report = (name, { seconds, cpu, megabytes }) =>
  console.log(`${name}: ${seconds.toFixed(2)} s, ${cpu.toFixed(2)} CPU-s, ${Math.round(megabytes)} MB`);

rmSync(join(root, ".rpgraph/cache"), { recursive: true, force: true });
const cold = run("index");
const { files, nodes, edges, skipped } = JSON.parse(cold.stdout);
console.log(`${files} files, ${nodes} nodes, ${edges} edges, ${skipped.length} skipped`);
report("cold index", cold);
console.log(`on disk: ${Math.round(megabytesOnDisk(join(root, ".rpgraph")))} MB`);
report("nothing changed", run("index"));
report("search", run("search", "where is a victim chosen when out of memory"));

const file = join(root, edited);
const original = readFileSync(file);
try {
  writeFileSync(file, Buffer.concat([original, Buffer.from(newFunction(edited, 0))]));
  report("one-file edit", run("index"));
} finally {
  writeFileSync(file, original);
}
