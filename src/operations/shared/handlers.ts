import type { StoredNode } from "../../store/nodes.ts";
import type { Store } from "../../store/store.ts";

/** The definitions that a route hands its requests to. One whose handler is written in place has none. */
export function handlersOf(store: Store, route: Pick<StoredNode, "n">): StoredNode[] {
  if (store.routes.at(route.n)?.inline) return [];
  const edges = store.links.from(route.n).filter(({ kind }) => kind === "invokes");
  return edges.map(({ target }) => store.nodes.at(target));
}
