// Follows the edges from a change to all that depends on it.
import { ensure } from "../../graph/collections.ts";
import { walk } from "../../graph/walk.ts";
import type { StoredNode } from "../../store/nodes.ts";
import { type Dependency, UserFinder } from "../shared/neighbors.ts";
import type { Code } from "./code.ts";

export interface Reached {
  node: StoredNode;
  /** The IDs from a changed node to this one. */
  chain: string[];
}

/** A longer chain keeps both its ends, so that an answer grows with the number of nodes and not with its square. */
const MAX_CHAIN = 40;

export function extended(chain: string[], id: string): string[] {
  if (chain.at(-1) === id) return chain;
  return chain.length < MAX_CHAIN ? [...chain, id] : [...chain.toSpliced(MAX_CHAIN / 2, 1), id];
}

/** Nearest first, beginning with the changed nodes that still exist. */
export function dependentsOfChange(
  code: Code,
  seeds: ReadonlySet<string>,
  orphans: Map<string, Dependency[]>,
  depth: number,
): Reached[] {
  const nodes = new Map<string, StoredNode | undefined>();
  const nodeOf = (id: string): StoredNode | undefined => ensure(nodes, id, () => code.node(id));
  const finder = new UserFinder(code.store);
  const visits = walk(
    seeds,
    (id) => {
      const node = nodeOf(id);
      // A file is affected by what it imports. That alone does not affect the files that import it in turn.
      const users = node && (seeds.has(id) || node.kind !== "file") ? finder.dependents(node) : [];
      for (const user of users) nodes.set(user.node.id, code.at(user.node.n));
      // An override must keep up with a changed method, but not with what that method calls.
      return [...users.map((user) => user.edge), ...(orphans.get(id) ?? [])]
        .filter((edge) => (edge.kind !== "overrides" || seeds.has(id)) && nodeOf(edge.from))
        .map((edge) => ({ node: edge.from, edge }));
    },
    depth,
  );
  const chains = new Map<string | undefined, string[]>();
  return [...visits].flatMap(([id, { from }]) => {
    const [node, chain] = [nodeOf(id), extended(chains.get(from) ?? [], id)];
    chains.set(id, chain);
    return node ? [{ node, chain }] : [];
  });
}
