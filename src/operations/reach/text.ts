import { groupBy } from "../../graph/collections.ts";
import { clip, counted, DEFAULT_BUDGET, fitting, number, tokensOf } from "../shared/format.ts";
import type { GuardResult, PinChange } from "./guard.ts";
import type { ReachFinding, ReachResult } from "./reach.ts";
import type { ReachEdge, ReachWhy } from "./why.ts";

const TITLES = {
  unreached: "Nothing reaches it",
  testOnly: "Only tests reach it",
  uncertain: "Uncertain: reached code may use it by name",
};

export function reachText(result: ReachResult, budget: number = DEFAULT_BUDGET): string {
  const { why, guard, problems, notes } = result;
  const parts = [why && whyLines(why), guard && guardLines(guard, budget)].filter((part) => part !== undefined);
  if (parts.length === 0) parts.push(...reportParts(result, budget));
  if (problems.length > 0) parts.push(["Settings to correct:", ...problems.map(({ message }) => `  ${message}`)]);
  return [...parts, notes]
    .filter((part) => part.length > 0)
    .map((part) => part.join("\n"))
    .join("\n\n");
}

function reportParts(result: ReachResult, budget: number): string[][] {
  const { channels, total, exempt, missed, isolated } = result;
  const head = channels.map(({ name, roots, reached }) => {
    return `${name}: ${counted(roots, "root")}, reaching ${number(reached)} of ${counted(total, "node")}`;
  });
  if (exempt > 0) head.push(`${counted(exempt, "node")} exempt`);
  const unreached = new Set(result.unreached);
  const lists = [
    ...(["unreached", "testOnly", "uncertain"] as const).map((status) => ({
      title: `${TITLES[status]} (${number(result[status].length)})`,
      lines: findingLines(result, status),
    })),
    ...Object.entries(missed)
      .filter(([name]) => name !== "production" && name !== "tests")
      .map(([name, ids]) => plainList(`Missed by ${name}, but not by every channel`, ids, unreached)),
    plainList("Isolated: no edge at all", isolated, new Set()),
  ].filter(({ lines }) => lines.length > 0);
  if (channels.length > 0 && unreached.size === 0) head.push("Nothing is unreached.");
  // The first list matters most. Each takes two thirds of what is left.
  let left = budget;
  const parts = lists.map(({ title, lines }, index) => {
    const shown = cut(lines, index === lists.length - 1 ? left : (left * 2) / 3);
    left -= tokensOf(shown.join("\n"));
    return [`${title}:`, ...shown];
  });
  return [head, ...parts];
}

function plainList(title: string, ids: string[], without: Set<string>): { title: string; lines: string[] } {
  const lines = ids.filter((id) => !without.has(id)).map((id) => `  ${id}`);
  return { title: `${title} (${number(lines.length)})`, lines };
}

function cut(lines: string[], budget: number): string[] {
  const shown = fitting(lines, budget);
  if (shown.length === lines.length) return lines;
  return [...shown, `  ${number(shown.length)} of ${number(lines.length)} lines shown; raise --budget, or use --json`];
}

/** By area. What lies inside another finding is only counted. */
function findingLines({ areas }: ReachResult, status: ReachFinding["status"]): string[] {
  return areas.flatMap(({ name, findings }) => {
    const byId = new Map(findings.filter((each) => each.status === status).map((each) => [each.id, each]));
    const outermost = (finding: ReachFinding): ReachFinding => {
      const parent = byId.get(finding.parent ?? "");
      return parent ? outermost(parent) : finding;
    };
    const groups = [...groupBy(byId.values(), outermost)];
    const lines = groups.map(([{ id, lines }, all]) => {
      const inner = all.filter((each) => each.parent === id).map((each) => each.id.slice(id.length + 1));
      return `    ${id}${lines ? ` [${lines[0]}-${lines[1]}]` : ""}${inner.length > 0 ? `, with ${clip(inner.join(", "), 100)}` : ""}`;
    });
    return lines.length > 0 ? [`  ${name}`, ...lines] : [];
  });
}

function stepText({ kind, to, basis, sites, rationale }: ReachEdge): string {
  const remarks = [
    sites?.[0] !== undefined && `line ${sites[0]}`,
    basis === "wired" && `wired in the settings: ${rationale}`,
    basis === "possible" && "not proved",
  ].filter(Boolean);
  return `${kind === "wired" ? "leads to" : kind} ${to}${remarks.length > 0 ? ` (${remarks.join("; ")})` : ""}`;
}

function whyLines({ id, status, paths, rationale, users }: ReachWhy): string[] {
  const lines = [`${id} is ${status}${rationale ? `: ${rationale}` : "."}`];
  for (const { channel, root, reason, edges } of paths) {
    lines.push(`${channel}: ${root} (root: ${reason})`, ...edges.map((edge) => `  ${stepText(edge)}`));
  }
  if (paths.length > 0) return lines;
  if (users.length === 0) return [...lines, "It is no root, and no edge leads to it."];
  return [
    ...lines,
    "It is no root, and no channel follows an edge that leads to it:",
    ...users.map((edge) => {
      const cause = edge.reached ? "is reached, but not by a walk that takes this edge" : "is not reached itself";
      return `  ${edge.from} ${edge.kind} it${edge.basis === "wired" ? " (wired)" : ""}, and ${cause}`;
    }),
  ];
}

function changeText({ set, id, change, was, now, edge }: PinChange): string {
  const state = set.replace(/^missed\./, "missed by ");
  const link = edge && `${edge.from} ${edge.kind} ${edge.to}`;
  if (change === "renamed") return `  ~ ${id} was renamed from ${was}, and is still ${state}`;
  if (change === "added") return `  + ${id} became ${state}${link ? `; the edge that went: ${link}` : ""}`;
  const fate = now === "deleted" ? "was deleted" : now ? `became ${now}` : `is no longer ${state}`;
  return `  - ${id} ${fate}${now && set !== "unreached" ? ` (was ${state})` : ""}${link ? `: ${link}` : ""}`;
}

/** A failing check names every ID, whatever the budget. */
function guardLines(guard: GuardResult, budget: number): string[] {
  const { ok, moved, sets, changes, unexplained, unpinnedSets, unexamined } = guard;
  const sizes = Object.entries(sets).map(([set, size]) => `${number(size)} ${set.replace(/^missed\./, "missed by ")}`);
  const verdict = moved ? "Moved the pin" : ok ? "The pin holds" : "The check failed. The pin has";
  const lines = [`${verdict}${ok ? ":" : ""} ${sizes.join(", ")}.`];
  lines.push(...(ok ? cut(changes.map(changeText), budget) : changes.map(changeText)));
  for (const { set, id } of unexplained) lines.push(`  ? the pin and its log disagree on ${id || "the set"} (${set})`);
  for (const set of unpinnedSets) lines.push(`  ? the pin and the settings disagree on whether to guard ${set}`);
  if (moved) lines.push("Commit the pin and its log, in .rpgraph/.");
  else if (changes.length + unexplained.length + unpinnedSets.length > 0) {
    const grows = changes.some(({ change }) => change === "added");
    lines.push(`If this is intended, run rpgraph reach --pin --reason TEXT${grows ? " --allow-growth" : ""}.`);
  }
  if (unexamined.length === 0) return lines;
  const listed = unexamined.map((id) => `  ${id}`);
  return [
    ...lines,
    "",
    `Unexamined: pinned with no disposition (${number(listed.length)}):`,
    ...cut(listed, budget / 2),
  ];
}
