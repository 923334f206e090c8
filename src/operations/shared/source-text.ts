// Prints a list of hits within a budget, the best of them with their code.
import { splitId } from "../../graph/ids.ts";
import { clip, counted, fitting, located, number, shortened, tokensOf } from "./format.ts";
import type { Caller, WithSource } from "./source.ts";

const MAX_LINE = 200;
const CALLERS_SHOWN = 3;
const POSSIBLE_SHOWN = 3;
/** With less room than this, a hit's code would be its first lines alone. */
const LEAST_LINES = 4;

/** A hit's ID and lines. */
export function headingOf(node: WithSource, above: WithSource | undefined): string {
  return shortened(located(node), above?.path);
}

function callersLine({ path, kind }: WithSource, callers: Caller[], areOthers: boolean): string {
  const own = callers.filter(({ test }) => !test);
  const [proved, possible] = [own.filter((each) => !each.possible), own.filter((each) => each.possible)];
  const names = (some: Caller[]): string =>
    some
      .map(({ id, line }, index) => {
        const above = index === 0 ? path : splitId(some[index - 1]?.id ?? "").path;
        return `${shortened(id, above)}${line ? ` [${line}]` : ""}`;
      })
      .join(", ");
  const tests = callers.filter(({ test, possible }) => test && !possible).length;
  const parts = [
    names(proved.slice(0, CALLERS_SHOWN)),
    proved.length > CALLERS_SHOWN && `${number(proved.length - CALLERS_SHOWN)} more`,
    possible.length > 0 &&
      `possibly ${possible.length > POSSIBLE_SHOWN ? `${number(possible.length)} that use its name` : names(possible)}`,
    tests > 0 && counted(tests, "test"),
  ].filter(Boolean);
  return `  ${areOthers ? "also " : ""}${kind === "function" || kind === "method" ? "called" : "used"} by: ${parts.join("; ") || "none proved"}`;
}

/** Numbered, without blank lines or the indentation that all share. A line of `…` stands for what is left out. */
function codeLines({ source = "", sourceLines = [], lines }: WithSource): string[] {
  const numbers = sourceLines.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, n) => first + n));
  const texts = source.split("\n");
  const indent = Math.min(...texts.filter((text) => text.trim()).map((text) => text.length - text.trimStart().length));
  return numbers.flatMap((line, index) => {
    const text = clip(texts[index]?.slice(indent).trimEnd() ?? "", MAX_LINE);
    const next = numbers[index + 1] ?? (lines?.[1] ?? line) + 1;
    return [...(text ? [`  ${line} ${text}`] : []), ...(next > line + 1 ? ["  …"] : [])];
  });
}

/** The lines that go below each hit that has code, for as many as fit `budget`. Among `listed` hits, calls are not named again. */
export function sourceBlocks(
  hits: WithSource[],
  budget: number,
  listed: ReadonlySet<string> = new Set(),
): Map<WithSource, string[]> {
  const blocks = new Map<WithSource, string[]>();
  let left = budget;
  for (const hit of hits.filter(({ source }) => source !== undefined)) {
    const callers = (hit.callers ?? []).filter(({ id }) => !(listed.has(hit.id) && listed.has(id)));
    const needsCallers =
      hit.kind !== "file" && (callers.some(({ test, possible }) => !test && !possible) || !listed.has(hit.id));
    const tail = needsCallers ? [callersLine(hit, callers, listed.has(hit.id))] : [];
    const code = codeLines(hit);
    const room = left - tokensOf(tail.join()) - 2;
    const shown = fitting(code, room);
    if (shown.length < Math.min(code.length, LEAST_LINES) || tokensOf(shown.join("\n")) > room) break;
    const block = [...shown, ...(shown.length < code.length ? ["  …"] : []), ...tail];
    blocks.set(hit, block);
    left -= tokensOf(block.join("\n")) + 1;
  }
  return blocks;
}
