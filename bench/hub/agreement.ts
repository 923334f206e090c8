// Holds the hub's uses across repositories against those of the same repositories linked as one folder of clones:
//   npm run build && RPGRAPH_HUB_URL=postgres://… npx tsx bench/hub/agreement.ts FOLDER
// It registers the clones in that hub, at their last commits, so name a scratch one.
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { openHub, openRepository } from "../../dist/index.js";
import { groupBy } from "../../src/graph/collections.ts";

const [folder = "."] = process.argv.slice(2);
const cloneOf = (id: string): string | undefined => id.split("/")[0];

const repository = await openRepository(folder);
const { repositories = [] } = await repository.status();
const { nodes, edges } = await repository.export();
await repository.close();
const functions = new Set(nodes.flatMap(({ id, kind }) => (kind === "function" || kind === "method" ? id : [])));
const crossing = edges.filter(
  ({ from, to, kind }) =>
    kind === "invokes" && functions.has(to) && !from.startsWith("route:") && cloneOf(from) !== cloneOf(to),
);

const hub = await openHub();
for (const name of repositories) await hub.add(join(folder, name));
await hub.work({ once: true });
const server = await hub.serve({ address: "0", rate: 1_000_000 });
const client = new Client({ name: "bench", version: "1" });
await client.connect(new StreamableHTTPClientTransport(new URL(server.url)));

const counts = { callsInFolder: crossing.length, proved: 0, possible: 0, missed: 0 };
for (const [to, calls] of groupBy(crossing, (edge) => edge.to)) {
  const input = { start_code_entities: [to], direction: "dependents", traversal_depth: 0, budget: 1_000_000 };
  const text = JSON.stringify((await client.callTool({ name: "explore_rpg", arguments: input })).content);
  for (const { from } of calls) {
    const outcome = text.includes(`← invokes ${from} [`)
      ? "proved"
      : text.includes(`? possible ${from} [`)
        ? "possible"
        : "missed";
    counts[outcome]++;
    if (outcome === "missed") console.log(`missed  ${from} → ${to}`);
  }
}
console.log(counts);
await client.close();
await server.close();
await hub.close();
