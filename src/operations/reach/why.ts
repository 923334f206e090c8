// Explains why a node is reached or not, by the chain of edges that leads to it.
import { compare } from "../../graph/collections.ts";
import type { Analysis, ReachedChannel } from "./analyze.ts";
import type { Reachable } from "./channels.ts";
import type { Step } from "./graph.ts";

export interface ReachEdge {
  from: string;
  to: string;
  /** An edge's kind, or the rule that implies the step. */
  kind: string;
  /** As on any edge, or `implied` by how the language runs code, or `possible` by a name alone. */
  basis?: string;
  sites?: number[];
  /** For a wired edge. */
  rationale?: string;
}

export interface ReachPath {
  channel: string;
  root: string;
  /** What makes it a root. */
  reason: string;
  edges: ReachEdge[];
}

export interface ReachWhy {
  id: string;
  status: "reached" | "uncertain" | "exempt" | "unreached";
  /** One for each channel that reaches the node or, if it is uncertain, that may. */
  paths: ReachPath[];
  /** Why it is exempt. */
  rationale?: string;
  /** If no channel reaches it: the edges into it, and whether a channel reaches where each comes from. */
  users: (ReachEdge & { reached: boolean })[];
}

export function edgeOf(from: string, { to, kind, basis, sites, rationale }: Step): ReachEdge {
  return { from, to, kind, ...(basis && { basis }), ...(sites?.length && { sites }), ...(rationale && { rationale }) };
}

export function edgesAlong(walked: Reachable, id: string): ReachEdge[] {
  return walked
    .pathTo(id)
    .flatMap(({ edge }, index, path) => (edge ? [edgeOf(path[index - 1]?.node ?? "", edge)] : []));
}

/** The edges into each of some nodes, apart from those that only say what holds what. */
export function edgesInto({ graph, wires }: Analysis, ids: ReadonlySet<string>): ReachEdge[] {
  const edges = wires.flatMap(({ from, step }) => (ids.has(step.to) ? [edgeOf(from, step)] : []));
  for (const from of graph.nodes.keys()) {
    for (const step of graph.edges(from)) {
      const counts = ids.has(step.to) && step.to !== from && !/^(contains|composes|depends_on)$/.test(step.kind);
      if (counts) edges.push(edgeOf(from, step));
    }
  }
  return edges.sort((a, b) => compare(a.to, b.to) || compare(a.from, b.from) || compare(a.kind, b.kind));
}

export function statusOf({ channels, exempt }: Analysis, id: string): ReachWhy["status"] {
  if (channels.some(({ proven }) => proven.has(id))) return "reached";
  if (exempt.has(id)) return "exempt";
  return channels.some(({ maybe }) => maybe.has(id)) ? "uncertain" : "unreached";
}

export function why(analysis: Analysis, id: string): ReachWhy {
  const { graph, channels, exempt } = analysis;
  const status = statusOf(analysis, id);
  const pathIn = ({ name, roots, proven, maybe }: ReachedChannel): ReachPath[] => {
    const walked = status === "reached" ? proven : maybe;
    if (!walked.has(id)) return [];
    const edges = edgesAlong(walked, id);
    const root = edges[0]?.from ?? id;
    return [{ channel: name, root, reason: roots.get(root) ?? graph.suspects.get(root) ?? "", edges }];
  };
  const users = status === "reached" ? [] : edgesInto(analysis, new Set([id]));
  return {
    id,
    status,
    paths: channels.flatMap(pathIn),
    ...(status === "exempt" && { rationale: exempt.get(id) }),
    users: users.map((edge) => ({ ...edge, reached: statusOf(analysis, edge.from) === "reached" })),
  };
}
