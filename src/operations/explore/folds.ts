// Decides which nodes a tree of dependencies only names, since opening them would bury the calls.
import { groupBy } from "../../graph/collections.ts";
import type { GraphNode } from "../../graph/types.ts";
import type { Dependency } from "../shared/neighbors.ts";
import type { ExploreResult } from "./explore.ts";

/** The words that open a row of names. */
export type Fold = "uses" | "makes" | "helpers" | "links to";

export interface Folding {
  called: Set<string>;
  callsHelper(edge: Dependency): boolean;
  /** The row that the edge's target shares with others, if any. `depth` is the target's. */
  foldOf(edge: Dependency, depth: number): Fold | undefined;
}

/** With more, and other levels to show, the helpers of a start share a row too. */
const OWN_HELPERS = 3;

/** Undefined where there are no calls to bury. */
export function foldingOf(
  { starts, edges, helpers }: ExploreResult,
  nodes: Map<string, GraphNode>,
): Folding | undefined {
  const called = new Set(edges.filter(({ kind }) => kind === "invokes").map(({ to }) => to));
  if (called.size === 0) return undefined;
  const [isStart, isHelper] = [new Set(starts), new Set(helpers)];
  const byUser = groupBy(edges, ({ from }) => from);
  const kindOf = (id: string): string => nodes.get(id)?.kind ?? "";
  const isCallable = (id: string): boolean => /function|method/.test(kindOf(id));
  const leadsToCode = (id: string): boolean => byUser.get(id)?.some(({ to }) => isCallable(to)) ?? false;
  const isCall = ({ from, kind }: Dependency): boolean => kind === "invokes" && kindOf(from) !== "route";
  const callsHelper = (edge: Dependency): boolean => isCall(edge) && isHelper.has(edge.to);
  const own = edges.filter(({ from }) => isStart.has(from));
  const isCrowded =
    own.filter(callsHelper).length > OWN_HELPERS && own.some(({ to }) => !isStart.has(to) && byUser.has(to));

  const foldOf = (edge: Dependency, depth: number): Fold | undefined => {
    const { from, to, kind } = edge;
    if (kindOf(from) === "resource") {
      // A page's links and forms are later requests, and no part of this one.
      if (kindOf(to) === "route") return depth > 1 ? "links to" : undefined;
      return kind === "references" && kindOf(to) !== "resource" ? "uses" : undefined;
    }
    if (callsHelper(edge) && (depth > 1 || isCrowded)) return "helpers";
    if (isCall(edge) && depth > 1 && kindOf(to) === "class" && !leadsToCode(to)) return "makes";
    const isInCode = isCallable(from) || (depth > 1 && /class|variable/.test(kindOf(from)));
    const isData = kindOf(to) === "class" || (kindOf(to) === "variable" && !called.has(to) && !leadsToCode(to));
    return kind === "references" && isInCode && isData ? "uses" : undefined;
  };
  return { called, callsHelper, foldOf };
}
