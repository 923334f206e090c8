import { posix } from "node:path";
import { groupBy } from "../../graph/collections.ts";
import { splitId } from "../../graph/ids.ts";
import type { ReachGraph } from "./graph.ts";

/** Pairs new members of a set with pinned ones that no longer exist. `gone` holds the shapes of those. */
export function renames(
  graph: ReachGraph,
  added: string[],
  gone: ReadonlyMap<string, string | undefined>,
): Map<string, string> {
  const was = new Map<string, string>();
  const left = new Set(gone.keys());
  const pair = (id: string, old: string | undefined): void => {
    if (old !== undefined && !was.has(id) && left.delete(old)) was.set(id, old);
  };
  const pairBy = (keyOf: (id: string, shape: string | undefined) => string | undefined): void => {
    const olds = groupBy(left, (old) => keyOf(old, gone.get(old)));
    for (const id of left.size > 0 ? added : []) {
      const key = was.has(id) ? undefined : keyOf(id, graph.shapeOf(id));
      if (key !== undefined) pair(id, olds.get(key)?.shift());
    }
  };
  // Many small definitions have one shape, so those that also kept their name or their file go first.
  pairBy((id, shape) => shape && `${shape} ${splitId(id).localId}`);
  pairBy((id, shape) => shape && `${shape} ${splitId(id).path}`);
  pairBy((_, shape) => shape);
  // What was edited on the way: it lies in a file of the same name, in something renamed, or around something renamed.
  pairBy((id) => (graph.nodes.get(id)?.path === undefined ? undefined : posix.basename(id)));
  for (const [id, old] of was) {
    const parent = graph.nodes.get(id)?.parent;
    const own = id.slice(parent?.length);
    if (parent !== undefined && added.includes(parent) && old.endsWith(own)) pair(parent, old.slice(0, -own.length));
    for (const inner of added) if (graph.nodes.get(inner)?.parent === id) pair(inner, old + inner.slice(id.length));
  }
  return was;
}
