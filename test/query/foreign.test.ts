import { join } from "node:path";
import { expect, test } from "vitest";
import { loadForeignGraph } from "../../src/operations/graph-file/foreign.ts";
import { folder } from "../workspace/folder.ts";

const load = (content, name = "graph") =>
  loadForeignGraph(join(folder({ [name]: content.nodes ? JSON.stringify(content) : content }), name));
const edgesOf = (graph, spell = (id) => id) =>
  graph.edges.map(({ from, kind, to }) => `${spell(from)} ${kind} ${spell(to)}`);
const URI = "grafema://git.example.com/team/shop";

test("edges find their nodes in either spelling, and give file dependencies", async () => {
  const graph = await load({
    nodes: [
      { id: `${URI}/web/till.js#MODULE`, type: "MODULE", file: "web/till.js" },
      { id: "MODULE#web/till.js", type: "MODULE" },
      { id: "MODULE#till.js", type: "MODULE", file: "till.js" },
      { id: `${URI}/web/till.js#FUNCTION-%3Ering` },
      { id: "till.js->FUNCTION->sum", type: "FUNCTION" },
    ],
    edges: [{ src: "web/till.js->FUNCTION->ring", dst: `${URI}/till.js#FUNCTION%3esum`, type: "CALLS" }],
  });
  expect(graph.nodes.map(({ kind, path }) => `${kind} ${path}`).sort()).toEqual([
    "FUNCTION till.js",
    "FUNCTION web/till.js",
    "MODULE till.js",
    "MODULE web/till.js",
  ]);
  expect(edgesOf(graph, graph.speller("compact", "localhost/x"))).toEqual([
    "web/till.js->FUNCTION->ring CALLS till.js->FUNCTION->sum",
    "MODULE#web/till.js depends_on MODULE#till.js",
  ]);
  expect(graph.speller("uri", "localhost/x")("MODULE#till.js")).toBe(`${URI}/till.js#MODULE`);
  expect(graph.warnings).toEqual([]);
});

test("the same path in two repositories stays two nodes", async () => {
  const [a, b] = ["a", "b"].map((name) => `grafema://github.com/north/${name}/index.js#MODULE`);
  const graph = await load({ nodes: [a, b], edges: [{ from: a, to: b, kind: "imports" }] });
  expect(edgesOf(graph)).toEqual([`${a} depends_on ${b}`, `${a} imports ${b}`]);
  expect(graph.resolve("MODULE#index.js")).toBeUndefined();
});

test("an export comes back as it was, however it was saved", async () => {
  const nodes = [
    { id: "a.py", kind: "file", path: "a.py", features: [], origin: "derived" },
    {
      id: "a.py:f",
      kind: "function",
      path: "a.py",
      lines: [1, 2],
      features: ["add tax"],
      origin: "model",
      stale: true,
    },
    { id: "b.py", kind: "file", path: "b.py", features: [], origin: "derived" },
    { id: "feature:Tax", kind: "area", path: ".", paths: ["."], features: [], origin: "derived" },
  ];
  const edges = [
    { from: "a.py", to: "b.py", kind: "depends_on" },
    { from: "a.py:f", to: "b.py", kind: "references", basis: "import", sites: [2] },
    { from: "feature:Tax", to: "a.py", kind: "composes" },
  ];
  const records = [
    { type: "header", format: "rpgraph", version: 1 },
    ...nodes.map((node) => ({ type: "node", ...node })),
    ...edges.map((edge) => ({ type: "edge", ...edge })),
  ];
  const lines = records.map((record) => JSON.stringify(record));
  for (const content of [lines.join("\n"), Buffer.from(`\uFEFF${lines.join("\r\n")}\r\n`, "utf16le")]) {
    const graph = await load(content, "export");
    expect([graph.nodes, graph.edges]).toEqual([nodes, edges]);
    expect(graph.resolve("a.py->FUNCTION->f")).toBe("a.py:f");
  }
});

test("the files of a folder make one graph, and what is left out is named", async () => {
  const root = folder({
    "a.yaml":
      "nodes:\n- {urn: 'rule:a', kind: rule}\nedges:\n- {source: 'rule:a', target: 7, relation: needs}\n- {source: 'rule:a', target: gone}\n",
    "b.json": '{"nodes": [{"id": 7}]}',
    "package.json": "{}",
    "notes.txt": "",
  });
  const graph = await loadForeignGraph(root);
  expect(edgesOf(graph)).toEqual(["rule:a needs 7"]);
  expect(graph.unmatched).toEqual(["gone"]);
  expect(graph.warnings).toEqual([
    '1 endpoint matches no node: "gone". Left out 1 of 2 edges.',
    `${join(root, "package.json")} has no nodes or edges, and was ignored.`,
  ]);
});

test("files without a node of their own are named", async () => {
  const graph = await load({
    nodes: [
      { id: "f", file: "a.c" },
      { id: "g", file: "b.c" },
    ],
    edges: [{ from: "f", to: "g" }],
  });
  expect(graph.warnings).toEqual([
    '2 paths match no file node: "a.c", "b.c". No depends_on edges were derived for them.',
  ]);
});

test.each([
  [{ nodes: ["a"], edges: [{ from: "x", to: "y" }] }, '2 endpoints match no node: "x", "y"'],
  [{ nodes: [{ name: "a" }] }, 'no "id" or "urn" in node 1 of'],
  [{ nodes: ["a"], edges: [{ from: "a" }] }, 'no "to" or "target" or "dst" in edge 1 of'],
  [{ nodes: { a: 1 } }, '"nodes" is not a list'],
  [{ nodes: [`${URI}/a.js#MODULE`] }, "--authority"],
  ['{"nodes": [', "not valid JSON"],
  ['{"type":"node","id":"a"}\n{"type":', "line 2"],
  ["nodes: [a\nedges: {", "not valid YAML"],
  ['{"type":"header","format":"rpgraph","version":2}', "Upgrade rpgraph"],
  ["", "holds no graph"],
])("refuses %j", async (content, message) => {
  await expect(load(content)).rejects.toThrow(message);
});
