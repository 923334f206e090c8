import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { serveOnHttp } from "../../src/mcp/http.ts";
import { Access } from "../../src/mcp/http-access.ts";
import { createServer } from "../../src/mcp/server.ts";
import { loadTools } from "../../src/operations/table.ts";
import { CLI, project } from "../repo.ts";
import { ERAS, FETCH, FILES, newClient, textOf } from "./client.ts";

const TOKEN = "0123456789abcdef";
const BEARER = { authorization: `Bearer ${TOKEN}` };
const PING = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });

async function connect(url, era = {}, headers = BEARER) {
  const client = newClient(era);
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  return client;
}

async function serve(options = {}, run = async () => "answer") {
  const tools = await loadTools({ readOnly: true });
  const source = { createServer: () => createServer(tools, run), warn: () => undefined };
  const server = await serveOnHttp({ address: "0", token: TOKEN, ...source, ...options });
  onTestFinished(() => server.close());
  return server;
}

async function post(url, headers, body = PING) {
  const usual = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  const [response] = await once(
    request(url, { method: "POST", headers: { ...usual, ...headers } }).end(body),
    "response",
  );
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test("the command serves the official client read-only tools, sees edits, and stops cleanly", async () => {
  const { root, cli, write } = await project(FILES);
  const env = { ...process.env, RPGRAPH_MCP_TOKEN: TOKEN };
  const server = spawn(process.execPath, [CLI, "mcp", "--http", "0", "--json"], { cwd: root, env });
  onTestFinished(() => server.kill());
  const { url } = JSON.parse((await once(server.stdout, "data"))[0]);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
  for (const [i, era] of ERAS.entries()) {
    const client = await connect(url, era);
    const names = (await client.listTools()).tools.map((tool) => tool.name);
    expect(names.sort()).toEqual(["explore_rpg", "fetch_node", "impact", "locate", "map", "search_node"]);
    write({ "auth/tokens.py": `def check_token(token):\n    return ${i}\n` });
    expect(`${await textOf(client.callTool(FETCH))}\n`).toBe(cli(["fetch", "check_token"]).stdout);
  }
  await expect(connect(url, {}, { authorization: "Bearer wrong" })).rejects.toThrow();
  expect(await (await fetch(new URL("/health", url))).json()).toEqual({ status: "ok", indexing: false });
  server.kill("SIGTERM");
  expect(await once(server, "exit")).toEqual([0, null]);
});

test("each refusal has its status and names its cause", async () => {
  const { url } = await serve({ allowHosts: ["https://Code.example.com"] });
  const large = " ".repeat(5 * 1024 * 1024);
  const cases = [
    [BEARER, 200, '"result"'],
    [{ ...BEARER, host: "code.example.com", origin: "https://code.example.com" }, 200, '"result"'],
    [{}, 401, "Bearer TOKEN"],
    [{ authorization: `Bearer ${TOKEN}0` }, 401, "Bearer TOKEN"],
    [{ ...BEARER, host: "other.example.com" }, 403, "--allow-host"],
    [{ ...BEARER, origin: "https://other.example.com" }, 403, "Origin"],
    [{ ...BEARER, origin: "null" }, 403, "Origin"],
    [BEARER, 400, "Parse error", "{"],
    [BEARER, 413, "4 MiB", large],
    [{ ...BEARER, "transfer-encoding": "chunked" }, 413, "4 MiB", large],
  ];
  for (const [headers, status, cause, body] of cases) {
    expect(await post(url, headers, body)).toMatchObject({ status, body: expect.stringContaining(cause) });
  }
  await expect(serve({ address: new URL(url).port })).rejects.toMatchObject({ code: "port_unavailable" });
});

test("the rate is limited, and strangers do not use up the team's share", async () => {
  const { url } = await serve({ rate: 2 });
  const replies = [];
  for (const headers of [{}, {}, {}, BEARER, BEARER, BEARER]) replies.push(await post(url, headers));
  expect(replies.map((reply) => reply.status)).toEqual([401, 401, 429, 200, 200, 429]);
  expect(Number(replies[5].headers["retry-after"])).toBeGreaterThan(0);
});

test.each([
  [{ address: "0.0.0.0:8765" }, "RPGRAPH_MCP_TOKEN"],
  [{ address: "[::]:8765", token: "short" }, "16"],
  [{ address: "8765", allowHosts: ["code.example.com"] }, "RPGRAPH_MCP_TOKEN"],
  [{ address: "70000" }, "no address"],
  [{ address: "localhost" }, "no address"],
])("%j is refused before anything listens", (options, message) => {
  expect(() => new Access(options)).toThrow(message);
});

test("a call under way is answered before the server stops", async () => {
  let closed: Promise<void> | undefined;
  const server = await serve({}, async () => {
    closed = server.close();
    return "last answer";
  });
  expect(await textOf((await connect(server.url)).callTool(FETCH))).toBe("last answer");
  await closed;
  await expect(post(server.url, BEARER)).rejects.toThrow();
});

test.each(ERAS)("a call is cancelled when its client goes (%j)", async (era) => {
  let aborted = false;
  const { url } = await serve({}, async ({ signal, onProgress }) => {
    onProgress({ stage: "parsing", done: 1, total: 2 });
    await once(signal, "abort");
    aborted = true;
    return "";
  });
  const client = await connect(url, era);
  await expect(client.callTool(FETCH, { onprogress: () => void client.close() })).rejects.toThrow();
  await expect.poll(() => aborted, { timeout: 20_000 }).toBe(true);
});
