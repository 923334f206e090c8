import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { z } from "zod";
import { tools as LIFT_TOOLS } from "../../src/operations/lift/tool.ts";
import { scriptedServer } from "../models/server.ts";
import { CLI, project } from "../repo.ts";
import { answering, SHOP } from "./project.ts";

test("the command carries an agent's batch in JSON", async () => {
  const { cli } = await project(SHOP);
  const { stage, remaining, units } = JSON.parse(cli(["lift", "--next", "--json"]).stdout);
  expect([stage, remaining]).toEqual(["definitions", 4]);
  const answers = units.map(({ id, revision }, n) => ({ id, revision: n ? revision : "old", features: ["do sums"] }));
  const { status, stdout } = cli(["lift", "--submit", "-"], { input: JSON.stringify({ units: answers }) });
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /^Saved 3 answers\. Left in the whole repository: 1 in definitions\.\nRefused 1:\n {2}shop\/cart\.ts:Cart: /,
  );
  expect(cli(["lift", "--shard", "1/2"]).status).toBe(2);
});

test("the command takes its model from flags and the environment", async () => {
  const { options, requests } = await scriptedServer(answering(), "anthropic");
  const { root } = await project(SHOP);
  const env = {
    ...process.env,
    RPGRAPH_PROVIDER: "anthropic",
    ANTHROPIC_BASE_URL: options.baseUrl,
    ANTHROPIC_API_KEY: "k",
  };
  const flags = ["lift", "--model", "m", "--max-tokens", "50k"];
  const { stdout } = await promisify(execFile)(process.execPath, [CLI, ...flags], { cwd: root, env });
  expect(stdout).toMatch(
    /^Described 4 definitions and 3 files, and placed 3 in the map\.\nUsed 400 prompt and 40 reply/,
  );
  expect([requests[0].body.model, requests[0].headers["x-api-key"]]).toEqual(["m", "k"]);
});

test("the MCP tools carry a batch as lines or as units, in a small schema", async () => {
  const { repository } = await project(SHOP);
  const [next, submit] = LIFT_TOOLS;
  const [[, first], [, revision, id]] = (await next.run(repository, {})).matchAll(/^=== (\w+) (.+)$/gm);
  expect(await submit.run(repository, { lines: `${first} hold purchases` })).toMatch(/^Saved 1 answer/);
  const units = [{ id, revision, features: ["sum prices"] }];
  expect(await submit.run(repository, submit.input.parse({ units }))).toBe(
    "Saved 1 answer. Left in the whole repository: 2 in definitions.",
  );
  const listed = LIFT_TOOLS.map(({ name, description, input }) => ({
    name,
    description,
    input: z.toJSONSchema(input),
  }));
  expect(JSON.stringify(listed).length).toBeLessThan(1800);
});

test("search and locate use model features beside derived ones", async () => {
  const { repository } = await project(SHOP);
  const { units } = await repository.liftNext({ scope: ["shop/money.ts"] });
  await repository.liftSubmit(`${units[0].revision} drop fractional pennies`);
  for (const text of ["fractional pennies", "round"]) {
    expect((await repository.search(text)).results[0].id).toBe("shop/money.ts:round");
    expect((await repository.locate(text)).functions[0].id).toBe("shop/money.ts:round");
  }
});
