import { RpgraphError } from "../../graph/errors.ts";
import { type Direction, EDGE_KINDS, type GraphNode, NODE_KINDS } from "../../graph/types.ts";
import { walk } from "../../graph/walk.ts";
import { type Context, checkChoice, checkCount } from "../../indexer/query-context.ts";
import type { Dependency, PossibleUse } from "../shared/neighbors.ts";
import { resolveId } from "../shared/resolve.ts";
import { repositoryView } from "../shared/view.ts";

const DIRECTIONS = ["dependencies", "dependents", "both", "upstream", "downstream"] as const;

export interface ExploreOptions {
  /** By default, both. `upstream` means dependencies, and `downstream` dependents. */
  direction?: (typeof DIRECTIONS)[number];
  /** 2 by default, -1 for no limit. */
  depth?: number;
  /** The node kinds to report. The walk passes through the others. */
  kinds?: string[];
  /** The edge kinds to follow. */
  edges?: string[];
  /** The most nodes to report, nearest first. */
  limit?: number;
}

export interface ExploreResult {
  direction: Direction;
  starts: string[];
  /** The start nodes, then the others, nearest first. */
  nodes: GraphNode[];
  edges: Dependency[];
  /** Uses of a start node's name that could not be resolved. They are no edges. */
  possible: PossibleUse[];
  /** How many nodes were found, before `limit`. */
  total: number;
}

/** A graph that can be explored: the repository's, or one made elsewhere. */
export interface GraphView {
  node(id: string): GraphNode;
  /** Without `kinds`, the edges that are worth following by default. */
  edges(id: string, direction: "dependencies" | "dependents", kinds?: string[]): Dependency[];
  possible(id: string): PossibleUse[];
}

export async function explore(context: Context, ids: string[], options: ExploreOptions = {}): Promise<ExploreResult> {
  for (const kind of options.kinds ?? []) checkChoice("node kind", kind, NODE_KINDS);
  for (const kind of options.edges ?? []) checkChoice("edge kind", kind, EDGE_KINDS);
  const starts: string[] = [];
  for (const id of ids) starts.push(await resolveId(context, id));
  return exploreView(repositoryView(context.store), starts, options);
}

/** Each direction is walked on its own, so that `both` never strays to a callee's other callers. */
export function exploreView(view: GraphView, starts: string[], options: ExploreOptions): ExploreResult {
  if (starts.length === 0) throw new RpgraphError("usage", "Give at least one node to start from.");
  const named = checkChoice("direction", options.direction ?? "both", DIRECTIONS);
  const direction = named === "upstream" ? "dependencies" : named === "downstream" ? "dependents" : named;
  const depth = checkCount("depth", options.depth ?? 2, 0, true);
  const limit = checkCount("limit", options.limit ?? -1, 1, true);
  const edgeKinds = options.edges?.length ? options.edges : undefined;

  const distances = new Map<string, number>();
  const edges = new Map<string, Dependency>();
  for (const way of direction === "both" ? (["dependencies", "dependents"] as const) : [direction]) {
    // By default the walk opens the start nodes, but not each class or file that they merely use.
    const opened = new Set(starts);
    const next = (id: string): { node: string; edge: Dependency }[] =>
      view.edges(id, way, edgeKinds).flatMap((edge) => {
        const node = way === "dependencies" ? edge.to : edge.from;
        if (!edgeKinds && /^(contains|composes)$/.test(edge.kind)) {
          if (!opened.has(id)) return [];
          opened.add(node);
        }
        edges.set(`${edge.from}\0${edge.kind}\0${edge.to}`, edge);
        return [{ node, edge }];
      });
    for (const [id, visit] of walk(starts, next, depth))
      distances.set(id, Math.min(visit.depth, distances.get(id) ?? Infinity));
  }

  const found = [...distances]
    .sort((a, b) => a[1] - b[1])
    .map(([id]) => view.node(id))
    .filter(({ id, kind }) => distances.get(id) === 0 || !options.kinds?.length || options.kinds.includes(kind));
  const nodes = found.slice(0, limit);
  const shown = new Set(nodes.map((node) => node.id));
  const followsUses =
    direction !== "dependencies" && (edgeKinds?.some((kind) => /invokes|references/.test(kind)) ?? true);
  return {
    direction,
    starts: [...new Set(starts)],
    nodes,
    edges: [...edges.values()].filter(({ from, to }) => shown.has(from) && shown.has(to)),
    possible: followsUses ? [...new Set(starts)].flatMap((id) => view.possible(id)) : [],
    total: found.length,
  };
}
