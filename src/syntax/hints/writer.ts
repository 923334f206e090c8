// Collects one file's hints. A language's `HintRules` report to it, from the nodes that the parser picked out for them.

import { append, ensure } from "../../graph/collections.ts";
import type { OutlineEntry, Span } from "../outline.ts";
import type { Scanner } from "../tokens/scanner.ts";
import type { SourceText, SyntaxNode } from "../tree.ts";
import type { Hints, MentionKind, Mentions, Tag } from "./types.ts";

/** What a language knows of uses that are no references. */
export interface HintRules {
  /** By the type of a named node. The parser picks these nodes out as it builds the tree, so no second walk is made. */
  nodes: Record<string, (hints: HintWriter, node: SyntaxNode) => void>;
  /** The tags that follow from a definition's name, header or decorators. */
  tags: Partial<Record<Tag, (entry: OutlineEntry, hints: HintWriter) => boolean>>;
  /** The methods that run when an object is made, besides those that the extractor binds as constructors. */
  isConstructor?(entry: OutlineEntry): boolean;
  /** Decorators that hand a definition to nobody. Any other may register it. */
  inertDecorators: RegExp;
  /** Reads what concerns the file as a whole. */
  file?(hints: HintWriter, root: SyntaxNode): void;
}

/** How many of the `count` ascending values that `valueAt` gives are at most `limit`. */
function countUpTo(count: number, valueAt: (index: number) => number, limit: number): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (valueAt(middle) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class HintWriter {
  readonly hints: Hints = { mentions: [], tags: {}, imports: [], marks: {}, runs: false };
  readonly source: SourceText;
  readonly entries: OutlineEntry[];
  /** The file's tokens and comments. */
  readonly scanned: Scanner;
  readonly importLines = new Set<number>();
  /** The variables that are set by a call. */
  readonly computed = new Set<number>();
  /** The definitions in the order of their starts, each with the place in this list of the one that encloses it. */
  private readonly ordered: { index: number; span: Span; outer: number }[] = [];
  private readonly groups = new Map<MentionKind, Map<number, { seen: Set<string>; mentions: Mentions }>>();
  private readonly tagged = new Map<Tag, Set<number>>();
  private readonly marks = new Map<string, string[]>();

  constructor(source: SourceText, entries: OutlineEntry[], scanned: Scanner) {
    this.source = source;
    this.entries = entries;
    this.scanned = scanned;
    const spans = entries.map(({ span }, index) => ({ index, span, outer: -1 }));
    for (const each of spans.sort((a, b) => a.span[0] - b.span[0])) {
      each.outer = this.placeAround(this.ordered.length - 1, each.span[0]);
      this.ordered.push(each);
    }
  }

  /** The index of the innermost definition at an offset, or -1. */
  definitionAt(offset: number): number {
    return this.ordered[this.placeAround(this.startsUpTo(offset) - 1, offset)]?.index ?? -1;
  }

  /** The indexes of the definitions that start in a span. */
  definitionsIn([start, end]: Span): number[] {
    return this.ordered.slice(this.startsUpTo(start - 1), this.startsUpTo(end - 1)).map(({ index }) => index);
  }

  /** Records a text that stands at an offset. */
  mention(kind: MentionKind, text: string, offset: number): void {
    this.mentionIn(this.runnerOf(this.definitionAt(offset)), kind, text, this.source.lineAt(offset));
  }

  /** The definition that runs the code of another: itself, unless it is a variable that is set by a call. */
  runnerOf(index: number): number {
    return this.computed.has(index) ? (this.entries[index]?.parent ?? -1) : index;
  }

  mentionIn(from: number, kind: MentionKind, text: string, line: number): void {
    const byDefinition = ensure(this.groups, kind, () => new Map());
    let group = byDefinition.get(from);
    if (!group) {
      group = { seen: new Set(), mentions: { kind, from, texts: [], lines: [] } };
      byDefinition.set(from, group);
      this.hints.mentions.push(group.mentions);
    }
    if (group.seen.has(text)) return;
    group.seen.add(text);
    group.mentions.texts.push(text);
    group.mentions.lines.push(line);
  }

  tag(tag: Tag, ...indexes: number[]): void {
    for (const index of indexes) if (index >= 0) ensure(this.tagged, tag, () => new Set()).add(index);
  }

  mark(name: string, value?: string): void {
    if (value === undefined) ensure(this.marks, name, () => []);
    else append(this.marks, name, value);
  }

  isMarked(name: string): boolean {
    return this.marks.has(name);
  }

  /** Makes test code of the definitions in a stretch that only tests compile. */
  testRegion(span: Span): void {
    for (const index of this.definitionsIn(span)) (this.entries[index] as OutlineEntry).isTest = true;
  }

  /** The comment or docstring at an offset, if there is one. */
  commentAt(offset: number): { start: number; end: number } | undefined {
    const { notes } = this.scanned;
    const note = notes[countUpTo(notes.length, (index) => notes[index]?.start ?? 0, offset) - 1];
    return note && offset < note.end ? note : undefined;
  }

  /** Whether a name stands more than once in a span, outside comments. */
  isRepeated(name: string, [start, end]: Span = [0, this.source.text.length]): boolean {
    const text = this.source.text.slice(start, end);
    let count = 0;
    for (let at = text.indexOf(name); name && at >= 0 && count < 2; at = text.indexOf(name, at + name.length)) {
      const isWhole = !/\w/.test(text.charAt(at - 1) + text.charAt(at + name.length));
      if (isWhole && !this.commentAt(start + at)) count++;
    }
    return count > 1;
  }

  finish(): Hints {
    for (const [tag, indexes] of this.tagged) this.hints.tags[tag] = [...indexes];
    this.hints.marks = Object.fromEntries(this.marks);
    return this.hints;
  }

  private startsUpTo(offset: number): number {
    return countUpTo(this.ordered.length, (place) => this.ordered[place]?.span[0] ?? 0, offset);
  }

  private placeAround(start: number, offset: number): number {
    let place = start;
    for (let each = this.ordered[place]; each && each.span[1] <= offset; each = this.ordered[place]) place = each.outer;
    return place;
  }
}
