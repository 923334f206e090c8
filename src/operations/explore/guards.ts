// Reads the condition that a line runs under from the indentation above it, which needs no parser.
import { clip } from "../shared/format.ts";

const BRANCH = /^(if|else|elif|elsif|elseif|unless|case|when|default|catch|except|rescue)\b(?!\s*[=.,])/;
const OPENS_TEST = /^(if|elif|elsif|elseif|else if|unless)\b/;
/** What goes on with a statement, or says nothing of its shape: the end of a long condition, or a comment. */
const NO_OPENING = /^([)\]{#]|\/[/*]|\*|$)/;
const MAX_GUARD = 70;
const MAX_CONDITION_LINES = 6;

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

function wordsOf(line: string): string {
  return line.trim().replace(/^}\s*/, "");
}

/** With the lines that its brackets or its last operator run on to. */
function statementAt(lines: string[], index: number): string {
  let text = "";
  for (const line of lines.slice(index, index + MAX_CONDITION_LINES)) {
    text = `${text} ${wordsOf(line)}`.trim();
    if (text.split("(").length <= text.split(")").length && !/(&&|\|\||\\)$/.test(text)) break;
  }
  return text.replace(/\s*[{:]$/, "");
}

/** The nearest line above, from `first` on, that opens a statement and is indented by less than `indent`. */
function above(lines: string[], index: number, first: number, indent: number): number | undefined {
  for (let at = index - 1; at >= first; at--) {
    const line = lines[at] ?? "";
    if (!NO_OPENING.test(wordsOf(line)) && indentOf(line) < indent) return at;
  }
  return undefined;
}

function branchAround(lines: string[], index: number, first: number): string | undefined {
  const outer = (at: number, extra = 0): number | undefined =>
    above(lines, at, first, indentOf(lines[at] ?? "") + extra);
  // A call in a long condition is not guarded by that condition.
  const holdsLine = (at: number): boolean =>
    statementAt(lines, at).includes(wordsOf(lines[index] ?? "").replace(/\s*[{:]$/, ""));
  for (let at = outer(index); at !== undefined; at = outer(at)) {
    if (!BRANCH.test(wordsOf(lines[at] ?? "")) || holdsLine(at)) continue;
    const branch = statementAt(lines, at);
    const before = branch === "else" ? outer(at, 1) : undefined;
    const test = before === undefined ? "" : statementAt(lines, before);
    return OPENS_TEST.test(test) ? `else of ${test}` : branch;
  }
  return undefined;
}

/**
 * The opening of the innermost branch that holds all these lines of a definition that starts on line `first`.
 * An early return is not seen, so a line with no guard may still be passed over.
 */
export function guardOf(lines: string[], sites: number[], first: number): string | undefined {
  const [guard, ...others] = sites.map((site) => branchAround(lines, site - 1, first - 1));
  if (guard === undefined || others.some((other) => other !== guard)) return undefined;
  return clip(guard, MAX_GUARD);
}
