import type { Node, Parser, Tree } from "web-tree-sitter";
import { flattenChains } from "./chains.ts";
import { readTree } from "./heap.ts";
import type { Span } from "./outline.ts";
import { type GrammarFile, MAX_PARSER_MIB, Runtime } from "./runtime.ts";
import { SourceText, type SyntaxNode } from "./tree.ts";

/** Extractors recurse over the tree, and for expressions this depth fits the stack of every thread. */
const MAX_NESTING = 1000;
const MAX_PARSE_SECONDS = 30;

/** A file that is over a limit. The message is the reason to show. */
export class Unparsable extends Error {}

export interface SyntaxTree {
  root: SyntaxNode;
  broken: boolean;
  /** The text as the grammar saw it. */
  code: string;
  errors: Span[];
  /** The named nodes of the types that were asked for. */
  picked: SyntaxNode[];
}

let runtime: Runtime | undefined;

export function parserFor(grammar: GrammarFile): Promise<Parser> {
  runtime ??= new Runtime();
  return runtime.parser(grammar);
}

function parseWithinLimits(parser: Parser, code: string): Tree {
  const deadline = Date.now() + MAX_PARSE_SECONDS * 1000;
  let tree: Tree | null;
  try {
    tree = parser.parse(code, null, { progressCallback: () => Date.now() > deadline });
  } catch {
    runtime = undefined;
    throw new Unparsable(`needs too much memory to parse (the limit is ${MAX_PARSER_MIB} MiB)`);
  }
  if (tree) return tree;
  parser.reset();
  throw new Unparsable(`took more than ${MAX_PARSE_SECONDS} s to parse`);
}

/** What the parser could not place or had to make up, in order. Whole constructs among the rubble are left out. */
function errorsOf(tree: Tree): Span[] {
  const errors: Span[] = [];
  for (const stack: Node[] = tree.rootNode.hasError ? [tree.rootNode] : []; stack.length > 0; ) {
    const node = stack.pop() as Node;
    const { children } = node;
    const inner = children.filter((child) => child.hasError);
    const loose = node.isError ? children.filter((child) => child.childCount === 0) : [];
    for (const each of loose) errors.push([each.startIndex, each.endIndex]);
    if (loose.length === 0 && (node.isError || inner.length === 0)) errors.push([node.startIndex, node.endIndex]);
    for (const child of inner) stack.push(child);
  }
  return errors.sort((a, b) => a[0] - b[0]);
}

/** Code between or after a file's statements that is in no node. */
function swallowed(tree: Tree, code: string): Span[] {
  const nodes = tree.rootNode.children;
  return nodes.flatMap(({ endIndex }, i): Span[] => {
    const offset = code.slice(endIndex, nodes[i + 1]?.startIndex).search(/[^\s;]/);
    return offset < 0 ? [] : [[endIndex + offset, endIndex + offset + 1]];
  });
}

function allErrors(grammar: GrammarFile, tree: Tree, code: string): Span[] {
  if (!grammar.swallowsErrors) return errorsOf(tree);
  return [...errorsOf(tree), ...swallowed(tree, code)].sort((a, b) => a[0] - b[0]);
}

/** For trying many small texts. It must be used at once, before another file can break the runtime. */
export async function errorFinder(grammar: GrammarFile): Promise<(code: string) => Span[]> {
  const parser = await parserFor(grammar);
  return (code) => {
    const tree = parseWithinLimits(parser, code);
    try {
      return allErrors(grammar, tree, code);
    } finally {
      tree.delete();
    }
  };
}

/** Parses `code`. Nodes read their text from `text`, which differs only where a language has masked something. */
export async function parseTree(
  grammar: GrammarFile,
  code: string,
  text: string = code,
  wanted: ReadonlySet<string> = new Set(),
): Promise<SyntaxTree> {
  runtime ??= new Runtime();
  const used = runtime;
  const parser = await used.parser(grammar);
  // Another file may have broken the runtime while this one waited.
  if (used !== runtime) return parseTree(grammar, code, text, wanted);
  const tree = parseWithinLimits(parser, code);
  try {
    const read = (maxDepth: number): SyntaxTree => {
      const picked: SyntaxNode[] = [];
      const root = readTree(used.heap, tree, new SourceText(text), maxDepth, (node) => {
        if (wanted.has(node.type)) picked.push(node);
      });
      const errors = allErrors(grammar, tree, code);
      return { root, broken: errors.length > 0, picked, code, errors };
    };
    try {
      return read(MAX_NESTING);
    } catch (error) {
      // Only a tree that is too deep is changed, since the canonical hash of any other must stay what it is.
      const whole = read(Infinity);
      if (!flattenChains(whole.root, MAX_NESTING)) throw error;
      return whole;
    }
  } catch (error) {
    throw error instanceof RangeError
      ? new Unparsable(`nested too deeply (the limit is ${MAX_NESTING} levels)`)
      : error;
  } finally {
    tree.delete();
  }
}
