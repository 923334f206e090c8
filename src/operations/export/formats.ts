import { splitId } from "../../graph/ids.ts";
import { type GraphEdge, type GraphNode, isAbstract } from "../../graph/types.ts";
import type { Graph } from "./export.ts";

type Attributes = Record<string, string | number | boolean | undefined>;

const NODE_KEYS = {
  label: "string",
  kind: "string",
  path: "string",
  paths: "string",
  firstLine: "int",
  lastLine: "int",
  features: "string",
  origin: "string",
  stale: "boolean",
};
const EDGE_KEYS = { kind: "string", basis: "string", sites: "string" };

function nodeAttributes({ id, kind, path, paths, lines, features, origin, stale }: GraphNode): Attributes {
  const name = kind === "file" || isAbstract(kind) ? undefined : splitId(id).localId;
  return {
    label:
      name ??
      id
        .replace(/^feature:/, "")
        .split("/")
        .at(-1),
    kind,
    path,
    paths: paths?.join("; "),
    firstLine: lines?.[0],
    lastLine: lines?.[1],
    features: features.join("; "),
    origin,
    stale,
  };
}

function edgeAttributes({ kind, basis, sites }: GraphEdge): Attributes {
  return { kind, basis, sites: sites?.join(" ") };
}

function present(attributes: Attributes): [name: string, value: string][] {
  return Object.entries(attributes).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
}

/** Neither format can hold every control character. Percent escapes keep IDs distinct, and a terminal safe. */
function withoutControls(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu, encodeURIComponent);
}

function dotString(text: string): string {
  return `"${withoutControls(text).replace(/["\\]/g, "\\$&")}"`;
}

function dotList(attributes: Attributes): string {
  // Graphviz reads entities in a label.
  const entry = ([name, value]: [string, string]): string =>
    `${name}=${dotString(name === "label" ? value.replaceAll("&", "&amp;") : value)}`;
  return `[${present(attributes).map(entry).join(", ")}]`;
}

export function* dotLines({ nodes, edges }: Graph): Generator<string> {
  yield "digraph rpgraph {";
  yield "  node [shape=box];";
  for (const node of nodes) yield `  ${dotString(node.id)} ${dotList(nodeAttributes(node))};`;
  for (const edge of edges)
    yield `  ${dotString(edge.from)} -> ${dotString(edge.to)} ${dotList(edgeAttributes(edge))};`;
  yield "}";
}

function xml(text: string): string {
  return withoutControls(text).replace(/[<>&"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** GraphML allows few characters in an ID. Any other is written as `_x002F_`, as is an underscore that could start that. */
function xmlName(id: string): string {
  return id.replace(
    /[^\w.:-]|_(?=x)/g,
    (mark) => `_x${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
  );
}

export function* graphmlLines({ nodes, edges }: Graph): Generator<string> {
  const data = (owner: string, attributes: Attributes): string =>
    present(attributes)
      .map(([name, value]) => `<data key="${owner}_${name}">${xml(value)}</data>`)
      .join("");
  yield '<?xml version="1.0" encoding="UTF-8"?>';
  yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">';
  for (const [owner, keys] of Object.entries({ node: { nodeId: "string", ...NODE_KEYS }, edge: EDGE_KEYS })) {
    for (const [name, type] of Object.entries(keys)) {
      yield `  <key id="${owner}_${name}" for="${owner}" attr.name="${name}" attr.type="${type}"/>`;
    }
  }
  yield '  <graph id="rpgraph" edgedefault="directed">';
  for (const node of nodes)
    yield `    <node id="${xmlName(node.id)}">${data("node", { nodeId: node.id, ...nodeAttributes(node) })}</node>`;
  for (const edge of edges) {
    yield `    <edge source="${xmlName(edge.from)}" target="${xmlName(edge.to)}">${data("edge", edgeAttributes(edge))}</edge>`;
  }
  yield "  </graph>";
  yield "</graphml>";
}
