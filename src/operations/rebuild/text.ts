import { counted, DEFAULT_BUDGET, fitting, number, percent } from "../shared/format.ts";
import type { Share } from "./fidelity.ts";
import type { Plan } from "./plan.ts";
import type { RebuildResult } from "./rebuild.ts";
import type { BlueprintSize } from "./save.ts";

const NAMED_UNITS = 4;
const LISTED = 10;
const TEST_LINES = 8;

function summary({ batches, files, units }: Plan): string {
  const cycles = batches.filter((batch) => batch.cyclic);
  const largest = cycles.reduce((most, batch) => Math.max(most, batch.units.length), 0);
  const cyclic = cycles.length > 0 ? `; ${number(cycles.length)} cyclic, the largest of ${number(largest)}` : "";
  return `${counted(units, "definition")} of ${counted(files, "file")} in ${counted(batches.length, "batch", "batches")}${cyclic}.`;
}

export function planText(plan: Plan, budget: number = DEFAULT_BUDGET): string {
  const entries = plan.batches.map(({ units, cyclic, feature, tokens }, index) => {
    const more = units.length > NAMED_UNITS ? [`and ${number(units.length - NAMED_UNITS)} more`] : [];
    const title = `${index + 1}. ${feature} (${counted(tokens, "token")}${cyclic ? ", cyclic" : ""})`;
    return [title, ...units.slice(0, NAMED_UNITS), ...more].join("\n   ");
  });
  const shown = fitting(entries, budget);
  const rest = `${number(shown.length)} of ${number(entries.length)} batches shown. Raise --budget, or use --json for all.`;
  return [summary(plan), ...shown, ...(shown.length < entries.length ? [rest] : [])].join("\n");
}

export function blueprintText(plan: Plan, size: BlueprintSize): string {
  const against = (tokens: number): string =>
    `${counted(tokens, "token")} (${percent(tokens / Math.max(1, size.sourceTokens))})`;
  const kept = size.keptFiles > 0 ? ` It also holds ${counted(size.keptFiles, "kept file")}.` : "";
  return `${summary(plan)}
Wrote ${size.file}. Against about ${counted(size.sourceTokens, "token")} of source, the blueprint has ${against(size.tokens)} and its skeleton ${against(size.skeletonTokens)}.${kept}`;
}

function share({ done, total }: Share): string {
  return `${number(done)} of ${number(total)}${total > 0 ? ` (${percent(done / total)})` : ""}`;
}

function listed(title: string, items: string[]): string[] {
  const more = items.length > LISTED ? [`and ${number(items.length - LISTED)} more`] : [];
  return items.length > 0 ? [`${title}:`, ...[...items.slice(0, LISTED), ...more].map((item) => `  ${item}`)] : [];
}

export function rebuildText(result: RebuildResult): string {
  const { implemented, lines, tests, tokens, writer } = result;
  const edges = Object.entries(result.edges);
  const sum = (key: keyof Share): number => edges.reduce((total, [, each]) => total + each[key], 0);
  const rows: [string, string][] = [
    ["definitions present", share(result.definitions)],
    ["bodies implemented", share(implemented)],
    ["subcategories covered", share(result.subcategories)],
    ["edges recovered", share({ done: sum("done"), total: sum("total") })],
    ...edges.map(([kind, each]): [string, string] => [`  ${kind}`, share(each)]),
    ["extra definitions", number(result.extra.length)],
    ["files", share(result.files)],
    ["lines", `${number(lines.rebuilt)}, against ${number(lines.original)}`],
    ["tests", tests ? (tests.passed ? "passed" : "failed") : "not run"],
  ];
  if (writer !== "none")
    rows.push([
      `${writer} requests`,
      `${number(result.requests)}, with ${counted(tokens.input + tokens.output, "token")}`,
    ]);
  const next =
    writer === "none"
      ? "To fill in the stubs, run again with --model or --agent-command."
      : "Run again to retry the stubs.";
  return [
    `${implemented.done === 0 && writer === "none" ? "Wrote the skeleton in" : "Rebuilt in"} ${result.directory}`,
    ...rows.map(([name, value]) => `  ${name.padEnd(23)}${value}`),
    ...listed(
      "Left as stubs",
      result.failed.map(({ id, reason }) => `${id}: ${reason}`),
    ),
    ...listed("Missing", result.missing),
    ...listed("Extra", result.extra),
    ...listed("Not parsed in full", result.broken),
    ...listed("The tests ended with", tests?.output ? tests.output.split("\n").slice(-TEST_LINES) : []),
    ...(implemented.done < implemented.total ? [next] : []),
  ].join("\n");
}
