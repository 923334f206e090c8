import { featureId, featurePathOf, fileId } from "../../graph/ids.ts";
import type { GraphNode } from "../../graph/types.ts";
import { parentOf } from "../../hierarchy/places.ts";
import { publicNode, type StoredNode } from "../../store/nodes.ts";
import type { Store } from "../../store/store.ts";
import type { GraphView } from "../explore/explore.ts";
import { type Dependency, dependenciesOf, type Neighbor, UserFinder } from "./neighbors.ts";
import { nodeOf } from "./resolve.ts";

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
    edges: (id, direction, kinds) => {
      const node = stored(id);
      const forward = direction === "dependencies";
      const proved = node ? edgesOf(forward ? dependenciesOf(store, node) : finder.dependents(node)) : [];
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
