import { execFileSync, spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import pg from "pg";
import { onTestFinished } from "vitest";
// An index is read only by the build that made it, and the workers of these tests are the built command.
import { openHub } from "../../dist/index.js";
import { fixtureFiles } from "../fixture.ts";
import { newClient, textOf } from "../mcp/client.ts";
import { CLI, project, tempFolder } from "../repo.ts";

export const DATABASE = process.env.RPGRAPH_TEST_DATABASE;
export const TOKEN = "0123456789abcdef";

export const restartDatabase = () => execFileSync("scripts/test-database.sh", ["restart"], { stdio: "ignore" });

export async function connectTo(url) {
  const client = new pg.Client(url);
  client.on("error", () => undefined);
  await client.connect();
  return client;
}

async function query(url, text, values) {
  const client = await connectTo(url);
  return client
    .query(text, values)
    .then(({ rows }) => rows)
    .finally(() => client.end());
}

/** An empty database on the test server. */
export async function newDatabase() {
  const server = readFileSync(join(DATABASE, "url"), "utf8").trim();
  const name = `hub_${randomUUID().replaceAll("-", "")}`;
  await query(server, `CREATE DATABASE ${name}`);
  onTestFinished(() => query(server, `DROP DATABASE ${name} WITH (FORCE)`));
  return server.replace(/postgres$/, name);
}

export async function mcpClient(url, token = TOKEN) {
  const client = newClient({});
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  return async (name, input = {}) => textOf(await client.callTool({ name, arguments: input }));
}

/** A hub with a repository for each top folder of a fixture. None is indexed yet. */
export async function newHub(fixture = "") {
  const url = await newDatabase();
  const warnings = [];
  const hub = await openHub(url, { onWarning: (message) => warnings.push(message) });
  onTestFinished(() => hub.close());
  const remotes = {};
  for (const [path, text] of Object.entries(fixtureFiles(fixture))) {
    const [, name, rest] = /^([^/]+)\/(.*)/.exec(path);
    remotes[name] ??= await project({}, { git: true });
    remotes[name].write({ [rest]: text });
  }
  for (const [name, remote] of Object.entries(remotes)) {
    remote.commit();
    remote.head = () => remote.git("rev-parse", "HEAD").trim();
    await hub.add(remote.root, { name });
  }
  const env = { ...process.env, RPGRAPH_HUB_URL: url, RPGRAPH_MCP_TOKEN: TOKEN, TMPDIR: tempFolder() };
  return {
    url,
    hub,
    remotes,
    warnings,
    sql: (text, ...values) => query(url, text, values),
    state: async (name) => (await hub.status()).repositories.find((each) => each.name === name),
    cli: (args, more = {}) =>
      spawnSync(process.execPath, [CLI, "hub", ...args], { env: { ...env, ...more }, encoding: "utf8" }),
    start: (...args) => {
      const child = spawn(process.execPath, [CLI, "hub", ...args], { env });
      onTestFinished(() => void child.kill("SIGKILL"));
      child.stderr.resume();
      return child;
    },
    serve: async (options = {}) => {
      const server = await hub.serve({ address: "0", token: TOKEN, rate: 100_000, ...options });
      onTestFinished(() => server.close());
      return mcpClient(server.url);
    },
  };
}
