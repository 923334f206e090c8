import { groupBy } from "../../graph/collections.ts";
import { RpgraphError } from "../../graph/errors.ts";
import { nearest } from "../../graph/nearest.ts";
import { ID_STYLES } from "../../graph/semantic-ids.ts";
import type { GraphNode } from "../../graph/types.ts";
import { checkChoice } from "../../indexer/query-context.ts";
import { roleOf } from "../../languages/roles.ts";
import { type ExploreOptions, type ExploreResult, exploreView } from "../explore/explore.ts";
import { type ExportOptions, type Graph, respell } from "../export/export.ts";
import type { ReachOptions, ReachResult } from "../reach/reach.ts";
import type { GraphView } from "../shared/view.ts";
import { type ForeignGraph, loadForeignGraph } from "./foreign.ts";

/** A graph made elsewhere. Its kinds of node and edge are whatever its maker called them. */
export interface GraphFile {
  /** What was left out, such as edges whose ends match no node. */
  warnings: string[];
  explore(ids: string[], options?: ExploreOptions): ExploreResult;
  export(options?: Pick<ExportOptions, "ids">): Graph;
  reach(options?: ReachOptions): Promise<ReachResult>;
}

export async function openGraph(fileOrFolder: string, options: { authority?: string } = {}): Promise<GraphFile> {
  const foreign = await loadForeignGraph(fileOrFolder, options);
  const graph = foreign as Graph;
  return {
    warnings: foreign.warnings,
    explore: (ids, how = {}) => {
      const kinds = (all: { kind: string }[]): string[] => [...new Set(all.map((each) => each.kind))].sort();
      for (const kind of how.kinds ?? []) checkChoice("node kind of this graph", kind, kinds(graph.nodes));
      for (const kind of how.edges ?? []) checkChoice("edge kind of this graph", kind, kinds(graph.edges));
      return exploreView(
        viewOf(graph),
        ids.map((id) => resolveIn(foreign, id)),
        how,
        how.to === undefined ? undefined : [resolveIn(foreign, how.to)],
      );
    },
    export: ({ ids = "native" } = {}) =>
      respell(graph, foreign.speller(checkChoice("ID style", ids, ID_STYLES), options.authority ?? "localhost/graph")),
    reach: async (how = {}) => (await import("../reach/reach.ts")).reachInGraph(foreign, how),
  };
}

export function resolveIn(graph: ForeignGraph, text: string): string {
  const id = graph.resolve(text);
  if (id !== undefined) return id;
  const ids = graph.nodes.map((node) => node.id);
  const named = ids.filter((each) => each.endsWith(text) && /[:.>#/]/.test(each.at(-text.length - 1) ?? ""));
  if (named.length === 1 && named[0]) return named[0];
  if (named.length > 1) {
    throw new RpgraphError(
      "ambiguous_id",
      `"${text}" names ${named.length} nodes. Give one of:\n  ${named.slice(0, 10).join("\n  ")}`,
    );
  }
  const close = nearest(text, ids);
  throw new RpgraphError(
    "unknown_id",
    `The graph has no node "${text}". ${close ? `Did you mean ${close}?` : "Export it to see its IDs."}`,
  );
}

function viewOf({ nodes, edges }: Graph): GraphView {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const byEnd = { dependencies: groupBy(edges, (edge) => edge.from), dependents: groupBy(edges, (edge) => edge.to) };
  return {
    node: (id) => byId.get(id) as GraphNode,
    edges: (id, direction, kinds) =>
      (byEnd[direction].get(id) ?? []).filter((edge) => kinds?.includes(edge.kind) ?? true),
    possible: () => [],
    isTest: (id) => roleOf(byId.get(id)?.path ?? "") === "test",
    methods: () => [],
  };
}
