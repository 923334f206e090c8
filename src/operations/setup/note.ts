import { appendBlock, lineEndOf, removeBlock, splice } from "./format.ts";

const START = "<!-- rpgraph:start -->";
const END = "<!-- rpgraph:end -->";
const NOTE = [
  START,
  "## Finding code",
  "",
  "The rpgraph MCP server knows what this code is for and how it connects, and is always up to date. Ask it before you grep:",
  "",
  "- `locate` with the text of a bug or task gives the files and functions to change; `map` gives an overview.",
  "- `search_node` finds code by purpose, with its source and callers, or every line that holds a name.",
  "- `explore_rpg` lists callers and callees, what runs for a URL, and with `target` the chain from one function to another.",
  "- After editing, `impact` lists what depends on your change and the tests to run.",
  END,
];

/** If the file exists only for the note, the note imports `fallback`, which the agent would otherwise stop reading. */
export function withNote(text: string, fallback?: string): string {
  const found = findNote(text);
  const line = `@${fallback}`;
  const imports =
    fallback && (withoutNote(text) === "" || (found && text.slice(found.start, found.end).includes(line)));
  const note = imports ? NOTE.toSpliced(1, 0, line, "") : NOTE;
  return found ? splice(text, found.start, found.end, note.join(lineEndOf(text))) : appendBlock(text, note);
}

export function withoutNote(text: string): string {
  const found = findNote(text);
  if (!found) return text;
  return removeBlock(text, found.start, found.end + (/^[ \t]*\r?\n/.exec(text.slice(found.end))?.[0].length ?? 0));
}

function findNote(text: string): { start: number; end: number } | undefined {
  const [first, second, extra] = text.matchAll(new RegExp(`^(${START}|${END})(?=[ \\t]*$)`, "gm"));
  if (!first) return undefined;
  // With a marker missing or repeated, there is no telling where the user's own text begins.
  if (first[0] !== START || second?.[0] !== END || extra)
    throw new Error(`it needs one ${START} and then one ${END}, or neither`);
  return { start: first.index, end: second.index + END.length };
}
