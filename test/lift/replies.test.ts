// Replies and submissions that must not be stored as they stand, and must not end the work.
import { expect, test } from "vitest";
import { readAnswers } from "../../src/operations/lift/answers.ts";
import { tools } from "../../src/operations/lift/tool.ts";
import { scriptedServer } from "../models/server.ts";
import { answering, asked, manyFiles, project } from "./project.ts";

const good = answering();
const shifted = (request, by) => good(request).replace(/^\d+/gm, (key) => `${Number(key) + by}`);

async function featuresAfter(script, files = undefined, provider = "openai") {
  const { options } = await scriptedServer(script, provider);
  const app = project(files);
  const result = await app.lift({ ...options, concurrency: 1 });
  return { result, text: app.read("features.jsonl") };
}

test.each([
  ["numbered from 0", (request, n) => shifted(request, n === 0 ? -1 : 0)],
  ["numbered from 2", (request, n) => shifted(request, n === 0 ? 1 : 0)],
  ["after reasoning with only a closing tag", (request) => `Plan:\n1. read the code\n</think>\n${good(request)}`],
  ["cut in unmarked reasoning", (request, n) => (n ? good(request) : { text: "Hm.\n1. read the code\n2", end: "cut" })],
])("a reply %s stores what a clean one does", async (_, script) => {
  expect((await featuresAfter(script)).text).toBe((await featuresAfter(good)).text);
});

test("a correction that is numbered anew is not stored", async () => {
  const script = (request, n) => ["1 hold goods\n3 round sums", "1 add prices\n2 admit users"][n] ?? good(request);
  const { result, text } = await featuresAfter(script);
  expect(result.failed).toMatchObject(Array(2).fill({ reason: expect.stringContaining("misnumbered") }));
  expect(text).not.toContain("admit users");
});

test("units that a content filter stops do not keep the others from being lifted", async () => {
  const isFlagged = (id) => /:step[0-5]$/.test(id);
  const filtered = { status: 400, body: { error: { code: "content_filter" } } };
  const script = (request) => (asked(request).ids.some(isFlagged) ? filtered : good(request));
  const { result } = await featuresAfter(script, manyFiles(9));
  expect(result).toMatchObject({ lifted: 3, failed: { length: 6 }, modelMap: true });
});

test("a model with no room to reason is not called weak", async () => {
  await expect(featuresAfter([{ text: "<think>Hm", end: "cut" }], undefined, "ollama")).rejects.toThrow(
    /reasoning left no room.*--context/,
  );
});

const UNIT = { id: "a.py:f", revision: "abcd1234", features: ["add prices"] };
test.each([
  `Here are the answers:\n${JSON.stringify({ units: [UNIT] }, null, 1)}`,
  `Sure: ${JSON.stringify({ units: [UNIT] })} Say {more} to go on.`,
  `Finished [all].\n\`\`\`json\n${JSON.stringify([UNIT], null, 1)}\n\`\`\`\nDone.`,
  "Finished the batch.\nabcd1234 add prices",
  "abcd1234 may be wrong\n</think>\nabcd1234 add prices",
])("the words around a submission are passed over: %j", (text) => {
  expect(readAnswers(text)).toMatchObject([{ revision: "abcd1234", lines: ["add prices"] }]);
});

test("broken JSON after some words is called broken", () => {
  expect(() => readAnswers('Here:\n{"units": [{\n"revision": "abcd1234",')).toThrow("not valid JSON");
});

test("a batch over MCP stays under the length at which clients cut it", async () => {
  const app = project(manyFiles(200));
  const { length } = await tools[0].run({ liftNext: app.next }, {});
  expect(length).toBeGreaterThan(30_000);
  expect(length).toBeLessThan(38_000);
});
