import { hash } from "node:crypto";
import { posix } from "node:path";
import { groupBy } from "../../graph/collections.ts";
import { isAbstract } from "../../graph/types.ts";
import type { ForeignGraph } from "../graph-file/foreign.ts";
import { resolveIn } from "../graph-file/graph-file.ts";
import type { ReachGraph, Step } from "./graph.ts";

/** A graph made elsewhere has only its edges: nothing is implied, and every channel comes from the settings. */
export function foreignReachGraph(foreign: ForeignGraph): ReachGraph {
  const isFeature = ({ id, kind }: { id: string; kind: string }): boolean =>
    isAbstract(kind) && id.startsWith("feature:");
  const nodes = new Map(foreign.nodes.map((node) => [node.id, { ...node, ignored: isFeature(node) }]));
  const out = groupBy(foreign.edges, (edge) => edge.from);
  const into = groupBy(foreign.edges, (edge) => edge.to);
  const edges = (id: string): Step[] => out.get(id) ?? [];
  return {
    nodes,
    edges,
    steps: edges,
    channels: new Map(),
    suspects: new Map(),
    isolated: [...nodes.keys()].filter((id) => !out.has(id) && !into.has(id)),
    notes: [],
    resolve: async (text) => resolveIn(foreign, text),
    areaOf: ({ path, kind }) => (path === undefined ? kind : posix.dirname(path)),
    shapeOf: (id) => {
      const around = [
        ...edges(id).map(({ kind, to }) => `${kind} to ${to}`),
        ...(into.get(id) ?? []).map(({ kind, from }) => `${kind} from ${from}`),
      ];
      return around.length > 0 ? hash("sha256", [nodes.get(id)?.kind, ...around].join("\n")).slice(0, 12) : undefined;
    },
  };
}
