import { DEFAULT_BUDGET, fitting, located, percent, tokensOf } from "../shared/format.ts";
import type { Located, LocateResult } from "./locate.ts";

/** The functions get the larger part of the budget, and whatever the files leave. */
const FILE_SHARE = 0.4;

function section(title: string, nodes: Located[], budget: number): string {
  if (nodes.length === 0) return "";
  const lines = nodes.map((node) => {
    const score = node.score === undefined ? "" : `${percent(node.score).padStart(4)} `;
    return `${score}${located(node)}  ${node.reason}`;
  });
  const shown = fitting(lines, budget - 20);
  const rest = shown.length < lines.length ? ` (${shown.length} of ${lines.length} shown; raise the budget)` : "";
  return [`${title}${rest}`, ...shown].join("\n");
}

export function locateText({ files, functions }: LocateResult, budget: number = DEFAULT_BUDGET): string {
  const first = section("Files", files, budget * FILE_SHARE);
  const sections = [first, section("Functions", functions, budget - tokensOf(first))].filter(Boolean);
  return (
    sections.join("\n\n") || "Nothing in the code matches this text. Add names, an error message or a stack trace."
  );
}
