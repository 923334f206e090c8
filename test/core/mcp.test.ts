import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { CLI, project } from "../repo.ts";

const FILES = {
  "tokens.py": 'def check_token(token):\n    """Check that a token has not expired."""\n',
  "views.py": "from tokens import check_token\n\ndef reset(token):\n    check_token(token)\n",
};

async function connect() {
  const made = await project(FILES, { git: true });
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp"], cwd: made.root }));
  onTestFinished(() => client.close());
  return { ...made, client, call: (name, args) => client.callTool({ name, arguments: args }) };
}

test("the tools are listed in a small schema, and indexing starts with no call", async () => {
  const { root, client } = await connect();
  const { tools } = await client.listTools();
  await expect.poll(() => existsSync(join(root, ".rpgraph")), { timeout: 60_000 }).toBe(true);
  expect(tools.map((tool) => tool.annotations.openWorldHint)).toEqual(tools.map(() => false));
  const readOnly = tools.filter((tool) => tool.annotations.readOnlyHint).map((tool) => tool.name);
  expect(readOnly.sort()).toEqual(["explore_rpg", "fetch_node", "impact", "lift_next", "locate", "map", "search_node"]);
  expect(tools).toHaveLength(8);
  expect(JSON.stringify(tools).length).toBeLessThan(8000);
});

test("the tools give the command's answers, and see edits", async () => {
  const { call, cli, write } = await connect();
  await call("map", {});
  write({ "tokens.py": `${FILES["tokens.py"]}    return verify()\n\ndef verify():\n    pass\n` });
  const pairs = [
    [["search", "--source", "token expiry"], "search_node", { feature_terms: ["token expiry"] }],
    [
      ["search", "--source", "--mode", "snippets", "verify()"],
      "search_node",
      { mode: "snippets", search_terms: ["verify()"] },
    ],
    [["fetch", "verify"], "fetch_node", { code_entities: ["verify"] }],
    [["explore", "verify", "--depth", "3"], "explore_rpg", { start_code_entities: ["verify"], traversal_depth: 3 }],
    [["explore", "reset", "--to", "verify"], "explore_rpg", { start_code_entities: ["reset"], target: "verify" }],
    [["locate", "--source"], "locate", { text: "check_token accepts expired tokens" }],
    [["map"], "map", {}],
    [["impact"], "impact", {}],
  ];
  const answers = await Promise.all(pairs.map(([, name, args]) => call(name, args)));
  for (const [i, [command, , args]] of pairs.entries()) {
    expect(answers[i]).toMatchObject({ content: [{ text: cli(command, { input: args.text }).stdout.slice(0, -1) }] });
    expect(answers[i].isError).toBeFalsy();
  }
  expect(await call("fetch_node", { code_entities: ["verfy"] })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining("tokens.py:verify") }],
  });
});

test("the server exits when its input closes", async () => {
  const { root } = await project(FILES);
  const server = spawn(process.execPath, [CLI, "mcp"], { cwd: root });
  server.stdin.end();
  expect((await once(server, "exit"))[0]).toBe(0);
});

test("the server exits when its parent dies, though its input stays open", async () => {
  const { root } = await project(FILES);
  const relay = `require("node:child_process").spawn(process.execPath, [process.argv[1], "mcp"], { stdio: [3, 1, 2] }); setInterval(() => {}, 1000)`;
  const parent = spawn(process.execPath, ["-e", relay, CLI], {
    cwd: root,
    stdio: ["ignore", "pipe", "ignore", "pipe"],
  });
  parent.stdio[3].write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" })}\n`);
  const [reply] = await once(parent.stdout, "data");
  expect(JSON.parse(reply).id).toBe(1);
  parent.kill("SIGKILL");
  // The output ends only once the server, which holds it too, has gone.
  await once(parent.stdout.resume(), "end");
});

test("a 12 MB text is answered or refused in a few lines, and the server goes on", async () => {
  const { call } = await connect();
  const text = "token expired\n".repeat(860_000);
  const calls = [
    ["locate", { text }, "tokens.py:check_token"],
    ["search_node", { feature_terms: [text] }, "at most 10000 characters"],
    ["fetch_node", { code_entities: [text] }, "4096 characters"],
    ["map", { feature: text }, "There is no feature"],
  ];
  for (const [name, args, expected] of calls) {
    const [answer] = (await call(name, args)).content;
    expect(answer.text.length).toBeLessThan(5000);
    expect(answer.text).toContain(expected);
  }
});
