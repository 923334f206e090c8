// Confines a syntax error to its own statement, in a language with braces. A parser that meets syntax which it does not
// know may give up on the whole class or file around it. So each statement near an error is parsed alone, inside the heads
// of the blocks that hold it, and the least that lets it parse is changed. The text keeps its length, so offsets hold.
import { at } from "../../graph/collections.ts";
import { errorFinder, type SyntaxTree } from "../grammar.ts";
import type { Span } from "../outline.ts";
import { blanked } from "../rewrite.ts";
import type { GrammarFile } from "../runtime.ts";
import type { SyntaxNode } from "../tree.ts";
import { blank, type Edit, omissions, type Rejected } from "./edits.ts";
import {
  endOf,
  isLabel,
  ownTokens,
  type Punctuation,
  type Range,
  statementsIn,
  type Token,
  tokenize,
  withoutConditionals,
} from "./tokens.ts";

export interface Recovery extends Punctuation {
  /** Edits that lose no definition and no call, likeliest first. A file that needs no others counts as wholly parsed. */
  respellings?(statement: Rejected): Iterable<Edit>;
  /** What to put first in a block with this head, where the grammar could else take it for another kind of block. */
  firstIn?(head: string): string;
}

/** The text around a statement that makes it a whole file. */
type Context = [before: string, after: string];

const ROUNDS = 3;
const MAX_EDITS = 6;
const MAX_CANDIDATES = 120;
const MAX_DEPTH = 40;
/** The characters that trials may parse: so many for each of the file, and so many for any file. */
const [BUDGET_FACTOR, BUDGET_BASE] = [6, 200_000];
/** What one trial costs besides its length. */
const TRIAL_COST = 60;
/** A text that is full of errors parses many times more slowly. */
const ERROR_COST = 100;

/** `parse` reads a changed text as `tree` was read. The result is `broken` if any code had to be left out. */
export async function recover(
  grammar: GrammarFile,
  tree: SyntaxTree,
  recovery: Recovery,
  parse: (code: string) => Promise<SyntaxTree>,
): Promise<SyntaxTree> {
  const budget = { left: BUDGET_BASE + BUDGET_FACTOR * tree.code.length };
  let best = tree;
  let isLossy = false;
  for (let round = 0; round < ROUNDS && best.broken; round++) {
    const tokens = tokenize(best.code, best.root, recovery);
    if (!tokens) break;
    // One error can spoil the tree far from itself, so whole statements go only once the others are mended.
    const mender = new Mender(best, tokens, recovery, await errorFinder(grammar), budget, round > 0);
    mender.mendBlock(0, tokens.length, [recovery.opening ?? "", "\n"], 0);
    const code = recovery.directives ? withoutConditionals(mender.code()) : mender.code();
    if (code !== best.code) best = await parse(code);
    else if (round > 0 || !mender.hasSpilled) break;
    isLossy ||= mender.isLossy;
  }
  return { ...best, broken: best.broken || isLossy };
}

class Mender {
  readonly edits = new Map<Token, string>();
  isLossy = false;
  /** A statement that could not be mended has spoiled more than itself. */
  hasSpilled = false;
  private readonly tree: SyntaxTree;
  private readonly tokens: Token[];
  private readonly recovery: Recovery;
  private readonly errorsIn: (code: string) => Span[];
  private readonly budget: { left: number };
  private readonly mayDrop: boolean;
  /** For each token, how many ends of errors lie before the next. */
  private readonly errorCounts: number[];

  constructor(
    tree: SyntaxTree,
    tokens: Token[],
    recovery: Recovery,
    errorsIn: (code: string) => Span[],
    budget: { left: number },
    mayDrop: boolean,
  ) {
    this.tree = tree;
    this.tokens = tokens;
    this.recovery = recovery;
    this.errorsIn = errorsIn;
    this.budget = budget;
    this.mayDrop = mayDrop;
    const marks = tree.errors.flat().sort((a, b) => a - b);
    let count = 0;
    this.errorCounts = tokens.map(({ index }) => {
      const limit = tokens[index + 1]?.start ?? Infinity;
      while ((marks[count] ?? Infinity) < limit) count++;
      return count;
    });
  }

  code(): string {
    const { code } = this.tree;
    let result = "";
    for (const [token, text] of [...this.edits].sort(([a], [b]) => a.index - b.index)) {
      if (token.start < result.length) continue;
      const end = token.text === "{" ? endOf(token).end : token.end;
      result += code.slice(result.length, token.start) + text;
      result += blanked(code.slice(result.length, end));
    }
    return result + code.slice(result.length);
  }

  mendBlock(from: number, to: number, outer: Context, depth: number): void {
    const statements = statementsIn(this.tokens, from, to, this.recovery);
    const block: Range | undefined = from > 0 ? [at(this.tokens, from - 1), at(this.tokens, to)] : undefined;
    let context = outer;
    for (let i = 0; i < statements.length && this.budget.left > 0; i++) {
      let range = at(statements, i);
      const [previous, next] = [statements[i - 1], statements[i + 1]];
      // The parser may notice only in the next statement that this one has no end.
      if (this.hasError([range[0], next?.[1] ?? this.tokens[to] ?? range[1]])) {
        let parses = this.parses(range, context);
        // The split into statements is a guess.
        if (!parses && next && this.parses([range[0], next[1]], context)) {
          [range, parses] = [[range[0], next[1]], true];
          i++;
        } else if (!parses && previous && !this.edits.has(previous[1]) && this.parses([previous[0], range[1]], context))
          [range, parses] = [[previous[0], range[1]], true];
        else if (parses && next && this.recovery.lineEnds) this.separate(range, next, context);
        if ((parses || this.mend(range, block, context)) && depth < MAX_DEPTH) this.mendBlocksOf(range, context, depth);
      }
      if (isLabel(range[0]) && range[1].text === ":" && this.parses(range, outer))
        context = [outer[0] + this.written(ownTokens(this.tokens, range)).join(""), outer[1]];
    }
  }

  /** A grammar may not see that a line end parts two statements. */
  private separate([first, last]: Range, next: Range, context: Context): void {
    if (/\S/.test(this.tree.code[last.end] ?? "") || this.parses([first, next[1]], context)) return;
    const edit: Edit = [[last, `${last.text};`]];
    if (this.trial(ownTokens(this.tokens, [first, next[1]]), context, edit).count === 0)
      this.edits.set(last, `${last.text};`);
  }

  private mendBlocksOf(range: Range, [before, after]: Context, depth: number): void {
    const own = ownTokens(this.tokens, range);
    const pieces = this.written(own);
    for (const [i, token] of own.entries()) {
      const end = endOf(token);
      if (token.text !== "{" || this.edits.has(token) || !this.hasError([token, end])) continue;
      const head = pieces.slice(0, i + 1).join("");
      const context: Context = [
        `${before}${head}\n${this.recovery.firstIn?.(head) ?? ""}`,
        `\n${pieces.slice(i + 1).join("")}${after}`,
      ];
      this.mendBlock(token.index + 1, end.index, context, depth + 1);
    }
  }

  /** False if the statement is left as it is, or left out. */
  private mend(range: Range, block: Range | undefined, context: Context): boolean {
    const own = ownTokens(this.tokens, range);
    const { respellings } = this.recovery;
    if (respellings && this.search(own, context, respellings, MAX_EDITS)) return true;
    const isConfined = [range, block ?? range].every(([first, last]) =>
      confines(this.tree.root, [first.start, last.end]),
    );
    // The parser's own recovery keeps more of a simple statement than an omission would.
    if (isConfined && !own.some(({ text }) => text === "{")) return false;
    if (this.search(own, context, omissions, 2)) {
      this.isLossy = true;
      return true;
    }
    if (isConfined || this.budget.left <= 0) return false;
    this.hasSpilled = true;
    if (!this.mayDrop) return false;
    for (const [token, text] of blank(own)) this.edits.set(token, text);
    this.isLossy = true;
    return false;
  }

  /** Takes the first edit with which the statement parses, or else goes on from the one that gets furthest. */
  private search(
    own: Token[],
    context: Context,
    candidates: (rejected: Rejected) => Iterable<Edit>,
    steps: number,
  ): boolean {
    let taken: Edit = [];
    let { error, count } = this.trial(own, context, taken);
    for (let step = 0; step < steps; step++) {
      const changed = new Map(taken);
      const tokens = own.filter((token) => changed.get(token) !== "");
      const position = tokens.findIndex(({ index }) => index >= error);
      let best: Edit | undefined;
      let tried = 0;
      for (const edit of candidates({
        tokens,
        error: position < 0 ? tokens.length - 1 : position,
        isTopLevel: context[0] === "",
      })) {
        if (++tried > MAX_CANDIDATES || this.budget.left <= 0) break;
        const result = this.trial(own, context, [...taken, ...edit]);
        if (result.count === 0) {
          for (const [token, text] of [...taken, ...edit]) this.edits.set(token, text);
          return true;
        }
        const isPast = result.error > error && edit.every(([{ index }]) => index + 1 < result.error);
        if (result.count < count || (result.count === count && isPast)) [best, { error, count }] = [edit, result];
      }
      if (!best) break;
      taken = [...taken, ...best];
    }
    return false;
  }

  private parses(range: Range, context: Context): boolean {
    return this.trial(ownTokens(this.tokens, range), context, []).count === 0;
  }

  /** How many errors a statement has with an edit, and the index of the token at which the first begins. */
  private trial(own: Token[], [before, after]: Context, edit: Edit): { count: number; error: number } {
    const pieces = this.written(own, new Map(edit));
    const code = before + pieces.join("") + after;
    const errors = this.errorsIn(code);
    this.budget.left -= code.length + TRIAL_COST + ERROR_COST * Math.max(0, errors.length - MAX_EDITS);
    let left = (errors[0]?.[0] ?? 0) - before.length;
    const position = pieces.findIndex(({ length }) => {
      left -= length;
      return left < 0;
    });
    return { count: errors.length, error: at(own, position < 0 ? own.length - 1 : position).index };
  }

  private written(own: Token[], edit?: Map<Token, string>): string[] {
    return own.map((token) => token.gap + (edit?.get(token) ?? this.edits.get(token) ?? token.text).padEnd(1));
  }

  private hasError([first, last]: Range): boolean {
    return at(this.errorCounts, last.index) > (this.errorCounts[first.index - 1] ?? 0);
  }
}

/** Whether a span is a run of whole nodes, in a part of the tree that is otherwise in order. */
function confines(root: SyntaxNode, [start, end]: Span): boolean {
  // The parser gave up inside it.
  if (end > (root.children.at(-1)?.end ?? 0) + 1) return false;
  for (let node: SyntaxNode | undefined = root; node && node.type !== "ERROR"; ) {
    const touched: SyntaxNode[] = node.children.filter((child) => child.start < end && child.end > start);
    const tail = node.source.text.slice(end, touched.at(-1)?.end);
    if ((touched[0]?.start ?? -1) >= start && tail.trim() === "") return true;
    node = touched.length === 1 ? touched[0] : undefined;
  }
  return false;
}
