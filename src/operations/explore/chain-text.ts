// The text of `explore --to`: each chain as a list of nodes, with the line that leads from one to the next.
import { isRouteId, splitId } from "../../graph/ids.ts";
import { clip, counted, firstFew, located, number, shortened, tokensOf } from "../shared/format.ts";
import type { ChainStep, NearMiss } from "./chains.ts";
import type { ExploreResult } from "./explore.ts";

const NEAR_MISSES: Record<NearMiss["reason"], string> = {
  reverse: "There is one the other way:",
  possible: "This one comes nearest, but the step marked ? is a use of the name that could not be resolved:",
  built_by:
    "This one comes nearest. The step marked ? is no call: the object may pass work on, by a queue or a callback, " +
    "to what was set up when it was made:",
};

const OTHER_CALLS = 8;
/** So few are given with their files, which saves asking for them. */
const FEW_CALLS = 3;
const MAX_CODE = 100;

function nameIn(id: string): string {
  return id.slice(id.indexOf(":") + 1);
}

function stepLine({ kind, from, to, via, basis, sites, code }: ChainStep): string {
  if (kind === "built_by") return `  ? its ${nameIn(via ?? "")} is made by`;
  const notes = [via && `via ${nameIn(via)}`, basis === "flow" && "inferred"].filter(Boolean);
  const how =
    kind === "possible"
      ? "? may use"
      : `↓ ${isRouteId(to) && kind === "invokes" ? "requests" : kind}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
  // A route's own line says no more than its ID does.
  if (isRouteId(from)) return `  ${how}`;
  return `  ${how}${sites?.length ? ` at line ${sites[0]}` : ""}${code ? `: ${clip(code, MAX_CODE)}` : ""}`;
}

/** What else happens on the way, the helpers last. */
function otherCalls({ from, alsoCalls = [] }: ChainStep, helpers: string[]): string[] {
  const own = alsoCalls.filter((id) => !helpers.includes(id));
  const needsFile = (id: string): boolean => own.length <= FEW_CALLS && splitId(id).path !== splitId(from).path;
  const names = [
    ...own.map((id) => (needsFile(id) ? id : nameIn(id))),
    ...alsoCalls.filter((id) => helpers.includes(id)).map(nameIn),
  ];
  return names.length > 0 ? [`  also calls ${firstFew(names, OTHER_CALLS)}`] : [];
}

function sameStep(a: ChainStep | undefined, b: ChainStep | undefined): boolean {
  return a !== undefined && a.from === b?.from && a.to === b.to;
}

/** What a later chain shares with the first, at either end, is not printed again. */
function chainLines(
  steps: ChainStep[],
  first: ChainStep[],
  label: (id: string) => string,
  helpers: string[] = [],
): string[] {
  let [start, end] = [0, steps.length];
  while (start < end - 1 && sameStep(steps[start], first[start])) start++;
  while (end > start + 1 && sameStep(steps[end - 1], first[end - 1 - steps.length + first.length])) end--;
  const own = steps.slice(start, end);
  return [
    ...(start > 0 ? ["… as in the first, up to"] : []),
    label(own[0]?.from ?? ""),
    ...own.flatMap((step) => {
      const others = otherCalls(step, helpers);
      const namedLast = others.some((line) => line.includes(":")) ? undefined : splitId(step.from).path;
      return [...others, stepLine(step), shortened(label(step.to), namedLast)];
    }),
    ...(end < steps.length ? ["… and on as in the first"] : []),
  ];
}

export function chainText(result: ExploreResult, budget: number): string {
  const { steps = [], totalPaths = 0, nearMiss, targets = [], starts } = result;
  const nodes = new Map(result.nodes.map((node) => [node.id, node]));
  const label = (id: string): string => {
    const node = nodes.get(id);
    return node ? located(node) : id;
  };
  const name = (ids: string[]): string => (ids.length > 1 ? `${ids[0]} and ${ids.length - 1} more` : `${ids[0]}`);
  const [from, to] = result.direction === "dependents" ? [targets, starts] : [starts, targets];
  const none = `No chain of proved calls leads from ${name(from)} to ${name(to)}.`;
  const miss = nearMiss
    ? [`${none} ${NEAR_MISSES[nearMiss.reason]}`, ...chainLines(nearMiss.steps, [], label)].join("\n")
    : `${none} Calls through queues, events or computed names are not seen.`;
  const [first] = steps;
  if (!first) return miss;
  if (result.onlyImports) {
    const title = `The code is linked in other ways, by ${counted(totalPaths, "shortest chain")}. The first:`;
    return [miss, "", title, ...chainLines(first, [], label)].join("\n");
  }
  const blocks: string[] = [];
  let left = budget - 40;
  for (const [index, chain] of steps.entries()) {
    const title = `${totalPaths > 1 ? `Chain ${index + 1}` : "The shortest chain"}, ${counted(chain.length, "step")}:`;
    const block = [title, ...chainLines(chain, index === 0 ? [] : first, label, result.helpers)].join("\n");
    left -= tokensOf(block);
    if (left < 0 && index > 0) break;
    blocks.push(block);
  }
  const note = `${number(blocks.length)} of ${number(totalPaths)} shortest chains shown. Raise the limit or the budget for more.`;
  return [...blocks, ...(blocks.length < totalPaths ? [note] : [])].join("\n\n");
}
