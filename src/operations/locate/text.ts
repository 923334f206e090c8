import { groupBy } from "../../graph/collections.ts";
import { DEFAULT_BUDGET, fitting, percent, tokensOf } from "../shared/format.ts";
import { headingOf, sourceBlocks } from "../shared/source-text.ts";
import type { Located, LocateResult } from "./locate.ts";

/** The share of the budget that code may take from the list. */
const CODE_SHARE = 0.6;
const RESOURCE_SHARE = 0.12;
const FOOTER_TOKENS = 15;

interface Entry {
  node: Located;
  line: string;
}

/** File by file. A file stands for itself only where none of its functions is ranked. */
function entriesOf({ files, functions }: LocateResult): Entry[] {
  const inFiles = groupBy(functions, ({ path }) => path);
  const ranked = new Map(files.map((file) => [file.path, file]));
  return [...new Set([...ranked.keys(), ...inFiles.keys()])].flatMap((path) => {
    const file = ranked.get(path);
    const nodes = inFiles.get(path) ?? (file ? [file] : []);
    return nodes.map((node, index) => {
      const { score } = file ?? node;
      const share = index > 0 || score === undefined ? "" : percent(score);
      return { node, line: `${share.padStart(4)} ${headingOf(node, nodes[index - 1])}  ${node.reason}` };
    });
  });
}

function resourceLines({ resources = [] }: LocateResult, budget: number): string[] {
  const lines = resources.map(({ id, reason }) => `     ${id}  ${reason}`);
  if (lines.length === 0) return [];
  const shown = fitting(lines, RESOURCE_SHARE * budget);
  return [`Not source${shown.length < lines.length ? ` (${shown.length} of ${lines.length} shown)` : ""}:`, ...shown];
}

export function locateText(result: LocateResult, budget: number = DEFAULT_BUDGET): string {
  const entries = entriesOf(result);
  const others = resourceLines(result, budget);
  if (entries.length + others.length === 0)
    return "Nothing in the code matches this text. Add names, an error message or a stack trace.";
  const room = budget - FOOTER_TOKENS - tokensOf(others.join("\n"));
  const spare = room - tokensOf(entries.map(({ line }) => line).join("\n"));
  const code = sourceBlocks([...result.functions, ...result.files], Math.max(spare, CODE_SHARE * room));
  const texts = entries.map(({ node, line }) => [line, ...(code.get(node) ?? [])].join("\n"));
  const shown = fitting(texts, room);
  const rest = shown.length < texts.length ? [`${shown.length} of ${texts.length} shown. Raise the budget.`] : [];
  return [...shown, ...rest, ...others].join("\n");
}
