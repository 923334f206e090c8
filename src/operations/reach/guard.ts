// The guard for CI: compares the sets that `reach` finds with the pinned ones, and moves the pin.
import { compare } from "../../graph/collections.ts";
import { RpgraphError } from "../../graph/errors.ts";
import { splitId } from "../../graph/ids.ts";
import { type LoggedChange, type Pin, type PinFiles, replay } from "../../store/pins.ts";
import type { Analysis } from "./analyze.ts";
import { renames } from "./renames.ts";
import { missing, select, unneeded } from "./select.ts";
import type { ReachSettings } from "./settings.ts";
import { edgesAlong, edgesInto, type ReachEdge, statusOf } from "./why.ts";

/** How a guarded set differs from its pin. `set` is `unreached`, `isolated` or `missed.CHANNEL`. */
export interface PinChange extends LoggedChange {
  /** What became of a removed member. */
  now?: "reached" | "uncertain" | "exempt" | "deleted";
}

export interface GuardResult {
  /** The pin is what the code gives, the log explains it, and every wired edge has its quotation. */
  ok: boolean;
  /** This run wrote a move to the log. */
  moved: boolean;
  /** The number of members of each guarded set. */
  sets: Record<string, number>;
  changes: PinChange[];
  /** Sets that only the settings name, or only the pin. */
  unpinnedSets: string[];
  /** Where the pin differs from what its log adds up to. */
  unexplained: { set: string; id: string }[];
  dispositions: { status: string; note?: string; ids: string[] }[];
  /** Pinned members without a disposition. */
  unexamined: string[];
}

export interface Guard {
  analysis: Analysis;
  settings: ReachSettings;
  files: PinFiles;
  /** For a repository's pin: the kinds of file to record, and the analysis without those that the pin does not cover yet. */
  reads?: readonly string[];
  narrowed?: Analysis;
  /** The source files outside a sparse checkout. Nothing is known of their members. */
  hidden: Set<string>;
  /** The edges that led into some nodes when the pin was last committed. */
  formerEdges(ids: string[]): Promise<ReachEdge[]>;
}

const MAX_NAMED = 50;

function guardedSets({ analysis, settings }: Guard): Map<string, string[]> {
  if (analysis.channels.length === 0 && !settings.guard?.isolated) {
    throw new RpgraphError("usage", "There is no channel to guard. Give --config a file with a [[reach.channel]].");
  }
  const sets = new Map([["unreached", analysis.unreached]]);
  for (const name of settings.guard?.missed ?? []) {
    const missed = Object.hasOwn(analysis.missed, name) ? analysis.missed[name] : undefined;
    const known = Object.keys(analysis.missed).join(", ");
    if (!missed)
      throw new RpgraphError("bad_settings", `"reach.guard.missed" names "${name}". The channels are ${known}.`);
    sets.set(`missed.${name}`, missed);
  }
  if (settings.guard?.isolated) sets.set("isolated", analysis.graph.isolated);
  return sets;
}

export async function checkPin(guard: Guard): Promise<GuardResult> {
  const sets = guardedSets(guard);
  const pin = guard.files.pin();
  if (!pin) {
    const advice = "Run rpgraph reach --pin --reason TEXT, and commit what it writes.";
    throw new RpgraphError("no_pin", `There is no .rpgraph/${guard.files.pinName} to check against. ${advice}`);
  }
  const logged = replay(guard.files.log());
  const unexplained = [...new Set([...pin.keys(), ...logged.keys()])].flatMap((set) => {
    const [pinned, explained] = [pin.get(set), logged.get(set)];
    const ids = [...new Set([...(pinned?.keys() ?? []), ...(explained ?? [])])];
    const odd = ids.filter((id) => !pinned?.has(id) || !explained?.has(id)).sort(compare);
    // An empty set that the log never mentions has no member to name.
    return (odd.length === 0 && !(pinned && explained) ? [""] : odd).map((id) => ({ set, id }));
  });
  const unpinnedSets = [...sets.keys(), ...pin.keys()].filter((set) => !sets.has(set) || !pin.has(set));
  const changes = await changesFrom(guard, pin, new Map([...sets].filter(([set]) => pin.has(set))));
  const unquoted = guard.analysis.problems.some(({ problem }) => problem === "unquoted");
  const ok = changes.length + unexplained.length + unpinnedSets.length === 0 && !unquoted;
  return { ok, moved: false, changes, unpinnedSets, unexplained, ...(await examine(guard, pin)) };
}

export async function movePin(guard: Guard, reason: string, allowGrowth: boolean): Promise<GuardResult> {
  const { analysis, files } = guard;
  const sets = guardedSets(guard);
  const [written, log] = [files.pin(), files.log()];
  // The log is the authority, so that editing or deleting the pin lets nothing in. Without a log, the pin is.
  const logged = [...replay(log)].map(([set, ids]) => {
    return [set, new Map([...ids].map((id) => [id, written?.get(set)?.get(id)]))] as const;
  });
  const before: Pin = new Map(logged);
  const limit = log.length > 0 ? before : (written ?? before);
  const changes = await changesFrom(guard, before, sets);
  // What only the newly read files bring to light was there before.
  const covered = new Set([...guardedSets({ ...guard, analysis: guard.narrowed ?? analysis }).values()].flat());
  const growth = changes.filter(
    ({ set, id, change }) => change === "added" && limit.get(set)?.has(id) === false && covered.has(id),
  );
  if (growth.length > 0 && !allowGrowth) {
    const named = growth.slice(0, MAX_NAMED).map(({ set, id }) => `\n  ${id} (${set})`);
    const more = growth.length > MAX_NAMED ? `\n  and ${growth.length - MAX_NAMED} more, which --check lists` : "";
    const advice = "Use or delete them, or give --allow-growth.";
    throw new RpgraphError(
      "pin_growth",
      `The pin may only shrink, and these are new:${named.join("")}${more}\n${advice}`,
    );
  }
  const names = [...sets.keys()].sort(compare);
  const hasNewSets = String(names) !== String([...before.keys()].sort(compare));
  const moved = changes.length > 0 || hasNewSets || guard.narrowed !== undefined;
  const pin: Pin = new Map(
    [...sets].map(([set, ids]) => [set, new Map(ids.map((id) => [id, analysis.graph.shapeOf(id)]))]),
  );
  const date = new Date().toISOString().slice(0, 10);
  const row = { move: (log.at(-1)?.move ?? 0) + 1, date, reason, sets: names, changes, reads: guard.reads };
  files.save(pin, moved ? row : undefined);
  return { ok: true, moved, changes, unpinnedSets: [], unexplained: [], ...(await examine(guard, pin)) };
}

async function changesFrom(guard: Guard, pin: Pin, sets: Map<string, string[]>): Promise<PinChange[]> {
  const { analysis } = guard;
  const changes = [...sets].flatMap(([set, ids]): PinChange[] => {
    const pinned = new Map([...(pin.get(set) ?? [])].filter(([id]) => !guard.hidden.has(splitId(id).path)));
    const current = new Set(ids);
    const added = ids.filter((id) => !pinned.has(id));
    const was = renames(analysis.graph, added, new Map([...pinned].filter(([id]) => !analysis.graph.nodes.has(id))));
    const renamed = new Set(was.values());
    const removed = [...pinned.keys()].filter((id) => !current.has(id) && !renamed.has(id)).sort(compare);
    return [
      ...added.map((id): PinChange => {
        return was.has(id) ? { set, id, change: "renamed", was: was.get(id) } : { set, id, change: "added" };
      }),
      ...removed.map((id): PinChange => ({ set, id, change: "removed", ...fateOf(analysis, set, id, pinned) })),
    ];
  });
  const added = changes.filter(({ set, change }) => change === "added" && pin.has(set));
  if (added.length > 0) await blame(guard, added);
  return changes;
}

const brief = ({ from, to, kind }: ReachEdge): LoggedChange["edge"] => ({ from, to, kind });

/** Why a member left its set. The edge responsible is the one by which a walk now enters the pinned nodes. */
function fateOf(analysis: Analysis, set: string, id: string, pinned: Map<string, unknown>): Partial<PinChange> {
  if (!analysis.graph.nodes.has(id)) return { now: "deleted" };
  const channels = analysis.channels.filter(({ name }) => !set.startsWith("missed.") || set === `missed.${name}`);
  const walked = [...channels.map(({ proven }) => proven), ...channels.map(({ maybe }) => maybe)].find((each) =>
    each.has(id),
  );
  const edge = walked && edgesAlong(walked, id).find(({ to }) => pinned.has(to));
  const status = statusOf({ ...analysis, channels }, id);
  return { ...(set !== "isolated" && status !== "unreached" && { now: status }), ...(edge && { edge: brief(edge) }) };
}

/** Gives each new member the lost edge that led to it, or to the other new member that uses it. */
async function blame({ analysis, formerEdges }: Guard, added: PinChange[]): Promise<void> {
  const ids = new Set(added.map(({ id }) => id));
  const key = ({ from, to, kind }: ReachEdge): string => `${from} ${kind} ${to}`;
  const present = edgesInto(analysis, ids);
  const kept = new Set(present.map(key));
  const lost = new Map<string, ReachEdge>();
  for (const edge of await formerEdges([...ids]))
    if (!kept.has(key(edge)) && !lost.has(edge.to)) lost.set(edge.to, edge);
  for (const [id, edge] of lost) {
    for (const { to } of analysis.graph.steps(id, new Map())) if (ids.has(to) && !lost.has(to)) lost.set(to, edge);
  }
  for (const change of added) {
    const edge = lost.get(change.id);
    if (edge) change.edge = brief(edge);
  }
}

async function examine(
  { analysis, settings }: Guard,
  pin: Pin,
): Promise<Pick<GuardResult, "sets" | "dispositions" | "unexamined">> {
  const members = new Set([...pin.values()].flatMap((set) => [...set.keys()]));
  const dispositions: GuardResult["dispositions"] = [];
  for (const { status, note, ...selection } of settings.disposition ?? []) {
    const ids = new Set<string>();
    for (const [subject, found] of await select(analysis.graph, selection, true)) {
      const pinned = found.filter((id) => members.has(id));
      if (found.length === 0) analysis.problems.push(missing("disposition", subject));
      else if (pinned.length === 0) analysis.problems.push(unneeded("disposition", subject, "it is not pinned"));
      for (const id of pinned) ids.add(id);
    }
    dispositions.push({ status, ...(note && { note }), ids: [...ids].sort(compare) });
  }
  const examined = new Set(dispositions.flatMap(({ ids }) => ids));
  return {
    sets: Object.fromEntries([...pin].map(([set, ids]) => [set, ids.size])),
    dispositions,
    unexamined: [...members].filter((id) => !examined.has(id)).sort(compare),
  };
}
