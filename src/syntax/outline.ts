import type { DefinitionKind, Lines } from "../graph/types.ts";

/** Start and end offsets in the decoded text, in UTF-16 code units. */
export type Span = [start: number, end: number];

/** A definition as a reader sees it. `Facts.definitions` holds what the linker needs, in the same order. */
export interface OutlineEntry {
  name: string;
  /** The dotted name, with `#2` and so on where definitions would share it. */
  localId: string;
  kind: DefinitionKind;
  /** The index of the enclosing definition, or -1. A parent comes before its children. */
  parent: number;
  lines: Lines;
  /** The whole definition from its first decorator, without the comments above it. */
  span: Span;
  nameSpan?: Span;
  /** The body of a function or class, with its braces. */
  body?: Span;
  /** The header on one line, without decorators. */
  signature: string;
  /** The docstring or doc comment, without its delimiters. */
  doc: string;
  /** Decorators, annotations and attributes as dotted names without arguments, such as `app.route`. */
  decorators: string[];
  /** The language's own visibility rule lets other packages use it. */
  public: boolean;
  /** It is a method that runs whenever its class is constructed. */
  isConstructor?: true;
  /** It is test code in a file that is not, as in a Rust module that only tests compile. */
  isTest?: true;
  /** The canonical hash; see `canonical.ts`. */
  hash: string;
  /** For a class: the canonical hash of what lies outside its members. */
  ownHash?: string;
}

/** What a file holds, for people. It depends only on the file's content and language. */
export interface Outline {
  /** The module's docstring or opening comment. */
  doc: string;
  lineCount: number;
  /** The canonical hash of the whole file. */
  hash: string;
  /** The canonical hash of what lies outside every definition. */
  topLevelHash: string;
  /** Part of the file could not be parsed. */
  broken: boolean;
  /** Its opening comments say that a tool wrote it. */
  generated?: true;
  entries: OutlineEntry[];
}
