import type { Language as Grammar, Tree } from "web-tree-sitter";
import { type SourceText, SyntaxNode } from "./tree.ts";

// Reads a tree straight from the parser's memory. Walking it with a cursor takes six calls into WebAssembly for each
// node, which costs more than the parse. The offsets are those of tree-sitter's structs on wasm32, so the version of
// web-tree-sitter is pinned, and a test compares this reader with the cursor in every grammar.

/** The parser's memory. The views are replaced when it grows. */
export interface Heap {
  HEAPU8: Uint8Array;
  HEAPU16: Uint16Array;
  HEAPU32: Uint32Array;
}

const LANGUAGE = { aliasesPerProduction: 36, fieldSlices: 64, fieldEntries: 68, symbolMetadata: 72, aliases: 84 };
/** A subtree takes 8 bytes: a pointer to its data, or, for a small token, the data itself. */
const SUBTREE_SIZE = 8;
const INLINE = { flag: 1, visible: 2, extra: 8, symbol: 1, padding: 6, size: 7 };
const DATA = { padding: 4, size: 16, childCount: 36, symbol: 40, flags: 44, production: 66, visible: 1, extra: 4 };
const ERROR_SYMBOL = 0xffff;
/** Deeper nodes are read afterwards from an empty stack, whose size differs between threads and versions of Node. */
const LEVELS_AT_ONCE = 64;

/** Calls `onNamed` with each named node as it is made. Throws a RangeError if the tree is deeper than `maxDepth`. */
export function readTree(
  heap: Heap,
  tree: Tree,
  source: SourceText,
  maxDepth: number,
  onNamed: (node: SyntaxNode) => void,
): SyntaxNode {
  const { HEAPU8, HEAPU16, HEAPU32 } = heap;
  const u8 = (address: number): number => HEAPU8[address] as number;
  const u16 = (address: number): number => HEAPU16[address >>> 1] as number;
  const u32 = (address: number): number => HEAPU32[address >>> 2] as number;

  const language = (tree.language as unknown as number[])[0] as number;
  const types = typeNames(tree.language);
  const { fields } = tree.language;
  const aliasesPerProduction = u16(language + LANGUAGE.aliasesPerProduction);
  const aliases = u32(language + LANGUAGE.aliases);
  const fieldSlices = u32(language + LANGUAGE.fieldSlices);
  const fieldEntries = u32(language + LANGUAGE.fieldEntries);
  const symbolMetadata = u32(language + LANGUAGE.symbolMetadata);

  const fieldOf = (production: number, position: number): string | undefined => {
    let entry = fieldEntries + 4 * u16(fieldSlices + 4 * production);
    for (let left = u16(fieldSlices + 4 * production + 2); left > 0; left--, entry += 4) {
      const inherited = u8(entry + 3);
      if (u8(entry + 2) === position && !inherited) return fields[u16(entry)] ?? undefined;
    }
    return undefined;
  };

  const postponed: { data: number; node: SyntaxNode; depth: number }[] = [];

  /** The children of the nodes that are being read. Each list is cut from here, since one that grows is mostly spare room. */
  const stack: SyntaxNode[] = [];
  let top = 0;

  const readNode = (data: number, start: number, node: SyntaxNode, depth: number): void => {
    const first = top;
    readChildren(data, start, node, "", depth);
    if (top > first) node.children = stack.slice(first, top);
    top = first;
  };

  /** The children of a hidden node become its parent's, and take its role unless they have their own. */
  const readChildren = (data: number, start: number, parent: SyntaxNode, outerRole: string, depth: number): void => {
    // Memory is read here without the helpers above: this loop runs for every node, and long before it is optimised.
    const count = HEAPU32[(data + DATA.childCount) >>> 2] as number;
    if (count === 0) return;
    if (depth > maxDepth) throw new RangeError("too deep");
    const production = HEAPU16[(data + DATA.production) >>> 1] as number;
    let offset = start;
    let position = 0;
    for (let i = 0; i < count; i++) {
      const slot = data - (count - i) * SUBTREE_SIZE;
      const isInline = ((HEAPU8[slot] as number) & INLINE.flag) !== 0;
      const child = isInline ? 0 : (HEAPU32[slot >>> 2] as number);
      const flags = HEAPU8[isInline ? slot : child + DATA.flags] as number;
      const isExtra = (flags & (isInline ? INLINE.extra : DATA.extra)) !== 0;
      const padding = (isInline ? HEAPU8[slot + INLINE.padding] : HEAPU32[(child + DATA.padding) >>> 2]) as number;
      const size = (isInline ? HEAPU8[slot + INLINE.size] : HEAPU32[(child + DATA.size) >>> 2]) as number;
      // Offsets count bytes of UTF-16. A first child's padding is its parent's.
      if (i > 0) offset += padding >>> 1;
      const end = offset + (size >>> 1);

      const plain = isExtra || production === 0;
      const alias = plain ? 0 : (HEAPU16[(aliases >>> 1) + production * aliasesPerProduction + position] as number);
      const role = isExtra ? "" : ((plain ? undefined : fieldOf(production, position)) ?? outerRole);
      if (alias !== 0 || (flags & (isInline ? INLINE.visible : DATA.visible)) !== 0) {
        const symbol =
          alias || ((isInline ? HEAPU8[slot + INLINE.symbol] : HEAPU16[(child + DATA.symbol) >>> 1]) as number);
        const isError = symbol === ERROR_SYMBOL;
        const isNamed = isError || HEAPU8[symbolMetadata + 3 * symbol + 1] !== 0;
        const node = new SyntaxNode(
          source,
          parent,
          isError ? "ERROR" : (types[symbol] as string),
          isNamed,
          role,
          offset,
          end,
        );
        stack[top++] = node;
        if (isNamed) onNamed(node);
        if (!isInline) {
          if ((depth + 1) % LEVELS_AT_ONCE === 0) postponed.push({ data: child, node, depth: depth + 1 });
          else readNode(child, offset, node, depth + 1);
        }
      } else if (!isInline) readChildren(child, offset, parent, role, depth);
      if (!isExtra) position++;
      offset = end;
    }
  };

  const { id, type, startIndex, endIndex } = tree.rootNode;
  const root = new SyntaxNode(source, undefined, type, true, "", startIndex, endIndex);
  if ((u8(id) & INLINE.flag) === 0) readNode(u32(id), startIndex, root, 0);
  for (const { data, node, depth } of postponed) readNode(data, node.start, node, depth);
  return root;
}

const names = new WeakMap<Grammar, string[]>();

/** As property keys the names are interned, which makes a `switch` on them a comparison of pointers. */
function typeNames(grammar: Grammar): string[] {
  const known = names.get(grammar);
  if (known) return known;
  const interned = Array.from(grammar.types, (name) => Object.keys({ [name ?? ""]: 0 })[0] ?? "");
  names.set(grammar, interned);
  return interned;
}
