// Generated code has unions, sums and `else if` ladders of thousands of links. They are flat to a reader, but a grammar
// nests each link in the last. This cuts such a chain into short runs that stand side by side, so that extractors can recurse.
import { SyntaxNode } from "./tree.ts";

/** No grammar has this type, so an extractor looks inside it and takes its value for unknown. */
const CHAIN = "chain";
const LINKS_IN_RUN = 50;
/** What stands in these places is really inside its parent, with a scope of its own. */
const NESTED_ROLES = new Set(["body", "consequence"]);

type Side = "start" | "end";

function childAt(node: SyntaxNode, side: Side): SyntaxNode | undefined {
  return node.children.at(side === "start" ? 0 : -1);
}

/** The nodes of one type that each begin or end the one before, directly or inside a clause such as `else`. */
function linksFrom(head: SyntaxNode, side: Side): SyntaxNode[] {
  const links: SyntaxNode[] = [];
  for (let link: SyntaxNode | undefined = head; link?.type === head.type; ) {
    links.push(link);
    const child = childAt(link, side);
    if (!child || NESTED_ROLES.has(child.role)) break;
    link = child.type === head.type ? child : childAt(child, side);
  }
  return links;
}

/** Puts an empty node of the type `chain` in the place of another. */
function replace(node: SyntaxNode, start: number, end: number): SyntaxNode {
  const standIn = new SyntaxNode(node.source, undefined, CHAIN, true, node.role, start, end);
  node.parent?.children.splice(node.position, 1, standIn);
  return Object.assign(standIn, { parent: node.parent });
}

function cut(head: SyntaxNode, links: SyntaxNode[], side: Side): SyntaxNode[] {
  const chain = replace(head, head.start, head.end);
  const runs = links.filter((_, index) => index % LINKS_IN_RUN === 0);
  for (const run of runs) {
    if (run !== head) {
      // What held this run now stops where the run begins.
      const edge = side === "start" ? run.end : run.start;
      let above = replace(run, edge, edge).parent;
      for (; above && above !== chain; above = above.parent) Object.assign(above, { [side]: edge });
    }
    Object.assign(run, { parent: chain, role: "" });
  }
  chain.children = side === "start" ? runs.reverse() : runs;
  return runs;
}

/** Cuts every long chain below `root`. False if the tree is deeper than `maxDepth` all the same. */
export function flattenChains(root: SyntaxNode, maxDepth: number): boolean {
  const pending: [SyntaxNode, number][] = [[root, 0]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, depth] = next;
    if (depth > maxDepth + 1) return false;
    let children = node.children;
    for (const side of ["start", "end"] as const) {
      const links = children === node.children && node.parent ? linksFrom(node, side) : [];
      if (links.length > LINKS_IN_RUN) children = cut(node, links, side);
    }
    for (const child of children) pending.push([child, depth + 1]);
  }
  return true;
}
