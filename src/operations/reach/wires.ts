// Edges that the settings declare, each with a quotation from the code as its evidence.
import { posix } from "node:path";
import { append } from "../../graph/collections.ts";
import { readText } from "../../workspace/read.ts";
import type { Wires } from "./channels.ts";
import { type ReachGraph, type Step, WIRED } from "./graph.ts";
import { find, missing, type ReachProblem } from "./select.ts";
import type { ReachSettings } from "./settings.ts";

export interface Wire {
  from: string;
  step: Step;
  subject: string;
}

export const subjectOf = ({ from, to }: { from: string; to: string }): string => `${from} -> ${to}`;

const squeezed = (text: string): string => text.replace(/\s+/g, " ");

/** The wired edges whose ends exist and whose quotation is still in its file. The others become problems. */
export async function wiresOf(
  graph: ReachGraph,
  settings: ReachSettings,
  root: () => string,
  problems: ReachProblem[],
): Promise<Wire[]> {
  const wires: Wire[] = [];
  for (const edge of settings.edge ?? []) {
    const subject = subjectOf(edge);
    const [from, to] = [await find(graph, edge.from), await find(graph, edge.to)];
    const fault = quoteFault(root(), edge.file, edge.quote);
    if (from === undefined || to === undefined) {
      const message = `The wired edge ${subject} names ${from === undefined ? edge.from : edge.to}, which is no node.`;
      problems.push({ ...missing("edge", subject), message });
    } else if (fault) {
      const message = `The wired edge ${subject} is not followed: ${fault}.`;
      problems.push({ setting: "edge", subject, problem: "unquoted", message });
    } else {
      wires.push({ from, subject, step: { to, kind: edge.kind ?? WIRED, basis: WIRED, rationale: edge.rationale } });
    }
  }
  return wires;
}

function quoteFault(root: string, file: string, quote: string): string | undefined {
  const text = readText(root, file);
  if (text === undefined) return `${file} is not a readable file inside the root`;
  // The settings hold every quotation, so citing them would prove nothing.
  if (posix.normalize(file).split("/").includes(".rpgraph") || text.includes("[[reach.edge]]")) {
    return `it cites rpgraph's own settings, and not the code`;
  }
  return squeezed(text).includes(squeezed(quote)) ? undefined : `${file} no longer holds ${JSON.stringify(quote)}`;
}

export function byOrigin(wires: Wire[]): Wires {
  const steps = new Map<string, Step[]>();
  for (const { from, step } of wires) append(steps, from, step);
  return steps;
}
