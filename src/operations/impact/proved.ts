// Follows the edges from a change to all that depends on it.
import { ensure } from "../../graph/collections.ts";
import { walk } from "../../graph/walk.ts";
import type { StoredNode } from "../../store/nodes.ts";
import { type Dependency, UserFinder } from "../shared/neighbors.ts";
import type { Code } from "./code.ts";
import type { Selection } from "./selection.ts";
import type { Suite } from "./suite.ts";

export interface Reached {
  node: StoredNode;
  /** The IDs from a changed node to this one. */
  chain: string[];
  /** A step of the chain calls the base of an override, which only a test that leads to its type can run. */
  dispatched?: boolean;
}

/** A longer chain keeps both its ends, so that an answer grows with the number of nodes and not with its square. */
const MAX_CHAIN = 40;

function extended(chain: string[], id: string): string[] {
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
      const all = node && (seeds.has(id) || node.kind !== "file") ? finder.dependents(node) : [];
      // A page that links to a route does not run its handler.
      const users =
        node?.kind === "route" && !seeds.has(id) ? all.filter((user) => user.node.kind !== "resource") : all;
      for (const user of users) nodes.set(user.node.id, code.at(user.node.n));
      // An override must keep up with a changed method, but not with what that method calls.
      return [...users.map((user) => user.edge), ...(orphans.get(id) ?? [])]
        .filter((edge) => (edge.kind !== "overrides" || seeds.has(id)) && nodeOf(edge.from))
        .map((edge) => ({ node: edge.from, edge }));
    },
    depth,
  );
  const chains = new Map<string | undefined, string[]>();
  const statics = new Map<string, boolean>();
  const isStatic = (path: string): boolean => ensure(statics, path, () => linksStatically(code, path));
  const dispatched = new Set<string | undefined>();
  return [...visits].flatMap(([id, { from, edge }]) => {
    const via = edge?.via === undefined ? undefined : nodeOf(edge.via);
    if (dispatched.has(from) || (via?.kind === "method" && isStatic(nodeOf(from ?? "")?.path ?? "")))
      dispatched.add(id);
    const [node, chain] = [nodeOf(id), extended(chains.get(from) ?? [], id)];
    chains.set(id, chain);
    return node ? [{ node, chain, dispatched: dispatched.has(id) }] : [];
  });
}

function linksStatically(code: Code, path: string): boolean {
  const file = code.file(path);
  if (file?.testing.linksStatically !== "if imported") return file?.testing.linksStatically === true;
  return code.edgesTo(file.node).some(({ kind, source }) => kind === "imports" && code.at(source).role === "source");
}

/**
 * The tests that stand for what was reached, without those that cannot run it. A test that names changed code itself
 * always stays, since it may inspect that code without running it.
 */
export function provedTests(suite: Suite, reached: Reached[], selection: Selection): Map<StoredNode, Reached> {
  const ruledOut = new Set(selection.ruledOut);
  const proved = new Map<StoredNode, Reached>();
  for (const { node, chain, dispatched: needsType } of reached) {
    const isOut = (test: StoredNode): boolean =>
      needsType ? !selection.tests.has(test) : chain.length > 2 && ruledOut.has(test);
    const narrowed = (holder: StoredNode): StoredNode[] => {
      const tests = needsType || ruledOut.size > 0 ? suite.running(holder) : [];
      return tests.some(isOut) ? tests.filter((test) => !isOut(test)) : [holder];
    };
    for (const test of suite.standingFor(node).flatMap(narrowed))
      ensure(proved, test, () => ({ node: test, chain: extended(chain, test.id) }));
  }
  return proved;
}
