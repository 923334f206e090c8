// Puts the routes that a search names, by URL or by method and path, at the head of its results.
import type { Context } from "../../indexer/query-context.ts";
import { publicNode, routeNode, type StoredNode } from "../../store/nodes.ts";
import { pathMatcher } from "../../workspace/path-matcher.ts";
import { handlersOf } from "../shared/handlers.ts";
import { dependentsOf } from "../shared/neighbors.ts";
import type { SearchMatch, SearchOptions } from "./search.ts";

export interface RouteMatches {
  /** Each route with its handlers, and then the code that requests them. */
  matches: SearchMatch[];
  /** The texts are nothing but requests, so their words alone say little. */
  isWhole: boolean;
}

export async function routeMatches(context: Context, texts: string[], options: SearchOptions): Promise<RouteMatches> {
  const { root, store } = context;
  const isSought =
    !options.regex && !options.scopes?.length && !options.lines && texts.some((text) => text.includes("/"));
  if (!isSought || store.routes.count() === 0) return { matches: [], isWhole: false };
  const { RouteFinder, routesMeant } = await import("../shared/urls.ts");
  const meant = texts.map((text) => routesMeant(store, text));
  const routes = texts.flatMap((text, i) =>
    meant[i]?.length ? meant[i] : RouteFinder.of(store).inProse(text).map(routeNode),
  );
  const isWhole = meant.every((some) => some.length > 0);

  const related = (node: StoredNode, relation: string, route: StoredNode): SearchMatch => ({
    ...publicNode(node),
    relation: `${relation} ${route.name}`,
  });
  const all = [
    ...routes.flatMap((route) => [
      publicNode(route),
      ...handlersOf(store, route).map((node) => related(node, "handles", route)),
    ]),
    ...(isWhole ? routes : [])
      .flatMap((route) => dependentsOf(store, route).map(({ node }) => ({ node, route })))
      .sort((a, b) => Number(a.node.role === "test") - Number(b.node.role === "test"))
      .map(({ node, route }) => related(node, "requests", route)),
  ];
  const onPath = options.path
    ? pathMatcher(
        root,
        options.path,
        all.flatMap(({ path }) => path ?? []),
      )
    : undefined;
  const seen = new Set<string>();
  const matches = all.filter(({ id, path = "" }) => (onPath?.(path) ?? true) && !seen.has(id) && seen.add(id));
  return { matches, isWhole: isWhole && matches.length > 0 };
}
