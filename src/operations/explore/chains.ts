// Finds the shortest chains of edges from some nodes to others, and what comes nearest when there is none.
import { append } from "../../graph/collections.ts";
import type { GraphEdge } from "../../graph/types.ts";
import { walk } from "../../graph/walk.ts";
import type { GraphView } from "../shared/view.ts";

/** One step of a chain. Only a near miss has the steps that are no edges. */
export interface ChainStep extends Omit<GraphEdge, "kind"> {
  /** `possible` is an unresolved use of the name. `built_by` leads from a method to code that makes its object. */
  kind: GraphEdge["kind"] | "possible" | "built_by";
  /** The base method or the class that `from` names, where that is not `to` itself. */
  via?: string;
  /** The text of the step's first line. */
  code?: string;
  /** In the first chain: the other functions that `from` calls, in the order of its lines. */
  alsoCalls?: string[];
}

export interface Chains {
  chains: ChainStep[][];
  /** How many chains are as short as these. */
  total: number;
  onlyImports?: true;
}

export interface NearMiss {
  /** The chain runs the other way, or has a step that is `possible` or `built_by`. */
  reason: "reverse" | "possible" | "built_by";
  steps: ChainStep[];
}

export interface ChainLimits {
  depth: number;
  count: number;
  /** The edge kinds to follow. By default, calls and uses first, and imports only if those lead nowhere. */
  edges?: string[];
  admits(id: string): boolean;
}

type StepsInto = (id: string) => ChainStep[];

const NOT_RUN = new Set(["imports", "depends_on", "overrides", "composes", "contains"]);
const HOLDS_MEMBERS = new Set(["file", "class"]);

/** A node with all that it holds, and for each the steps down to it. */
export function withMembers(view: GraphView, ids: string[]): Map<string, ChainStep[]> {
  const visits = walk(ids, (id) =>
    view.edges(id, "dependencies", ["composes", "contains"]).map((edge) => ({ node: edge.to, edge })),
  );
  const ways = new Map<string, ChainStep[]>();
  for (const [id, { edge }] of visits) ways.set(id, edge ? [...(ways.get(edge.from) ?? []), edge] : []);
  return ways;
}

/** Searches back from the targets, since it is a method's users that include the callers of what it overrides. */
function shortest(sources: Set<string>, targets: Set<string>, into: StepsInto, limits: ChainLimits): Chains {
  const onward = new Map<string, ChainStep[]>();
  const counts = new Map([...targets].map((id) => [id, 1]));
  let level = [...targets];
  for (let depth = 0; depth < limits.depth && level.length > 0; depth++) {
    const next = new Map<string, number>();
    for (const id of level) {
      const joined = new Set<string>();
      for (const step of into(id).toSorted(strongestFirst)) {
        if (counts.has(step.from) || joined.has(step.from)) continue;
        if (!sources.has(step.from) && !limits.admits(step.from)) continue;
        joined.add(step.from);
        append(onward, step.from, step);
        next.set(step.from, (next.get(step.from) ?? 0) + (counts.get(id) ?? 0));
      }
    }
    for (const [id, count] of next) counts.set(id, count);
    const met = [...sources].filter((id) => next.has(id));
    if (met.length > 0) {
      const total = met.reduce((sum, id) => sum + (counts.get(id) ?? 0), 0);
      return { chains: spellOut(met, onward, limits.count), total };
    }
    level = [...next.keys()];
  }
  return { chains: [], total: 0 };
}

function strongestFirst(a: ChainStep, b: ChainStep): number {
  return Number(a.kind !== "invokes") - Number(b.kind !== "invokes");
}

/** All the chains have one length, so they grow side by side, and only `count` are ever held. */
function spellOut(starts: string[], onward: Map<string, ChainStep[]>, count: number): ChainStep[][] {
  const extend = (chain: ChainStep[], id: string): ChainStep[][] =>
    (onward.get(id) ?? []).toSorted(strongestFirst).map((step) => [...chain, step]);
  let chains: ChainStep[][] = [];
  for (let longer = starts.flatMap((id) => extend([], id)); longer.length > 0; ) {
    chains = longer.slice(0, count);
    longer = chains.flatMap((chain) => extend(chain, chain.at(-1)?.to ?? ""));
  }
  return chains;
}

/** The steps by which one node can come to run another. A function is taken to run the functions written inside it. */
function runSteps(view: GraphView): StepsInto {
  return (id) => [
    ...view.edges(id, "dependents").filter(({ kind }) => !NOT_RUN.has(kind)),
    ...view.edges(id, "dependents", ["contains"]).filter(({ from }) => !HOLDS_MEMBERS.has(view.node(from).kind)),
  ];
}

/** An object often passes work on through a queue or a callback that it was given when it was made. */
function builtBySteps(view: GraphView, maker: string): ChainStep[] {
  return view
    .edges(maker, "dependencies", ["invokes"])
    .filter(({ to }) => view.node(to).kind === "class")
    .flatMap(({ to }) => view.methods(to).map((from): ChainStep => ({ from, to: maker, kind: "built_by", via: to })));
}

export function findChains(view: GraphView, from: Set<string>, to: Set<string>, limits: ChainLimits): Chains {
  const { edges } = limits;
  if (edges) return shortest(from, to, (id) => view.edges(id, "dependents", edges), limits);
  const runs = shortest(from, to, runSteps(view), limits);
  if (runs.total > 0) return runs;
  const others = shortest(from, to, (id) => view.edges(id, "dependents"), limits);
  return others.total > 0 ? { ...others, onlyImports: true } : others;
}

export function findReverse(
  view: GraphView,
  from: Set<string>,
  to: Set<string>,
  limits: ChainLimits,
): NearMiss | undefined {
  const [steps] = findChains(view, to, from, { ...limits, count: 1 }).chains;
  return steps && { reason: "reverse", steps };
}

export function findGuess(
  view: GraphView,
  from: Set<string>,
  to: Set<string>,
  limits: ChainLimits,
): NearMiss | undefined {
  const one = { ...limits, count: 1 };
  if (limits.edges) return undefined;
  const runs = runSteps(view);
  const guesses: Record<"built_by" | "possible", StepsInto> = {
    built_by: (id) => builtBySteps(view, id),
    possible: (id) => view.possible(id).map((use) => ({ ...use, kind: "possible" })),
  };
  // A guess must land where proved edges lead on to the target. Otherwise nearly anything leads to anything.
  const leadsOn = walk(to, (id) => runs(id).map((edge) => ({ node: edge.from, edge })));
  const misses = (["built_by", "possible"] as const).flatMap((reason) => {
    // It starts where they do not, so that a chain has one guess and no more.
    const guessed: StepsInto = (id) => guesses[reason](id).filter((step) => !leadsOn.has(step.from));
    const into: StepsInto = (id) => (leadsOn.has(id) ? [...runs(id), ...guessed(id)] : runs(id));
    return shortest(from, to, into, one).chains.map((steps) => ({ reason, steps }));
  });
  return misses.sort((a, b) => a.steps.length - b.steps.length)[0];
}
