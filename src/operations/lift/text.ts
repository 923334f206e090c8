import { counted, number } from "../shared/format.ts";
import { unitText } from "./batch.ts";
import type { LiftBatch, LiftResult, LiftSubmitResult, QuickStanding } from "./lift.ts";

const PROBLEMS_SHOWN = 20;

function problemLines(problems: { id: string; reason: string }[]): string[] {
  const lines = problems.slice(0, PROBLEMS_SHOWN).map(({ id, reason }) => `  ${id}: ${reason}`);
  return problems.length > lines.length ? [...lines, `  ${lines.length} of ${problems.length} shown`] : lines;
}

function quickText({ entries, unclaimed }: QuickStanding): string {
  const left = unclaimed > 0 ? `, and leaves ${counted(unclaimed, "file")} to the derived map` : "";
  return `.rpgraph/areas.toml has ${counted(entries, "entry", "entries")}${left}.`;
}

export function liftText(result: LiftResult): string {
  const { dryRun, units, usage, requests, failed, capped, modelMap, pruned, quick } = result;
  if (pruned !== undefined) return `${dryRun ? "Would drop" : "Dropped"} ${counted(pruned, "stored answer")}.`;
  if (requests === 0) return "Nothing is left to lift.";
  const described = `${counted(units.definitions, "definition")} and ${counted(units.files, "file")}`;
  const cost = `${number(usage.input)} prompt and ${number(usage.output)} reply tokens in ${counted(requests, "request")}`;
  if (quick && dryRun) return `Would name the areas, with about ${cost}. Nothing was sent.`;
  if (quick) return `${quickText(quick)}\nUsed ${cost}.\nSee it with \`rpgraph map\`, edit it, and commit it.`;
  if (dryRun) {
    return `Would describe ${described}, and place ${number(units.places)} in the map.\nAbout ${cost}. Nothing was sent.`;
  }
  const lines = [`Described ${described}, and placed ${number(units.places)} in the map.`, `Used ${cost}.`];
  if (failed.length > 0) {
    lines.push(
      `No valid answer for ${counted(failed.length, "unit")}; the next run asks again:`,
      ...problemLines(failed),
    );
  }
  if (capped) {
    lines.push(
      `Stopped at the token cap, with ${number(capped.remaining)} left in ${capped.stage}. Run again to go on.`,
    );
  }
  if (!modelMap) lines.push("The hierarchy stays derived until every source file is lifted and placed.");
  if (Object.values(units).some(Boolean)) lines.push("Commit .rpgraph/ to keep and share the result.");
  return lines.join("\n");
}

export function liftBatchText({ stage, remaining, instructions, background, units }: LiftBatch): string {
  if (units.length === 0) return `Stage: ${stage}. ${instructions}`;
  const head = `Stage: ${stage}. ${number(units.length)} of ${number(remaining)} units shown.\n${instructions}`;
  return [
    head,
    background,
    units
      .map((unit) => unitText(unit.revision, unit))
      .join("")
      .trimEnd(),
  ].join("\n\n");
}

export function liftSubmitText({ accepted, refused, stage, remaining, quick }: LiftSubmitResult): string {
  const next =
    stage === "done" ? "Nothing is left to lift." : `Left in the whole repository: ${number(remaining)} in ${stage}.`;
  const after = stage === "done" ? "Nothing is left to ask." : "Ask for the next quick batch to place them.";
  const head = quick ? `${quickText(quick)} ${after}` : `Saved ${counted(accepted, "answer")}. ${next}`;
  return refused.length > 0 ? [head, `Refused ${refused.length}:`, ...problemLines(refused)].join("\n") : head;
}
