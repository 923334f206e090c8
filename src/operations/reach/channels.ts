// A channel is a set of roots and the kinds of edge that may be followed from them, such as production or tests.
import { RpgraphError } from "../../graph/errors.ts";
import { pathTo, type Visit, walk } from "../../graph/walk.ts";
import { POSSIBLE, type ReachGraph, type RootSet, type Step, type Untaken, WIRED } from "./graph.ts";
import { missing, type ReachProblem, select } from "./select.ts";
import type { Leg, ReachSettings } from "./settings.ts";

export interface Channel {
  name: string;
  roots: RootSet;
  enter?: Leg;
  legs?: Leg[];
}

/** Wired edges by the node that they leave. */
export type Wires = ReadonlyMap<string, Step[]>;

type Visits = Map<string, Visit<string, Step>>;

/** Where a channel got to. */
export class Reachable {
  private readonly entered: Visits;
  private readonly legs: Visits[];

  /** With `suspects`, the walk also starts from those, and follows possible steps. */
  constructor(graph: ReachGraph, wires: Wires, { roots, enter, legs }: Channel, suspects?: RootSet) {
    const follow = (starts: string[], { edges, depth }: Leg): Visits => {
      const done = new Set<string>();
      const untaken: Untaken = new Map();
      const seen = new Set(starts);
      const counts = ({ kind, basis, needs }: Step): boolean =>
        edges
          ? edges.includes(kind) || kind === WIRED
          : (basis !== POSSIBLE || suspects !== undefined) && (needs === undefined || done.has(needs));
      const next = (id: string): { node: string; edge: Step }[] => {
        done.add(id);
        const found: { node: string; edge: Step }[] = [];
        const steps = edges ? graph.edges(id) : graph.steps(id, untaken, !suspects);
        for (const edge of wires.has(id) ? steps.concat(wires.get(id) ?? []) : steps) {
          // Most steps lead to what is reached already, and those are dropped before anything is made for them.
          if (seen.has(edge.to) || !counts(edge)) continue;
          seen.add(edge.to);
          found.push({ node: edge.to, edge });
        }
        return found;
      };
      return walk(starts, next, depth);
    };
    const staged = enter !== undefined || legs !== undefined;
    this.entered = follow([...roots.keys(), ...(staged ? [] : (suspects?.keys() ?? []))], enter ?? { depth: 0 });
    const ends = [...this.entered].flatMap(([id, { depth }]) => (depth > 0 || !enter ? [id] : []));
    this.legs = (legs ?? (enter ? [] : [{}])).map((leg) => follow(ends, leg));
  }

  has(id: string): boolean {
    return this.entered.has(id) || this.legs.some((leg) => leg.has(id));
  }

  /** From a root to the node. Empty if the channel does not reach it. */
  pathTo(id: string): { node: string; edge?: Step }[] {
    if (this.entered.has(id)) return pathTo(this.entered, id);
    const leg = this.legs.find((each) => each.has(id));
    const [first, ...rest] = leg ? pathTo(leg, id) : [];
    return first ? [...pathTo(this.entered, first.node), ...rest] : [];
  }
}

/** The graph's own channels and those of the settings. One with the name of an own channel adds roots to it. */
export async function channelsOf(
  graph: ReachGraph,
  settings: ReachSettings,
  problems: ReachProblem[],
): Promise<Channel[]> {
  const channels = new Map([...graph.channels].map(([name, roots]): [string, Channel] => [name, { name, roots }]));
  for (const { name, roots: given, default_roots, enter, legs } of settings.channel ?? []) {
    if (!given && !channels.has(name)) {
      throw new RpgraphError("bad_settings", `The channel "${name}" has no roots. Give it kinds, ids or globs.`);
    }
    const roots: RootSet = new Map(default_roots === false ? [] : channels.get(name)?.roots);
    const selected = await select(graph, given ?? {}, false);
    for (const kind of given?.kinds ?? []) {
      selected.set(
        `kind "${kind}"`,
        [...graph.nodes.values()].flatMap((node) => (node.kind === kind ? [node.id] : [])),
      );
    }
    for (const [subject, ids] of selected) {
      if (ids.length === 0) problems.push(missing("root", subject));
      for (const id of ids) roots.set(id, `${subject} in the settings`);
    }
    channels.set(name, { name, roots, enter, legs });
  }
  return [...channels.values()];
}
