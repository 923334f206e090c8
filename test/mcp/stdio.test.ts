import { mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { ToolRunner } from "../../src/mcp/runner.ts";
import { loadTools } from "../../src/operations/table.ts";
import { project } from "../repo.ts";
import { connect, ERAS, FETCH, FILES, newClient, textOf } from "./client.ts";

const ANSWER = "auth/tokens.py:check_token [1-2] (function)";

test("a call that comes before the index gets progress, what the text shows, and later the whole answer", async () => {
  const { root } = await project(FILES);
  const client = await connect(root, ["--wait", "0.001"]);
  const notices = [];
  const [early, map] = await Promise.all([
    textOf(client.callTool(FETCH, { onprogress: (notice) => notices.push(notice) })),
    textOf(client.callTool({ name: "map", arguments: {} })),
  ]);
  expect(early).toMatch(/^The index is not ready \(.+\)\. .+\n.+2 of 2 source files read.+\n/);
  expect(early).toContain("auth/tokens.py\n  1  def check_token(token):");
  expect(early).not.toContain("hunter2");
  expect(map).toContain("auth/  1 file");
  expect(notices[0]).toMatchObject({ progress: 1, message: expect.any(String) });
  await expect.poll(() => textOf(client.callTool(FETCH)), { timeout: 60_000 }).toContain(ANSWER);
});

test("a cancelled call is not run", async () => {
  const { root, repository } = await project(FILES);
  const [{ revision, id }] = (await repository.liftNext()).units;
  const runner = new ToolRunner(root, { wait: 0, warn: () => undefined });
  onTestFinished(() => runner.close());
  const tools = await loadTools();
  const run = (name, input, signal = new AbortController().signal) =>
    runner.run({ tool: tools.find((tool) => tool.name === name), input, signal, onProgress: () => undefined });
  const submission = { units: [{ id, revision, features: ["guard gates"] }] };
  const cancel = new AbortController();
  const cancelled = run("lift_submit", submission, cancel.signal);
  cancel.abort(new Error("cancelled"));
  await expect(cancelled).rejects.toThrow("cancelled");
  expect(await run("fetch_node", { code_entities: [id] })).not.toContain("guard gates");
  await run("lift_submit", submission);
  expect(await run("fetch_node", { code_entities: [id] })).toContain("guard gates");
});

test.each(ERAS)("started in /, the server takes the client's root (%j)", async (era) => {
  const { root } = await project(FILES);
  const client = newClient({ ...era, capabilities: { roots: {} } });
  client.setRequestHandler("roots/list", () => ({ roots: [{ uri: pathToFileURL(root).href }] }));
  // biome-ignore lint/suspicious/noTemplateCurlyInString: a client left it unfilled
  await connect("/", ["-C", "${workspaceFolder}"], client);
  expect(await textOf(client.callTool(FETCH))).toContain(ANSWER);
});

test("started in / by a client with no roots, it serves the project that installed it, or says what to do", async () => {
  const { root } = await project({ ...FILES, "package.json": "{}" });
  mkdirSync(join(root, "node_modules"));
  symlinkSync(resolve("."), join(root, "node_modules/rpgraph"), "junction");
  const installed = await connect("/", [], newClient(), join(root, "node_modules/rpgraph/dist/cli.js"));
  expect(await textOf(installed.callTool(FETCH))).toContain(ANSWER);
  expect(await (await connect("/")).callTool(FETCH)).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining("-C") }],
  });
});

test("a warning reaches the agent with its next answer, once", async () => {
  const { root, git } = await project({}, { git: true });
  git("init", "-q", "inner");
  const client = await connect(root, ["--wait", "0"]);
  const map = () => textOf(client.callTool({ name: "map", arguments: {} }));
  expect(await map()).toContain("\nWarning: This repository has no source files of its own");
  expect(await map()).not.toContain("Warning");
});
