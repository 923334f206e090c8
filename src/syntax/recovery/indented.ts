// Confines a syntax error to its own statement, in a language without braces. Indentation shows where statements begin and
// end. Each is parsed alone, and the innermost ones that fail are left out. The text keeps its length, so offsets hold.
import { errorFinder, type SyntaxTree } from "../grammar.ts";
import { blanked } from "../rewrite.ts";
import type { GrammarFile } from "../runtime.ts";
import type { SyntaxNode } from "../tree.ts";

/** Each pattern matches a line without its indentation. */
export interface Indented {
  /** It belongs to the statement above, as `else` does. */
  continues: RegExp;
  /** It belongs to the statement below, as a decorator does. */
  leads?: RegExp;
  /** It begins a definition, which is never left out. */
  defines: RegExp;
}

/** The first line, and the one after the last. */
type Lines = [from: number, to: number];

const LITERAL = /^(string|comment|heredoc_body|regex|uninterpreted)$/;
/** Each level parses its part of the file again. */
const MAX_DEPTH = 12;

/** `parse` reads a changed text as `tree` was read. */
export async function recoverIndented(
  grammar: GrammarFile,
  tree: SyntaxTree,
  rules: Indented,
  parse: (code: string) => Promise<SyntaxTree>,
): Promise<SyntaxTree> {
  const errorsIn = await errorFinder(grammar);
  const lines = tree.code.split("\n");
  const indents = indentsOf(lines, tree.root);
  const parses = (part: string[]): boolean => errorsIn(`${part.join("\n")}\n`).length === 0;

  const mend = (block: Lines, depth: number): void => {
    for (const [from, to] of statementsIn(lines, indents, block, rules)) {
      if (parses(lines.slice(from, to))) continue;
      const bodies = bodiesOf(indents, [from, to]);
      const head = lines.slice(from, to).find((line) => !rules.leads?.test(line.trim()) && line.trim() !== "") ?? "";
      const isDefinition = rules.defines.test(head.trim());
      // What is indented before a definition's own body may be its parameters.
      for (const body of depth < MAX_DEPTH ? bodies.slice(isDefinition ? -1 : 0) : []) mend(body, depth + 1);
      if (isDefinition || (bodies.length > 0 && parses(lines.slice(from, to)))) continue;
      // One digit stays, so that a block keeps a statement.
      for (let i = from; i < to; i++) lines[i] = blanked(lines[i] ?? "");
      lines[from] = `${lines[from]?.slice(0, indents[from])}0${lines[from]?.slice((indents[from] ?? 0) + 1)}`;
    }
  };
  mend([0, lines.length], 0);
  return parse(lines.join("\n"));
}

/** Undefined for a line that holds no code of its own: a blank one, a comment, or the rest of a literal. */
function indentsOf(lines: string[], root: SyntaxNode): (number | undefined)[] {
  const indents = lines.map((line) => (/^\s*(#|$)/.test(line) ? undefined : line.search(/\S/)));
  for (const stack = [root]; stack.length > 0; ) {
    const node = stack.pop() as SyntaxNode;
    if (LITERAL.test(node.type)) indents.fill(undefined, node.line, node.source.lineAt(node.end - 1));
    else for (const child of node.children) stack.push(child);
  }
  return indents;
}

function statementsIn(lines: string[], indents: (number | undefined)[], [from, to]: Lines, rules: Indented): Lines[] {
  const statements: Lines[] = [];
  let [level, isLed] = [Infinity, false];
  for (let i = from; i < to; i++) {
    const [indent, text, last] = [indents[i], lines[i]?.trim() ?? "", statements.at(-1)];
    const isOwn = indent !== undefined && indent <= level && !(last && rules.continues.test(text));
    if (isOwn && !isLed) statements.push([i, i + 1]);
    else if (last) last[1] = i + 1;
    if (isOwn) [level, isLed] = [indent, rules.leads?.test(text) === true];
  }
  return statements;
}

/** The runs of lines that are indented further than a statement's first. */
function bodiesOf(indents: (number | undefined)[], [from, to]: Lines): Lines[] {
  const bodies: Lines[] = [];
  for (let i = from + 1; i < to; i++) {
    const [indent, last] = [indents[i], bodies.at(-1)];
    const isInside = indent === undefined || indent > (indents[from] ?? 0);
    if (isInside && last?.[1] === i) last[1]++;
    else if (isInside && indent !== undefined) bodies.push([i, i + 1]);
  }
  return bodies;
}
