import type { SyntaxNode } from "../../syntax/tree.ts";

/** Stands for a part of a word that is only known at run time. */
export const UNSEEN = "*";

/** The text of a word without its quotes, and with `UNSEEN` for each expansion. */
export function wordOf(node: SyntaxNode | undefined): string {
  switch (node?.type) {
    case undefined:
      return "";
    case "word":
    case "number":
    case "string_content":
      return node.text;
    case "raw_string":
      return node.text.slice(1, -1);
    case "string":
    case "concatenation":
    case "command_name":
      return node.parts.map(wordOf).join("");
    default:
      return UNSEEN;
  }
}

/** A path as far as it is written out. A computed folder at its start, as in `$DIR/lib.sh`, becomes one `UNSEEN`. */
export function pathIn(word: string): string | undefined {
  const path = word.slice(Math.max(0, word.lastIndexOf(UNSEEN)));
  return /^(\*\/)?[\w.@+-][\w.:/@+-]*$/.test(path) ? path : undefined;
}
