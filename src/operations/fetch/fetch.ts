import { RpgraphError } from "../../graph/errors.ts";
import { featurePathOf } from "../../graph/ids.ts";
import type { GraphNode, Lines } from "../../graph/types.ts";
import type { Context } from "../../indexer/query-context.ts";
import { publicNode, type StoredNode } from "../../store/nodes.ts";
import { readText } from "../../workspace/read.ts";
import {
  type Dependency,
  dependenciesOf,
  dependentsOf,
  type PossibleUse,
  possibleUsesOf,
} from "../shared/neighbors.ts";
import { resolveId } from "../shared/resolve.ts";
import { repositoryView } from "../shared/view.ts";

export interface FetchedMember extends GraphNode {
  signature: string;
}

export interface FetchedNode extends GraphNode {
  /** The node's lines as they are in the file, without numbers. "" for an abstract node. */
  source: string;
  featurePath: string;
  signature: string;
  doc: string;
  /** What it holds directly. */
  members: FetchedMember[];
  dependencies: Dependency[];
  dependents: Dependency[];
  /** Uses of its name that could not be resolved. */
  possible: PossibleUse[];
}

export interface FetchResult {
  results: FetchedNode[];
}

export async function fetchNodes(context: Context, ids: string[]): Promise<FetchResult> {
  if (ids.length === 0) throw new RpgraphError("usage", "Give at least one node to fetch.");
  const results: FetchedNode[] = [];
  for (const text of ids) {
    const id = await resolveId(context, text);
    const node = context.store.nodes.get(id);
    results.push(node ? fetchCode(context, node) : fetchFeature(context, id));
  }
  return { results };
}

export function linesOf(text: string, [first, last]: Lines): string {
  return text
    .split(/\r?\n/, last)
    .slice(first - 1)
    .join("\n");
}

function fetchCode({ root, store }: Context, node: StoredNode): FetchedNode {
  const outline = store.outline(node.path);
  const entries = new Map(outline?.entries.map((entry) => [entry.localId, entry]));
  const entry = entries.get(node.localId);
  return {
    ...publicNode(node),
    source: linesOf(readText(root, node.path) ?? "", node.lines),
    featurePath: store.hierarchy.placeOf(node.id) ?? "",
    signature: entry?.signature ?? "",
    doc: (entry ?? outline)?.doc ?? "",
    members: store.nodes
      .childrenOf(node)
      .map((child) => ({ ...publicNode(child), signature: entries.get(child.localId)?.signature ?? "" })),
    dependencies: dependenciesOf(store, node).map((each) => each.edge),
    dependents: dependentsOf(store, node).map((each) => each.edge),
    possible: possibleUsesOf(store, node),
  };
}

function fetchFeature({ store }: Context, id: string): FetchedNode {
  const view = repositoryView(store);
  const members = view.edges(id, "dependencies").map(({ to }) => ({ ...view.node(to), signature: "" }));
  const empty = { source: "", signature: "", doc: "", dependencies: [], dependents: [], possible: [] };
  return { ...view.node(id), ...empty, featurePath: featurePathOf(id), members };
}
