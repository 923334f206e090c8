import { ensure } from "../../graph/collections.ts";
import type { SyntaxNode } from "../tree.ts";
import { BREAK, characterClasses, GLUED, MARK, SPACED, TIGHT, TokenBuffer } from "./buffer.ts";

export type Handler = (scanner: Scanner, node: SyntaxNode) => void;

/** What is not plain in a language. Without a rule, a leaf is a token and any other node is its children. */
export interface TokenRules {
  /** By the type of a named node. A key may list several types, with spaces between them. */
  nodes?: Record<string, Handler>;
  /** By the text of a keyword or a punctuation mark. */
  marks?: Record<string, Handler>;
  /** Reads text that the tree does not cover, such as what was masked. */
  loose(scanner: Scanner, end: number): void;
  /** The tree is not needed: `loose` reads the whole file. */
  lexical?: boolean;
  /** Whether a comment changes how the file is built or run. */
  isDirective?(comment: string, node: SyntaxNode): boolean;
  /** Characters that can be part of a name, besides letters, digits, `_` and `$`. */
  wordCharacters?: string;
  /** Line ends mean nothing, outside directives. */
  freeForm?: boolean;
  /** The words that open a block at the start of a line, for laying out a language whose blocks close with `end`. */
  blockWords?: string[];
  /** Directives that count only with a blank line between them and the code below. */
  setApart?: RegExp;
}

/** A comment or a docstring. */
export interface NoteSpan {
  start: number;
  end: number;
  isDocstring: boolean;
}

const isBlank = (code: number): boolean => code === 32 || (code >= 9 && code <= 13);

function table(rules: Record<string, Handler> = {}): Map<string, Handler> {
  return new Map(Object.entries(rules).flatMap(([types, rule]) => types.split(" ").map((type) => [type, rule])));
}

const plain: Handler = (scanner, node) => scanner.plain(node);

const comment: Handler = (scanner, node) => {
  const text = node.text.trimEnd();
  const end = node.start + text.length;
  if (!scanner.rules.isDirective?.(text, node)) return scanner.note(node.start, end);
  if (!text.startsWith("/*")) return scanner.line(node.start, end);
  scanner.space();
  scanner.token(node.start, end);
};

/** Where the parser gave up, nothing shows which line ends and indents matter, so all of them count. */
const unparsed: Handler = (scanner, node) => {
  if (scanner.rules.freeForm || node.children.length === 0) return scanner.plain(node);
  for (const child of node.children) {
    const blank = /\n([ \t]*)$/.exec(scanner.source.slice(scanner.cursor, child.start))?.[1];
    if (blank !== undefined && !child.isComment) {
      scanner.reach(child.start - blank.length);
      scanner.newLine();
      scanner.token(child.start - blank.length, child.start);
    }
    scanner.visit(child);
  }
};

/** All scanners share one buffer, so a result lasts only until the next scan. */
const buffer = new TokenBuffer();

/** Splits files of one language into canonical tokens and notes. Every character that is not blank goes through it. */
export class Scanner {
  readonly rules: TokenRules;
  readonly tokens = buffer;
  notes: NoteSpan[] = [];
  source = "";
  /** Everything before this offset has been read. */
  cursor = 0;
  private readonly nodes: Map<string, Handler>;
  private readonly marks: Map<string, Handler>;
  private readonly classes: Uint8Array;
  private joint: number | undefined;
  private breaks = false;
  private inLoose = false;

  constructor(rules: TokenRules) {
    this.rules = rules;
    this.nodes = table({ ERROR: unparsed, ...rules.nodes });
    this.marks = table(rules.marks);
    this.classes = characterClasses(rules.wordCharacters ?? "");
  }

  scan(root: SyntaxNode): this {
    this.tokens.reset(this.classes);
    this.notes = [];
    this.source = root.source.text;
    this.cursor = 0;
    this.joint = undefined;
    this.breaks = this.inLoose = false;
    if (!this.rules.lexical && root.children.length > 0) this.visit(root);
    this.reach(this.source.length);
    return this;
  }

  visit(node: SyntaxNode): void {
    if (node.end <= this.cursor) return;
    let handler = node.isNamed ? this.nodes.get(node.type) : (this.marks.get(node.type) ?? plain);
    if (!handler) {
      handler = node.isComment ? comment : plain;
      this.nodes.set(node.type, handler);
    }
    handler(this, node);
  }

  /** Reads a node as if it had no rule. */
  plain(node: SyntaxNode): void {
    const { children } = node;
    if (children.length > 0) {
      for (let i = 0; i < children.length; i++) this.visit(children[i] as SyntaxNode);
      return;
    }
    let { start, end } = node;
    while (start < end && isBlank(this.source.charCodeAt(start))) start++;
    while (start < end && isBlank(this.source.charCodeAt(end - 1))) end--;
    this.token(start, end);
  }

  /** Reads whatever lies before an offset. */
  reach(offset: number): void {
    if (this.inLoose) return;
    for (let at = this.cursor; at < offset; at++) {
      if (isBlank(this.source.charCodeAt(at))) continue;
      this.inLoose = true;
      this.rules.loose(this, offset);
      this.inLoose = false;
      this.cursor = Math.max(this.cursor, offset);
      return;
    }
  }

  token(start: number, end: number): void {
    this.reach(start);
    const from = Math.max(start, this.cursor);
    if (from < end) this.add(this.source, from, end, from, end);
  }

  /** A token whose canonical spelling is not the source's. */
  respell(start: number, end: number, text: string): void {
    this.reach(start);
    if (start < this.cursor) this.token(start, end);
    else if (text) this.add(text, 0, text.length, start, end);
    else this.cursor = end;
  }

  /** A token that takes a whole line. */
  line(start: number, end: number): void {
    this.reach(start);
    this.newLine();
    this.token(start, end);
    this.newLine();
  }

  /** Passes over text that means nothing, such as an optional comma. */
  skip(start: number, end: number): void {
    this.respell(start, end, "");
  }

  note(start: number, end: number, isDocstring = false): void {
    this.reach(start);
    if (start >= this.cursor && start < end) this.notes.push({ start, end, isDocstring });
    this.cursor = Math.max(this.cursor, end);
  }

  mark(text: string): void {
    if (text !== ";") this.breaks = false;
    const last = this.tokens.count > 0 ? (this.tokens.ends[this.tokens.count - 1] as number) : 0;
    this.tokens.add(MARK, text, 0, 1, last, last);
  }

  /** The next token begins a line. */
  newLine(breaks = true): void {
    this.breaks = breaks;
  }

  /** The next token has a space before it. */
  space(): void {
    this.joint = SPACED;
  }

  /** The next token has no space before it. */
  glue(): void {
    this.joint = TIGHT;
  }

  private add(from: string, head: number, tail: number, start: number, end: number): void {
    const { tokens } = this;
    if (this.breaks && tokens.count > 0) this.mark(BREAK);
    let joint = this.joint ?? (tokens.fuses(from.charCodeAt(head), start) ? SPACED : GLUED);
    if (joint === SPACED && (tokens.count === 0 || tokens.joints[tokens.count - 1] === MARK)) joint = GLUED;
    tokens.add(joint, from, head, tail, start, end);
    this.breaks = false;
    this.joint = undefined;
    this.cursor = end;
  }
}

const scanners = new Map<TokenRules, Scanner>();

/** A file's canonical tokens and its notes. The result is overwritten by the next call. */
export function scanTokens(rules: TokenRules, root: SyntaxNode): Scanner {
  return ensure(scanners, rules, () => new Scanner(rules)).scan(root);
}
