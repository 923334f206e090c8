import { commentText } from "../../syntax/docs.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

/** What stands above an item. */
export interface Header {
  /** The first attribute. */
  first: SyntaxNode | undefined;
  doc: string;
  /** By dotted name, such as `tokio.main`. */
  attributes: Map<string, SyntaxNode>;
}

/** Doc comments and attributes may come in any order. Plain comments are documentation only where there is no other. */
export function headerOf(node: SyntaxNode): Header {
  const siblings = node.parent?.children ?? [];
  const above: SyntaxNode[] = [];
  for (let i = node.position - 1, below = node; i >= 0; i--) {
    const each = siblings[i] as SyntaxNode;
    // A remark at the end of an attribute's line does not part the attribute from its item.
    const before = siblings[i - 1];
    if (each.isComment && before?.type === "attribute_item" && before.source.lineAt(before.end - 1) === each.line)
      continue;
    const isNote = each.isComment && !each.field("inner") && standsDirectlyAbove(each, below);
    if (each.type !== "attribute_item" && !each.field("outer") && !isNote) break;
    above.unshift(each);
    below = each;
  }
  const items = above.filter((each) => !each.isComment);
  const docs = above.filter((each) => each.field("outer"));
  const attributes = items.flatMap((item) => item.childrenOf("attribute"));
  return {
    first: items[0],
    doc: textOf(docs.length > 0 ? docs : above.filter((each) => each.isComment)),
    attributes: new Map(attributes.map((each) => [each.parts[0]?.text.replaceAll("::", ".") ?? "", each])),
  };
}

/** A module's `//!` comments. */
export function innerDoc(root: SyntaxNode): string {
  return textOf(root.children.filter((each) => each.isComment && each.field("inner")));
}

function standsDirectlyAbove(comment: SyntaxNode, node: SyntaxNode): boolean {
  const { source, start, end } = comment;
  const before = source.text.slice(source.text.lastIndexOf("\n", start) + 1, start);
  return source.lineAt(end - 1) === node.line - 1 && before.trim() === "";
}

function textOf(comments: SyntaxNode[]): string {
  return comments
    .map((comment) => commentText(comment.text))
    .join("\n")
    .trim();
}
