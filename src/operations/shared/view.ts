// The stored graph as the walks see it: nodes by ID, and with the edges that are derived from the stored ones.
import { ensure } from "../../graph/collections.ts";
import { featureId, featurePathOf, fileId } from "../../graph/ids.ts";
import type { GraphNode } from "../../graph/types.ts";
import { parentOf } from "../../hierarchy/places.ts";
import { publicNode, type StoredNode } from "../../store/nodes.ts";
import type { Store } from "../../store/store.ts";
import { type Dependency, dependenciesOf, type Neighbor, type PossibleUse, UserFinder } from "./neighbors.ts";
import { nodeOf } from "./resolve.ts";

/** A graph that can be explored: the repository's, or one made elsewhere. */
export interface GraphView {
  node(id: string): GraphNode;
  /** Without `kinds`, the edges that are worth following by default. */
  edges(id: string, direction: "dependencies" | "dependents", kinds?: string[]): Dependency[];
  possible(id: string): PossibleUse[];
  isTest(id: string): boolean;
  /** The methods of a class, with those that are written outside it. */
  methods(id: string): string[];
}

/** The repository's graph with all its kinds of edge, for one query. */
export function repositoryView(store: Store): GraphView {
  const finder = new UserFinder(store);
  const seen = new Map<string, StoredNode>();
  const stored = (id: string): StoredNode | undefined => seen.get(id) ?? store.nodes.get(id);
  const edgesOf = (neighbors: Neighbor[]): Dependency[] =>
    neighbors.map(({ node, edge }) => {
      seen.set(node.id, node);
      return edge;
    });
  // The finder gives a crowd of users only once, so a second walk must get the first one's answers.
  const known = { dependencies: new Map<string, Dependency[]>(), dependents: new Map<string, Dependency[]>() };
  const composes = (place: string, id: string): Dependency => ({ from: featureId(place), to: id, kind: "composes" });

  const below = (id: string, node: StoredNode | undefined): Dependency[] => {
    if (node) {
      const children = store.nodes.childrenOf(node);
      return edgesOf(children.map((child) => ({ node: child, edge: { from: id, to: child.id, kind: "contains" } })));
    }
    const place = featurePathOf(id);
    const inner = store.hierarchy.nodes().filter((each) => parentOf(each.place) === place);
    const placed = inner.length > 0 ? [] : store.hierarchy.placements(place);
    return [...inner.map((each) => featureId(each.place)), ...placed.map((each) => each.id)].map((to) =>
      composes(place, to),
    );
  };
  const above = (id: string, node: StoredNode | undefined): Dependency[] => {
    const place = node
      ? store.hierarchy.inFile(node.path).find((each) => each.id === id)?.place
      : parentOf(featurePathOf(id));
    const edges = place ? [composes(place, id)] : [];
    return node?.parent === undefined
      ? edges
      : [{ from: store.nodes.at(node.parent).id, to: id, kind: "contains" }, ...edges];
  };

  return {
    node: (id) => {
      const node = stored(id);
      return node ? publicNode(node) : (nodeOf(store, id) as GraphNode);
    },
    possible: (id) => {
      const node = stored(id);
      return node ? finder.possible(node) : [];
    },
    isTest: (id) => stored(id)?.role === "test",
    methods: (id) => {
      const node = stored(id);
      const inFile = node ? store.nodes.inFile(node.path) : [];
      return inFile.filter((each) => each.kind === "method" && each.id.startsWith(`${id}.`)).map((each) => each.id);
    },
    edges: (id, direction, kinds) => {
      const node = stored(id);
      const forward = direction === "dependencies";
      const proved =
        node && !kinds?.every((kind) => kind === "contains" || kind === "composes")
          ? ensure(known[direction], id, () => edgesOf(forward ? dependenciesOf(store, node) : finder.dependents(node)))
          : [];
      const files = node?.kind === "file" ? store.links.filesLinkedWith(node.n, direction).map(fileId) : [];
      // By default, `depends_on` only adds the files that no other edge shows.
      const shown = new Set(kinds ? [] : proved.map((edge) => (forward ? edge.to : edge.from)));
      const derived = files
        .filter((other) => !shown.has(other))
        .map((other): Dependency => ({ from: forward ? id : other, to: forward ? other : id, kind: "depends_on" }));
      // What holds a definition does not depend on it, so the way up is taken only on request.
      const structure = forward ? below(id, node) : kinds || !node ? above(id, node) : [];
      // A budget cuts from the end, and references say least.
      return [...proved, ...derived, ...structure]
        .filter((edge) => !kinds || kinds.includes(edge.kind))
        .sort((a, b) => Number(a.kind === "references") - Number(b.kind === "references"));
    },
  };
}
