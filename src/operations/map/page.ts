// Gathers what the architecture page says of each part, beyond the map itself.
import { append, compare, ensure, groupBy } from "../../graph/collections.ts";
import { featurePathOf, fileId, splitId } from "../../graph/ids.ts";
import type { Tie } from "../../graph/strongest.ts";
import { type GraphEdge, type GraphNode, isAbstract } from "../../graph/types.ts";
import { isApart, prefix } from "../../hierarchy/places.ts";
import { purposeFrom } from "../../hierarchy/purpose.ts";
import type { Context } from "../../indexer/context.ts";
import { exportGraph } from "../export/export.ts";
import { repositoryReachGraph } from "../reach/repository.ts";
import { reachSettings } from "../reach/settings.ts";
import { readingWorth } from "./definitions.ts";
import { checkDepth, type MapOptions, map } from "./map.ts";
import { mapMarkdown } from "./markdown.ts";
import { tiesAt } from "./ties.ts";

const FIRST_READS = 5;

/** Each list is by the feature path of a top part of the page. */
export interface PageFacts {
  ties: Tie[];
  /** The files that a runtime or a framework starts, by the reason. */
  entryPoints: Map<string, Map<string, string[]>>;
  routes: Map<string, string[]>;
  templates: Map<string, string[]>;
  firstReads: Map<string, { name: string; path: string; about?: string }[]>;
  /** Who wrote the map and its descriptions. */
  source: "derived" | "declared" | "model";
}

type PartOf = (id: string) => string | undefined;

function byPart(pairs: [part: string | undefined, value: string][]): Map<string, string[]> {
  const lists = new Map<string, string[]>();
  for (const [part, value] of pairs) if (part) append(lists, part, value);
  return new Map([...lists].map(([part, values]) => [part, [...new Set(values)].sort(compare)]));
}

async function entryPoints(context: Context, partOf: PartOf): Promise<PageFacts["entryPoints"]> {
  const settings = await reachSettings(undefined, context.settings.reach);
  // A library's whole public surface is no way in.
  const { channels } = await repositoryReachGraph(context, { ...settings, public_api: false });
  const roots = [...(channels.get("production") ?? [])].filter(([id]) => partOf(id));
  // A file is listed once, for the first reason that it or any of its definitions has.
  const files = [...groupBy(roots, ([id]) => splitId(id).path)].map(([path, own]) => ({ path, reason: own[0]?.[1] }));
  return new Map(
    [...groupBy(files, ({ path }) => partOf(fileId(path)) ?? "")].map(([part, own]) => [
      part,
      byPart(own.map(({ path, reason }) => [reason, path])),
    ]),
  );
}

/** The types and functions that most other files use, with a use of a member counting for its type. */
function firstReads(
  { store }: Context,
  nodes: GraphNode[],
  edges: GraphEdge[],
  partOf: PartOf,
): PageFacts["firstReads"] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const parents = new Map(edges.flatMap(({ from, to, kind }) => (kind === "contains" ? [[to, from]] : [])));
  const outermost = (id: string): string => {
    const parent = parents.get(id);
    return parent && byId.get(id)?.kind !== "class" && byId.get(parent)?.kind !== "file" ? outermost(parent) : id;
  };
  const users = new Map<string, Set<string>>();
  for (const { from, to, basis } of edges) {
    const [user, target] = [byId.get(from), byId.get(outermost(to))];
    if (!basis || !user?.path || !target || user.path === target.path || !partOf(from)) continue;
    if (target.kind === "class" || target.kind === "function") ensure(users, target.id, () => new Set()).add(user.path);
  }
  const worth = (id: string): number => {
    const [first = 0, last = 0] = byId.get(id)?.lines ?? [];
    return readingWorth(users.get(id)?.size ?? 0, 1 + last - first);
  };
  const ranked = [...users.keys()].filter(partOf).sort((a, b) => worth(b) - worth(a) || compare(a, b));
  const describe = (id: string): { name: string; path: string; about?: string } => {
    const { path, localId = "" } = splitId(id);
    const doc = store.outline(path)?.entries.find((entry) => entry.localId === localId)?.doc ?? "";
    const node = byId.get(id);
    return { name: localId, path, about: node?.origin === "model" ? node.features[0] : purposeFrom(doc, localId) };
  };
  return new Map(
    [...groupBy(ranked, (id) => partOf(id) ?? "")].map(([part, ids]) => [
      part,
      ids.slice(0, FIRST_READS).map(describe),
    ]),
  );
}

/** The architecture page, as Markdown. */
export async function mapPage(context: Context, options: MapOptions = {}): Promise<string> {
  const { store } = context;
  checkDepth(options.depth);
  // The page needs the levels below its last one, to know which add nothing.
  const result = map(context, { feature: options.feature });
  const focus = options.feature ? featurePathOf(result.areas[0]?.id ?? "") : undefined;
  const level = focus ? Math.min(3, focus.split("/").length + 1) : 1;
  const places = store.hierarchy.places();
  const { nodes, edges } = await exportGraph(context);
  const paths = new Map(nodes.flatMap(({ id, kind, path }) => (isAbstract(kind) || !path ? [] : [[id, path]])));
  const partOf: PartOf = (id) => {
    const place = places.get(paths.get(id) ?? "");
    return place && !isApart(place) ? prefix(place, level) : undefined;
  };
  const templates = new Set(
    store.files.resources
      .all()
      .filter(({ category }) => category === "template")
      .map(({ path }) => path),
  );
  const handlers = edges.filter(({ from, kind }) => kind === "invokes" && from.startsWith("route:"));
  const handled = new Set(handlers.map(({ from }) => from));
  const routes = [
    ...handlers.filter(({ from }) => partOf(from)),
    ...nodes.filter(({ id }) => id.startsWith("route:") && !handled.has(id)).map(({ id }) => ({ from: id, to: id })),
  ];
  const { origin, declared } = store.hierarchy.status();
  return mapMarkdown(result, options, {
    ties: tiesAt(store, places, level),
    entryPoints: await entryPoints(context, partOf),
    routes: byPart(routes.map(({ from, to }) => [partOf(to), from.slice("route:".length).replace(/#\d+$/, "")])),
    templates: byPart(
      edges
        .filter(({ to }) => templates.has(paths.get(to) ?? ""))
        .map(({ from, to }) => [partOf(from), paths.get(to) ?? to]),
    ),
    firstReads: firstReads(context, nodes, edges, partOf),
    source: origin === "model" ? "model" : declared ? "declared" : "derived",
  });
}
