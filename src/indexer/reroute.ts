// Works out the routes again, with the edges from them to their handlers and from requests to them.
import { ensure } from "../graph/collections.ts";
import type { DependencyKind } from "../graph/types.ts";
import { solveRouting } from "../link/routing/routing.ts";
import { DamagedCache } from "../store/database.ts";
import { type FileLinks, packLinks } from "../store/links.ts";
import type { StoredNode } from "../store/nodes.ts";
import { ANY_ROUTE, ROUTING_FILE } from "../store/routes.ts";
import type { Store } from "../store/store.ts";

type End = Pick<StoredNode, "n" | "file">;

export function reroute(store: Store, clones: readonly string[]): void {
  const { routes, matches } = solveRouting(store.routes.allFacts(), clones);
  const nodes = new Map<string, StoredNode>();
  const node = (id: string): StoredNode =>
    ensure(nodes, id, () => {
      const found = store.nodes.get(id);
      if (!found) throw new DamagedCache(`routing names a missing node "${id}"`);
      return found;
    });
  const ends = new Map(routes.map((route, i): [string, End] => [route.id, { n: -1 - i, file: node(route.from).file }]));
  const edges = new Map<string, FileLinks["edges"][number]>();
  const edge = (from: End, to: End, kind: DependencyKind, lines: number[]): void => {
    const found = ensure(edges, `${from.n} ${to.n} ${kind}`, (): FileLinks["edges"][number] => {
      return { source: from.n, target: to.n, kind, basis: "framework", sites: [], files: [from.file, to.file] };
    });
    found.sites = [...new Set([...found.sites, ...lines])].sort((a, b) => a - b);
  };

  store.routes.replace(
    routes.map(({ id, method, pattern, label, framework, from, lines = node(from).lines, name, partial, inline }) => [
      id,
      node(from).file,
      { method, pattern, label, framework, declaredIn: from, lines, name, partial, inline },
    ]),
  );
  for (const route of routes) {
    for (const { id, kind, sites } of route.handlers) edge(ends.get(route.id) as End, node(id), kind, sites);
  }
  const unresolved: FileLinks["unresolved"] = [];
  for (const { from, line, routes: reached, proved } of matches) {
    if (proved) for (const { id } of reached) edge(node(from), ends.get(id) as End, "invokes", [line]);
    const names = proved ? [] : reached.length > 0 ? reached.map((route) => route.label) : [ANY_ROUTE];
    for (const name of new Set(names)) unresolved.push({ source: node(from).n, name, line, call: true });
  }
  const links = { edges: [...edges.values()], unresolved, resolvedCalls: 0, lookups: new Int32Array() };
  store.links.put(ROUTING_FILE, packLinks(ROUTING_FILE, links));
}
