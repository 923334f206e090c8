import { expect, test } from "vitest";
import { strongest, sumTies } from "../../src/graph/strongest.ts";
import { dotLines, graphmlLines } from "../../src/operations/export/formats.ts";
import { shop } from "./shop.ts";

const id = 'a.js:"<b>&\n\x1b\\';
const graph = {
  nodes: [{ id, kind: "function", lines: [1, 2], features: ["x", "]]>"], origin: "model" }],
  edges: [{ from: id, to: id, kind: "invokes", sites: [1, 2] }],
};

test("DOT keeps any text inside its quotes", () => {
  const name = String.raw`"a.js:\"<b>&%0A%1B\\"`;
  const label = String.raw`"\"<b>&amp;%0A%1B\\"`;
  expect([...dotLines(graph)].slice(2)).toEqual([
    `  ${name} [label=${label}, kind="function", firstLine="1", lastLine="2", features="x; ]]>", origin="model"];`,
    `  ${name} -> ${name} [kind="invokes", sites="1 2"];`,
    "}",
  ]);
});

test("GraphML escapes any text, and declares every key", () => {
  const text = [...graphmlLines(graph)].join("\n");
  const name = "a.js:_x0022__x003C_b_x003E__x0026__x000A__x001B__x005C_";
  expect(text).toContain('<data key="node_nodeId">a.js:&#34;&#60;b&#62;&#38;%0A%1B\\</data>');
  expect(text).toContain(`<node id="${name}">`);
  expect(text).toContain(`<edge source="${name}" target="${name}">`);
  expect(text).toContain('<data key="node_features">x; ]]&#62;</data>');
  const keys = [...text.matchAll(/<data key="(\w+)"/g)].map((match) => match[1]);
  expect(keys.map((key) => text.includes(`<key id="${key}"`))).toEqual(Array(9).fill(true));
});

test("every format of export holds the whole graph", async () => {
  const { repository, cli } = await shop();
  const { nodes, edges } = await repository.export();
  const count = (format, pattern) => cli(["export", "--format", format]).stdout.match(pattern).length;
  expect(count("dot", /\];$/gm)).toBe(1 + nodes.length + edges.length);
  expect(count("graphml", /<(node|edge) /g)).toBe(nodes.length + edges.length);
  expect(cli(["export", "--format", "dot", "--json"]).status).toBe(2);
});

test("a crowded diagram keeps the heaviest ties, and leaves no part alone", () => {
  const pairs = [..."abcde"].flatMap((from) => [..."abcde".replace(from, "")].map((to) => from + to));
  const weighed = [...pairs, "fa", "fb"].flatMap((pair, rank) => Array(30 - rank).fill([...pair]));
  expect(strongest(sumTies(weighed)).map(({ from, to }) => from + to)).toEqual([...pairs.slice(0, 16), "fa"]);
});
