import { compare } from "../../graph/collections.ts";
import { ID_STYLES, type IdStyle, semanticIdsOf, speller } from "../../graph/semantic-ids.ts";
import type { GraphEdge, GraphNode } from "../../graph/types.ts";
import { type Context, checkChoice } from "../../indexer/query-context.ts";
import { toGraphNode } from "../../store/hierarchy.ts";
import { publicNode, routeNode, type StoredNode } from "../../store/nodes.ts";
import type { Store } from "../../store/store.ts";
import { authorityOf } from "../id/id.ts";

export interface ExportOptions {
  ids?: IdStyle;
  /** For `uri` IDs. By default, the settings' or the remote's. */
  authority?: string;
}

/** Nodes are sorted by ID, and edges by their ends and then their kind. */
export interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
}

export async function exportGraph({ root, store }: Context, options: ExportOptions = {}): Promise<Graph> {
  const style = checkChoice("ID style", options.ids ?? "native", ID_STYLES);
  const graph = graphOf(store, [
    ...store.nodes.all(),
    ...store.nodes.resources(),
    ...store.routes.all().map(routeNode),
  ]);
  if (style === "native") return graph;
  return respell(graph, speller(semanticIdsOf(graph.nodes), style, await authorityOf(root, options.authority)));
}

/** The graph of the source alone, as a pack holds it. */
export function wholeGraph(store: Store): Graph {
  return graphOf(store, store.nodes.all());
}

function graphOf(store: Store, nodes: StoredNode[]): Graph {
  const stored = new Map(nodes.map((node) => [node.n, node]));
  const nodeAt = (n: number): StoredNode => stored.get(n) ?? store.nodes.at(n);
  const edges = store.hierarchy.edges();
  const crossings = new Map<string, GraphEdge>();
  for (const { n, id, kind, parent, file } of stored.values()) {
    if (parent !== undefined) edges.push({ from: nodeAt(parent).id, to: id, kind: "contains" });
    const leaving = kind === "route" ? store.links.from(n) : parent === undefined ? store.links.fromFile(n) : [];
    for (const { source, target, kind, basis, sites } of leaving) {
      if (!stored.has(target)) continue;
      const edge: GraphEdge = { from: nodeAt(source).id, to: nodeAt(target).id, kind, basis };
      edges.push(sites.length > 0 ? { ...edge, sites } : edge);
      const other = nodeAt(target).file;
      if (other !== file && nodeAt(file).kind === "file" && nodeAt(other).kind === "file")
        crossings.set(`${file} ${other}`, { from: nodeAt(file).id, to: nodeAt(other).id, kind: "depends_on" });
    }
  }
  return sorted({
    nodes: [...store.hierarchy.nodes().map(toGraphNode), ...[...stored.values()].map(publicNode)],
    edges: [...edges, ...crossings.values()],
  });
}

export function respell({ nodes, edges }: Graph, spell: (id: string) => string): Graph {
  return sorted({
    nodes: nodes.map((node) => ({ ...node, id: spell(node.id) })),
    edges: edges.map((edge) => ({ ...edge, from: spell(edge.from), to: spell(edge.to) })),
  });
}

function sorted(graph: Graph): Graph {
  graph.nodes.sort((a, b) => compare(a.id, b.id));
  graph.edges.sort((a, b) => compare(a.from, b.from) || compare(a.to, b.to) || compare(a.kind, b.kind));
  return graph;
}

/** The graph in rpgraph's export format, one JSON text for each line. */
export function* jsonLines({ nodes, edges }: Graph): Generator<string> {
  yield JSON.stringify({ type: "header", format: "rpgraph", version: 1 });
  for (const node of nodes) yield JSON.stringify({ type: "node", ...node });
  for (const edge of edges) yield JSON.stringify({ type: "edge", ...edge });
}
