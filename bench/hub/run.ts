// Measures the hub on loopback, with generated repositories of Python:
//   npm run build && RPGRAPH_HUB_URL=postgres://… npx tsx bench/hub/run.ts 20 200
// It drops the hub's schemas in that database, so name a scratch one; scripts/test-database.sh makes one.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import pg from "pg";
import { openHub } from "../../dist/index.js";
import { commitEdit, LIBRARIES, type Made, makeRepository, seeded } from "./repositories.ts";

const CLIENTS = 20;
const CALLS_EACH = 25;
const CLI = resolve("dist/cli.js");

const start = (...args: string[]): ChildProcess =>
  spawn(process.execPath, [CLI, "hub", ...args], { stdio: ["ignore", "pipe", "ignore"] });

async function sql(text: string): Promise<Record<string, string>[]> {
  const client = new pg.Client(process.env.RPGRAPH_HUB_URL);
  await client.connect();
  return client
    .query(text)
    .then(({ rows }) => rows)
    .finally(() => client.end());
}

/** With every repository due, from the start of the workers to their end. */
async function jobsAMinute(workers: number, jobs: number): Promise<number> {
  const begun = performance.now();
  await Promise.all(Array.from({ length: workers }, () => once(start("worker", "--once"), "exit")));
  const minutes = (performance.now() - begun) / 60_000;
  const [left] = await sql(
    "SELECT count(*) FROM rpgraph.repositories WHERE commit IS DISTINCT FROM head OR error IS NOT NULL",
  );
  if (left?.count !== "0") throw new Error("a job failed");
  return Math.round(jobs / minutes);
}

type Question = () => { name: string; arguments: Record<string, unknown>; expected: string };

/** Each client sends its next call as soon as it has an answer. */
async function latencies(clients: Client[], question: Question): Promise<object> {
  const times: number[] = [];
  let right = 0;
  const begun = performance.now();
  const ask = async (client: Client): Promise<void> => {
    for (let call = 0; call < CALLS_EACH; call++) {
      const { expected, ...request } = question();
      const sent = performance.now();
      const { content } = await client.callTool(request);
      times.push(performance.now() - sent);
      right += Number(JSON.stringify(content).includes(expected));
    }
  };
  await Promise.all(clients.map(ask));
  const perSecond = Math.round((1000 * times.length) / (performance.now() - begun));
  times.sort((a, b) => a - b);
  const at = (share: number): number => Math.round(times[Math.ceil(share * times.length) - 1] ?? 0);
  return { medianMs: at(0.5), p95Ms: at(0.95), perSecond, right: `${right} of ${times.length}` };
}

async function queries(all: Made[]): Promise<object> {
  const server = start("serve", "--http", "0", "--rate", "1000000", "--json");
  const { url } = JSON.parse(String((await once(server.stdout as NodeJS.ReadableStream, "data"))[0]));
  const clients = Array.from({ length: CLIENTS }, () => new Client({ name: "bench", version: "1" }));
  await Promise.all(clients.map((client) => client.connect(new StreamableHTTPClientTransport(new URL(url)))));
  const { pick } = seeded(1);
  const search: Question = () => {
    const name = pick(pick(all).functions);
    return { name: "search_node", arguments: { feature_terms: [name.replaceAll("_", " ")] }, expected: name };
  };
  const callers: Question = () => {
    const user = pick(all.slice(LIBRARIES));
    const input = { start_code_entities: [pick(user.imported)], direction: "dependents" };
    return { name: "explore_rpg", arguments: input, expected: "Used directly by other repositories" };
  };
  const figures = {
    searchOnEmptyCache: await latencies(clients, search),
    search: await latencies(clients, search),
    callers: await latencies(clients, callers),
  };
  await Promise.all(clients.map((client) => client.close()));
  server.kill();
  await once(server, "exit");
  return figures;
}

async function measure(count: number, folder: string): Promise<object> {
  await sql("DROP SCHEMA IF EXISTS rpgraph, rpgraph_jobs CASCADE");
  const all: Made[] = [];
  for (let index = 0; index < count; index++) all.push(makeRepository(folder, index, all.slice(0, LIBRARIES)));
  const hub = await openHub();
  for (const { root } of all) await hub.add(root);
  await hub.close();
  const firstIndexWithTwo = await jobsAMinute(2, count);
  const [size] = await sql(`SELECT sum(pg_total_relation_size(oid)) AS bytes FROM pg_class
    WHERE relnamespace = 'rpgraph'::regnamespace AND relkind = 'r'`);
  const afterPush = async (workers: number): Promise<number> => {
    for (const repository of all) commitEdit(repository);
    return jobsAMinute(workers, count);
  };
  const jobs = {
    firstIndexWithTwo,
    updateWithOne: await afterPush(1),
    updateWithTwo: await afterPush(2),
    unchangedWithOne: await jobsAMinute(1, count),
  };
  await sql("VACUUM ANALYZE");
  const sourceKilobytes = Math.round(all.reduce((sum, { bytes }) => sum + bytes, 0) / count / 1000);
  const databaseKilobytes = Math.round(Number(size?.bytes) / count / 1000);
  return {
    repositories: count,
    each: { sourceKilobytes, databaseKilobytes },
    jobsAMinute: jobs,
    ...(await queries(all)),
  };
}

for (const count of process.argv.slice(2).map(Number)) {
  const folder = mkdtempSync(join(tmpdir(), "rpgraph-bench-"));
  console.dir(await measure(count, folder).finally(() => rmSync(folder, { recursive: true })));
}
