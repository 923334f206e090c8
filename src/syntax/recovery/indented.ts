// Confines a syntax error to its own statement, in a language whose blocks need no braces. Indentation shows where statements
// begin and end. Each is parsed alone, and the innermost ones that fail are left out. The text keeps its length, so offsets hold.
import { errorFinder, type SyntaxTree } from "../grammar.ts";
import type { Span } from "../outline.ts";
import { blanked, type Rewrite, rewriteAll } from "../rewrite.ts";
import type { GrammarFile } from "../runtime.ts";
import { SourceText, type SyntaxNode } from "../tree.ts";

/** Each pattern matches a line without its indentation. */
export interface Indented {
  comment: RegExp;
  /** It belongs to the statement above, as `else` does. */
  continues: RegExp;
  /** It belongs to the statement below, as a decorator does. */
  leads?: RegExp;
  /** It begins a definition, which is never left out. */
  defines: RegExp;
  /** What stays of a statement that is left out: one character, or none if a block may be empty. */
  filler: string;
  /** What to leave out of a definition that does not parse, least first. Each is tried alone on its whole text. */
  trims?: Rewrite[];
}

/** The first line, and the one after the last. */
type Lines = [from: number, to: number];
/** The rest of the statement that holds a block. */
type Context = [before: string[], after: string[]];

const LITERAL = /^((raw_|interpolated_)?string|(block_)?comment|heredoc_body|regex|uninterpreted)$/;
const ROUNDS = 3;
/** Each level parses its part of the file again. */
const MAX_DEPTH = 12;
/** A longer context would make the trials of a long list take quadratic time. */
const MAX_CONTEXT_LINES = 40;

/** `parse` reads a changed text as `tree` was read. */
export async function recoverIndented(
  grammar: GrammarFile,
  tree: SyntaxTree,
  rules: Indented,
  parse: (code: string) => Promise<SyntaxTree>,
): Promise<SyntaxTree> {
  let best = tree;
  // One error can hide another, or make code pass for a literal.
  for (let round = 0; round < ROUNDS && best.broken; round++) {
    const code = mended(best, rules, await errorFinder(grammar));
    if (code === best.code) break;
    best = await parse(code);
  }
  return best;
}

function mended(tree: SyntaxTree, rules: Indented, errorsIn: (code: string) => Span[]): string {
  const lines = tree.code.split("\n");
  // A rewrite may have joined lines of the source.
  const shown = new SourceText(tree.code);
  const indents = indentsOf(lines, tree.root, shown, rules);
  const marked = new Set(tree.errors.flat().map((offset) => shown.lineAt(offset) - 1));
  const hasError = ([from, to]: Lines): boolean => lines.slice(from, to).some((_, i) => marked.has(from + i));
  const parses = (part: string[]): boolean => errorsIn(`${part.join("\n")}\n`).length === 0;

  const mend = (block: Lines, [before, after]: Context, depth: number): void => {
    const hasContext = depth > 0 && before.length + after.length <= MAX_CONTEXT_LINES;
    // A case of a match, or an item of a list, is no statement by itself.
    const fits = (part: string[]): boolean => parses(part) || (hasContext && parses([...before, ...part, ...after]));
    const statements = statementsIn(lines, indents, block, rules);
    for (const [position, [from, to]] of statements.entries()) {
      const own = (): string[] => lines.slice(from, to);
      // Indentation can mislead, so code far from any error stays. The parser may notice one only in the next statement.
      if (!hasError([from, statements[position + 1]?.[1] ?? to + 1]) || fits(own())) continue;
      const bodies = bodiesOf(indents, [from, to]);
      const head = own().find((line) => !rules.leads?.test(line.trim()) && line.trim() !== "") ?? "";
      const isDefinition = rules.defines.test(head.trim());
      // What is indented before a definition's own body may be its parameters.
      for (const body of depth < MAX_DEPTH ? bodies.slice(isDefinition ? -1 : 0) : [])
        mend(body, [lines.slice(from, body[0]), lines.slice(body[1], to)], depth + 1);
      if ((bodies.length > 0 && fits(own())) || closesOuterBlock(own())) continue;
      const kept = isDefinition ? trimmed(own(), rules, fits) : leftOut(own(), rules.filler);
      for (const [i, line] of kept.entries()) lines[from + i] = line;
    }
  };
  mend([0, lines.length], [[], []], 0);
  return lines.join("\n");
}

/** Then it is less indented than its block, and what looks like its body is the rest of that block. */
function closesOuterBlock(statement: string[]): boolean {
  const text = statement.join("\n");
  return /^\s*\}/m.test(text) && text.split("}").length > text.split("{").length;
}

function trimmed(definition: string[], { trims = [] }: Indented, fits: (part: string[]) => boolean): string[] {
  return trims.map((trim) => rewriteAll(definition.join("\n"), [trim]).split("\n")).find(fits) ?? definition;
}

function leftOut([first = "", ...rest]: string[], filler: string): string[] {
  return [first.replace(/\S.*/s, (code) => filler + blanked(code.slice(filler.length))), ...rest.map(blanked)];
}

/** Undefined for a line that holds no code of its own: a blank one, a comment, or the rest of a literal. */
function indentsOf(
  lines: string[],
  root: SyntaxNode,
  shown: SourceText,
  { comment }: Indented,
): (number | undefined)[] {
  const indents = lines.map((line) =>
    line.trim() === "" || comment.test(line.trim()) ? undefined : line.search(/\S/),
  );
  for (const stack = [root]; stack.length > 0; ) {
    const node = stack.pop() as SyntaxNode;
    if (LITERAL.test(node.type)) indents.fill(undefined, shown.lineAt(node.start), shown.lineAt(node.end - 1));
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
