import { groupBy } from "../../graph/collections.ts";
import { counted, DEFAULT_BUDGET, fitting, number, tokensOf } from "../shared/format.ts";
import type { Change } from "./changes.ts";
import type { AffectedNode, ImpactResult } from "./impact.ts";

const ORDER = ["removed", "drifted", "modified", "moved", "added", "cosmetic"];

interface Style {
  heading(text: string): string;
  group(text: string): string;
  item(text: string): string;
  code(text: string): string;
}

const PLAIN: Style = {
  heading: (text) => `\n${text}`,
  group: (text) => `  ${text}`,
  item: (text) => `    ${text}`,
  code: (text) => text,
};

/** Names stay text: each stands in a code span whose fence is longer than any run of backticks in it. */
function codeSpan(text: string): string {
  const fence = "`".repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  const pad = fence.length > 1 ? " " : "";
  return `${fence}${pad}${text.replaceAll("\n", " ")}${pad}${fence}`;
}

const MARKDOWN: Style = {
  heading: (text) => `\n### ${text}\n`,
  group: (text) => `- **${text.replace(/[\\`*_[\]<>&@#|~]/g, "\\$&")}**`,
  item: (text) => `  - ${text}`,
  code: codeSpan,
};

export function impactText(result: ImpactResult, options: { budget?: number; markdown?: boolean } = {}): string {
  const { changed, affected, tests, possible, lowerBound } = result;
  if (changed.length === 0) return "No source file has changed.";
  const style = options.markdown ? MARKDOWN : PLAIN;
  const budget = (options.budget ?? DEFAULT_BUDGET) - 100;
  const byKind = groupBy(
    changed.toSorted((a, b) => ORDER.indexOf(a.change) - ORDER.indexOf(b.change)),
    (each) => each.change,
  );
  const lines = section(
    style,
    `Changed (${number(changed.length)})`,
    byKind,
    (change) => changeText(style, change),
    budget * 0.3,
  );
  if (changed.every(({ change }) => change === "cosmetic")) {
    return [...lines, "", "Only comments and formatting changed, which affects nothing."].join("\n").trim();
  }
  const byArea = groupBy(affected, (node) => node.area || "No area");
  lines.push(
    ...section(style, `Affected (${number(affected.length)})`, byArea, (node) => chainText(style, node), budget * 0.4),
  );

  const files = [...groupBy(tests, (test) => test.path ?? test.id)].map(([path, some]) => {
    const names = some.flatMap((test) =>
      test.kind === "file" ? [] : [style.code(test.id.slice(test.id.indexOf(":") + 1))],
    );
    const more = names.length > 2 ? ` and ${number(names.length - 2)} more` : "";
    return `${options.markdown ? "- " : "  "}${style.code(path)}${names.length > 0 ? `: ${names.slice(0, 2).join(", ")}${more}` : ""}`;
  });
  const shown = fitting(files, budget - tokensOf(lines.join("\n")));
  lines.push(style.heading(`Tests to run (${number(tests.length)} in ${counted(files.length, "file")})`), ...shown);
  if (shown.length < files.length)
    lines.push("", `${shown.length} of ${number(files.length)} test files shown, nearest first.`);
  if (lowerBound) {
    const example = possible[0] ? `, as in ${style.code(possible[0].from)}` : "";
    lines.push(
      "",
      `This is a lower bound: some of these names are also used where the target could not be resolved${example}.`,
    );
  }
  return lines.join("\n").trim();
}

/** Every group gets a like share of the budget. */
function section<T>(
  style: Style,
  title: string,
  groups: Map<string, T[]>,
  text: (item: T) => string,
  budget: number,
): string[] {
  const lines = [...groups].flatMap(([name, items]) => {
    const shown = fitting(
      items.slice(0, budget).map((item) => style.item(text(item))),
      budget / groups.size,
    );
    const count =
      shown.length < items.length ? `${shown.length} of ${number(items.length)} shown` : number(items.length);
    return [style.group(`${name} (${count})`), ...shown];
  });
  return [style.heading(title), ...lines];
}

function changeText(style: Style, { id, from }: Change): string {
  return from ? `${style.code(id)} from ${style.code(from)}` : style.code(id);
}

function chainText(style: Style, { id, chain }: AffectedNode): string {
  const steps = chain
    .slice(0, -1)
    .reverse()
    .map((step) => style.code(step.slice(step.indexOf(":") + 1)));
  return [style.code(id), ...(steps.length > 4 ? [...steps.slice(0, 2), "…", ...steps.slice(-1)] : steps)].join(" → ");
}
