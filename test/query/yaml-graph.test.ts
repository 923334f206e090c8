import { join } from "node:path";
import { expect, test } from "vitest";
import { loadForeignGraph } from "../../src/operations/graph-file/foreign.ts";
import { folder } from "../workspace/folder.ts";

const load = (text) => loadForeignGraph(join(folder({ "g.yaml": text }), "g.yaml"));

test("IDs that look like numbers keep their spelling, and lines stay numbers", async () => {
  const ids = ["007", "0x10", "1.1", "1.10", "12345678901234567890", "1e3", "7"];
  const graph = await load(`nodes: [${ids.map((id) => `{id: ${id}, lines: [1, 2]}`)}]\nedges: [{from: 1.10, to: 007}]`);
  expect(graph.nodes).toMatchObject(ids.map((id) => ({ id, lines: [1, 2] })));
  expect(graph.edges).toMatchObject([{ from: "1.10", to: "007" }]);
});

test("an anchor may be used many times, but aliases may not multiply", async () => {
  const nodes = Array.from({ length: 500 }, (_, n) => `- {<<: *job, id: n${n}}\n`).join("");
  expect(
    (await load(`base: &job {kind: job}\nnodes:\n${nodes}`)).nodes.filter(({ kind }) => kind === "job"),
  ).toHaveLength(500);
  for (const wrap of [(list) => `[${list}]`, (list) => `{<<: [${list}]}`]) {
    const levels = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} ${wrap(Array(9).fill(`*a${n}`))}\n`);
    await expect(load(`a0: &a0 {x: 1}\n${levels.join("")}nodes: [a]`)).rejects.toThrow(/alias/i);
  }
});
