import { describe, expect, test } from "vitest";
import { FORMATS, scriptedServer } from "../models/server.ts";
import { project } from "../repo.ts";
import { SHOP } from "./project.ts";

const REPORT = "The total of a cart is wrong";
const ROUND = "shop/money.ts:round";
const call = (name, input) => ({ calls: [{ name, input }] });
const ids = (nodes) => nodes.map((node) => node.id);

describe.each(FORMATS)("%s", (format) => {
  async function locating(script, extra = {}, files = SHOP) {
    const { options, requests } = await scriptedServer(script, format);
    const { repository, warnings } = await project(files);
    const result = await repository.locateWithAgent(REPORT, { ...options, ...extra });
    return { result, requests, warnings, plain: await repository.locate(REPORT) };
  }

  test("the model uses the three tools, and only IDs that exist come back", async () => {
    const { result, requests } = await locating([
      call("search_node", { feature_terms: ["round"], mode: null }),
      call("explore_rpg", { start_code_entities: ["Cart.total"], direction: "dependencies" }),
      call("fetch_node", { code_entities: [ROUND] }),
      `1. \`${ROUND}\` is the cause.\n2. shop/money.ts:invented\n3. ../../etc/passwd\n4. shop/login.ts`,
    ]);
    const [seed, , searched, , explored, , fetched] = requests[3].turns;
    expect(seed).toMatch(/Ranking:\n[\s\S]*shop\/cart\.ts:Cart\.total/);
    expect(searched).toContain(ROUND);
    expect(explored).toContain(`shop/cart.ts:Cart.total invokes ${ROUND}`);
    expect(fetched).toContain("Math.round(amount * 100)");
    expect(result).toMatchObject({ chosen: [ROUND, "shop/login.ts"], steps: 4, tokens: 440 });
    expect(ids(result.files).slice(0, 3)).toEqual(["shop/money.ts", "shop/login.ts", "shop/cart.ts"]);
    expect(result.functions[0]).toMatchObject({ id: ROUND, reason: "chosen by the model" });
  });

  test("wrong calls are answered with their fault", async () => {
    const calls = [
      { name: "run_shell", input: {} },
      { name: "fetch_node", input: { code_entities: 3 } },
      { name: "fetch_node", input: { code_entities: ["nowhere.ts:x"] } },
    ];
    const { requests } = await locating([{ calls }, ROUND]);
    expect(requests[1].turns.slice(2).join("\n")).toMatch(/The tools are[\s\S]*check code_entities[\s\S]*no node/);
  });

  test("a model that never answers is stopped at 40 steps, and the ranking stands", async () => {
    const { result, plain, warnings } = await locating([call("fetch_node", { code_entities: [ROUND] })]);
    expect([result.steps, result.chosen, result.files]).toEqual([40, [], plain.files]);
    expect(warnings).toEqual([expect.stringContaining("named no code")]);
  });

  test("old results make room after an overflow", async () => {
    const long = { ...SHOP, "shop/long.ts": `export function long() {\n${"  record(1);\n".repeat(600)}}` };
    const overflow = { status: 400, body: { error: { message: "prompt is too long" } } };
    const { result, requests } = await locating(
      [call("fetch_node", { code_entities: ["long"] }), overflow, ROUND],
      {},
      long,
    );
    expect(requests[2].turns).toEqual([expect.stringMatching(/fetch_node .*"long".*\n\(dropped to make room\)$/)]);
    expect(result.chosen).toEqual([ROUND]);
  });

  test("a full window starts a new conversation, and no message that was sent is ever edited", async () => {
    const names = ["a", "b", "c", "d", "e", "f", "g", "h"];
    const long = names.map((name) => `export function ${name}() {\n${"  record(1);\n".repeat(300)}}\n`).join("");
    const script = [...names.map((name) => call("fetch_node", { code_entities: [`shop/long.ts:${name}`] })), ROUND];
    const { result, requests } = await locating(script, { context: 8000 }, { ...SHOP, "shop/long.ts": long });
    const restarts = requests.slice(1).filter(({ turns }) => turns.length === 1);
    expect(restarts.length).toBeGreaterThan(0);
    for (const [index, { body, turns }] of requests.entries()) {
      const before = turns.length > 1 ? requests[index - 1].body.messages : [];
      expect(body.messages.slice(0, before.length)).toEqual(before);
    }
    expect(result.chosen).toEqual([ROUND]);
  });

  test("the ranking stands when the model fails midway, but not when it cannot start", async () => {
    const refusal = { status: 401, body: "" };
    const { result, plain, warnings } = await locating([call("fetch_node", { code_entities: [ROUND] }), refusal]);
    expect([result.files, warnings]).toEqual([plain.files, [expect.stringMatching(/stopped early.*key was refused/)]]);
    await expect(locating([refusal])).rejects.toMatchObject({ code: "bad_key" });
  });
});
