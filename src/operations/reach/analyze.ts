// Walks every channel from its roots, and sorts the nodes by what reached them.
import { compare } from "../../graph/collections.ts";
import { type Channel, channelsOf, Reachable } from "./channels.ts";
import type { ReachGraph } from "./graph.ts";
import { missing, type ReachProblem, select, unneeded } from "./select.ts";
import type { ReachSettings } from "./settings.ts";
import { byOrigin, subjectOf, type Wire, wiresOf } from "./wires.ts";

export interface ReachedChannel extends Channel {
  proven: Reachable;
  /** With the steps that rest on a name alone. */
  maybe: Reachable;
}

export interface Analysis {
  graph: ReachGraph;
  channels: ReachedChannel[];
  wires: Wire[];
  /** Why each exempt node is. */
  exempt: Map<string, string>;
  unreached: string[];
  uncertain: string[];
  missed: Record<string, string[]>;
  problems: ReachProblem[];
}

/** `root` gives the folder that wired edges cite files in. */
export async function analyze(graph: ReachGraph, settings: ReachSettings, root: () => string): Promise<Analysis> {
  const problems: ReachProblem[] = [];
  const wires = await wiresOf(graph, settings, root, problems);
  const wired = byOrigin(wires);
  const channels = (await channelsOf(graph, settings, problems)).map((channel) => ({
    ...channel,
    proven: new Reachable(graph, wired, channel),
    maybe: new Reachable(graph, wired, channel, graph.suspects),
  }));
  const isReached = (id: string): boolean => channels.some(({ proven }) => proven.has(id));
  const mayBeReached = (id: string): boolean => channels.some(({ maybe }) => maybe.has(id));

  const exempt = new Map<string, string>();
  for (const { id, kind, ignored } of graph.nodes.values()) {
    if (ignored) exempt.set(id, "vendored code and type stubs are not reported");
    else if (settings.exempt_kinds?.includes(kind)) exempt.set(id, `the kind "${kind}" is exempt`);
  }
  const candidates = [...graph.nodes.keys()]
    .filter((id) => channels.length > 0 && !exempt.has(id) && !channels.some(({ roots }) => roots.has(id)))
    .sort(compare);
  const missedBy = ({ maybe }: ReachedChannel): string[] =>
    candidates.filter((id) => !maybe.has(id) && !(graph.nodes.get(id)?.test && mayBeReached(id)));

  // An exemption is needed while it keeps a node out of the unreached set, or out of a guarded one.
  const guarded = channels.filter(({ name }) => settings.guard?.missed?.includes(name));
  const reported = new Set([...candidates.filter((id) => !isReached(id)), ...guarded.flatMap(missedBy)]);
  for (const exemption of settings.exempt ?? []) {
    for (const [subject, ids] of await select(graph, exemption, true)) {
      if (ids.length === 0) problems.push(missing("exempt", subject));
      else if (!exemption.ofClone && !ids.some((id) => reported.has(id)))
        problems.push(unneeded("exempt", subject, "it hides nothing"));
      for (const id of ids) exempt.set(id, exemption.rationale);
    }
  }
  const ofClones = new Set(settings.edge?.filter(({ ofClone }) => ofClone).map(subjectOf));
  problems.push(...idleWires(graph, channels, wires).filter(({ subject }) => !ofClones.has(subject)));

  const shown = (ids: string[]): string[] => ids.filter((id) => !exempt.has(id));
  return {
    graph,
    channels,
    wires,
    exempt,
    unreached: shown(candidates.filter((id) => !mayBeReached(id))),
    uncertain: shown(candidates.filter((id) => mayBeReached(id) && !isReached(id))),
    missed: Object.fromEntries(channels.map((channel) => [channel.name, shown(missedBy(channel))])),
    problems,
  };
}

/** The wired edges without which every channel would reach as much. */
function idleWires(graph: ReachGraph, channels: ReachedChannel[], wires: Wire[]): ReachProblem[] {
  let kept = wires;
  return wires.flatMap((wire) => {
    const using = channels.filter(({ proven }) => proven.has(wire.from));
    if (using.length === 0)
      return [unneeded("edge", wire.subject, `nothing reaches ${wire.from}, so it reaches nothing`)];
    const others = kept.filter((other) => other !== wire);
    const matters = (channel: ReachedChannel): boolean => {
      const without = new Reachable(graph, byOrigin(others), channel);
      return [...graph.nodes.keys()].some((id) => channel.proven.has(id) && !without.has(id));
    };
    if (using.some(matters)) return [];
    // Of two edges that stand in for each other, only one may go.
    kept = others;
    return [unneeded("edge", wire.subject, "the walks get as far without it")];
  });
}
