import { RpgraphError } from "../../graph/errors.ts";
import { featurePathOf, fileId } from "../../graph/ids.ts";
import type { GraphNode, Lines } from "../../graph/types.ts";
import type { Context } from "../../indexer/query-context.ts";
import { publicNode, type StoredNode } from "../../store/nodes.ts";
import { readText } from "../../workspace/read.ts";
import { handlersOf } from "../shared/handlers.ts";
import {
  type Dependency,
  dependenciesOf,
  dependentsOf,
  type PossibleUse,
  possibleUsesOf,
} from "../shared/neighbors.ts";
import { resolveId } from "../shared/resolve.ts";
import { joinMethods, resolveMany } from "../shared/resolve-many.ts";
import { withVersions } from "../shared/versions.ts";
import type { WithVersions } from "../shared/versions-text.ts";
import { repositoryView } from "../shared/view.ts";

const LINES_AROUND = 20;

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
  /** The lines that `source` holds, where only some of a file were asked for. */
  excerpt?: Lines;
  /** For a route: the definitions that handle it. */
  handledBy?: FetchedNode[];
}

export interface FetchResult extends WithVersions {
  results: FetchedNode[];
}

export async function fetchNodes(context: Context, ids: string[]): Promise<FetchResult> {
  if (ids.length === 0) throw new RpgraphError("usage", "Give at least one node to fetch.");
  const results: FetchedNode[] = [];
  for (const text of joinMethods(ids)) {
    const excerpt = await fetchLines(context, text);
    results.push(...(excerpt ? [excerpt] : (await resolveMany(context, [text])).map((id) => fetchNode(context, id))));
  }
  const edges = results.flatMap(({ dependencies, dependents }) => [...dependencies, ...dependents]);
  return withVersions(context, { results }, () => edges.flatMap(({ from, to }) => [from, to]));
}

function fetchNode(context: Context, id: string): FetchedNode {
  const node = context.store.nodes.get(id);
  if (!node) return fetchFeature(context, id);
  return node.kind === "route" ? fetchRoute(context, node) : fetchCode(context, node);
}

/** `path:10-40` is those lines of a file. A resource has no definitions, so there `path:10` is the lines around one. */
async function fetchLines(context: Context, text: string): Promise<FetchedNode | undefined> {
  const [, path, from, to] = /^([^:]+):(\d+)(?:[-:](\d+))?$/.exec(text) ?? [];
  if (path === undefined || context.store.nodes.get(text)) return undefined;
  const file = context.store.nodes.get(await resolveId(context, path));
  if (file?.localId !== "" || (to === undefined && file.kind !== "resource")) return undefined;
  const [first, last, end] = [Number(from), Number(to ?? from), file.lines[1]];
  if (first < 1 || first > end || last < first) {
    throw new RpgraphError("usage", `${file.path} has lines 1 to ${end}. Give a range of them, such as 1-${end}.`);
  }
  const margin = to === undefined ? LINES_AROUND : 0;
  const excerpt: Lines = [Math.max(1, first - margin), Math.min(end, last + margin)];
  return { ...fetchCode(context, file), source: linesOf(readText(context.root, file.path) ?? "", excerpt), excerpt };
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

function fetchRoute(context: Context, route: StoredNode): FetchedNode {
  const handledBy = handlersOf(context.store, route).map((handler) => fetchCode(context, handler));
  const featurePath = handledBy[0]?.featurePath ?? context.store.hierarchy.placeOf(fileId(route.path)) ?? "";
  return { ...fetchCode(context, route), doc: handledBy[0]?.doc ?? "", featurePath, handledBy };
}

function fetchFeature({ store }: Context, id: string): FetchedNode {
  const view = repositoryView(store);
  const members = view.edges(id, "dependencies").map(({ to }) => ({ ...view.node(to), signature: "" }));
  const empty = { source: "", signature: "", doc: "", dependencies: [], dependents: [], possible: [] };
  return { ...view.node(id), ...empty, featurePath: featurePathOf(id), members };
}
