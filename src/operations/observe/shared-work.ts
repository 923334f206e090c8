// Work that is done once for many tests is recorded for the first of them only. This credits it to the others too.
import { append } from "../../graph/collections.ts";
import { walk } from "../../graph/walk.ts";
import type { StoredNode } from "../../store/nodes.ts";
import type { Code } from "../impact/code.ts";

/** What each test ran. */
export type Sets = Map<StoredNode, Set<StoredNode>>;

const CACHING = /cache|memoi[sz]e/i;

/** A test that ran a caller of a caching function may have got a result that was computed for another test. */
export function addCached(code: Code, ran: Sets): void {
  const everRun = new Set<StoredNode>();
  for (const nodes of ran.values()) for (const node of nodes) everRun.add(node);
  for (const cached of everRun) {
    if (!code.definition(cached)?.entry.decorators.some((name) => CACHING.test(name))) continue;
    const ranWith = new Set([...ran.values()].flatMap((nodes) => (nodes.has(cached) ? [...nodes] : [])));
    const work = calledBy(code, cached, (node) => ranWith.has(node));
    const callers = code.edgesTo(cached).map(({ source }) => code.at(source));
    for (const [test, nodes] of ran) {
      if (nodes.has(cached) || !callers.some((caller) => caller === test || nodes.has(caller))) continue;
      for (const node of work) nodes.add(node);
    }
  }
}

/** A fixture or set-up method may serve many tests. */
export function addSharedSetUp(code: Code, ran: Sets, ranInSetUp: Sets): void {
  if (ranInSetUp.size === 0) return;
  const served = new Map<StoredNode, StoredNode[]>();
  const setUps = new Map([...ran.keys()].map((test) => [test, setUpOf(code, test)]));
  for (const [test, some] of setUps) for (const setUp of some) append(served, setUp, test);
  const inSetUp = new Set([...ranInSetUp.values()].flatMap((nodes) => [...nodes]));
  const mayHaveRun = (node: StoredNode): boolean => inSetUp.has(node) || node.kind === "route" || node.role === "test";
  const called = new Map([...served.keys()].map((setUp) => [setUp, calledBy(code, setUp, mayHaveRun)]));
  for (const [setUp, tests] of served) {
    const first = tests.filter((test) => ran.get(test)?.has(setUp));
    const sets = (first.length > 0 ? first : tests).map((test) => ranInSetUp.get(test) ?? new Set<StoredNode>());
    const all = new Set(sets.flatMap((set) => [...set]));
    // Where the set-up code itself was measured, its share is what ran every time that it did.
    const always = [...all].filter((node) => first.length === 0 || sets.every((set) => set.has(node)));
    // A test's fixtures are recorded as one, so what the edges give to others alone is taken out.
    const others = [...new Set(tests.flatMap((test) => (ranInSetUp.has(test) && setUps.get(test)) || []))];
    const shared = always.filter(
      (node) => called.get(setUp)?.has(node) || !others.some((other) => called.get(other)?.has(node)),
    );
    for (const test of tests) for (const node of shared) ran.get(test)?.add(node);
  }
}

/** What a node's edges lead to, through nodes that `counts`. */
function calledBy(code: Code, start: StoredNode, counts: (node: StoredNode) => boolean): Set<StoredNode> {
  const visits = walk([start], ({ n }) =>
    code.store.links.from(n).flatMap((edge) => {
      const node = code.at(edge.target);
      return counts(node) ? [{ node, edge }] : [];
    }),
  );
  return new Set(visits.keys());
}

function setUpOf(code: Code, test: StoredNode): StoredNode[] {
  const fixtures = walk([test], ({ n }) =>
    code.store.links.from(n).flatMap((edge) => {
      const target = code.definition(code.at(edge.target));
      return target?.file.testing.isFixture?.(target.entry) ? [{ node: target.node, edge }] : [];
    }),
  );
  const definition = code.definition(test);
  const type = test.kind === "class" ? definition : definition?.parent;
  const members = (type ? code.lineage(type) : []).flatMap(({ children }) => children);
  return [
    ...[...fixtures.keys()].slice(1),
    ...members.filter(({ file, entry }) => file.testing.isSetUp(entry)).map(({ node }) => node),
  ];
}
