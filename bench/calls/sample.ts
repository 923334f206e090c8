// Prints random `invokes` edges of a clone, each with its line of source, for languages that have no oracle.
// usage: npx tsx bench/calls/sample.ts CLONE LANGUAGE[,LANGUAGE] [SEED]
import { hash } from "node:crypto";
import { compare } from "../../src/graph/collections.ts";
import { readText } from "../../src/workspace/read.ts";
import { linkFolder } from "./graph.ts";

const SIZE = 50;
const [root, languages, seed = "1"] = process.argv.slice(2);
if (!root || !languages) throw new Error("usage: sample.ts CLONE LANGUAGE[,LANGUAGE] [SEED]");

const { files, linked } = await linkFolder(root, languages.split(","));
const results = [...linked.values()];
const edges = results.flatMap((each) => each.edges).filter((edge) => edge.kind === "invokes");
const resolved = results.reduce((sum, each) => sum + each.resolvedCalls, 0);
const unresolved = results.flatMap((each) => each.unresolved).filter((each) => each.call).length;
console.log(`${files.size} files, ${edges.length} edges, ${resolved} calls resolved, ${unresolved} unresolved`);

// Ordering by a hash keeps most of a sample when the edges change a little.
const idOf = ({ path, localId }) => (localId ? `${path}:${localId}` : path);
const keyed = edges.map((edge) => ({ edge, key: hash("sha256", `${seed} ${idOf(edge.from)} ${idOf(edge.to)}`) }));
for (const { edge } of keyed.sort((a, b) => compare(a.key, b.key)).slice(0, SIZE)) {
  const [line] = edge.sites;
  const source = readText(root, edge.from.path).split("\n")[line - 1].trim().slice(0, 110);
  console.log(`${edge.from.path}:${line}  ${source}  ->  ${idOf(edge.to)}`);
}
