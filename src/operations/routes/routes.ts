import { compare } from "../../graph/collections.ts";
import { RpgraphError } from "../../graph/errors.ts";
import type { GraphNode } from "../../graph/types.ts";
import { type Context, checkCount } from "../../indexer/query-context.ts";
import { plainPath } from "../../link/routing/paths.ts";
import { publicNode, routeNode } from "../../store/nodes.ts";
import { ANY_ROUTE, type StoredRoute } from "../../store/routes.ts";
import type { Store } from "../../store/store.ts";
import { dependentsOf } from "../shared/neighbors.ts";
import { parseRequest, RouteFinder } from "../shared/urls.ts";

const MAX_TEXT = 2000;

export interface RoutesOptions {
  /** The most routes to give. By default, all. */
  limit?: number;
}

export interface Route extends GraphNode {
  /** In capitals, or `ANY`. */
  method: string;
  /** The URL's path, with each parameter as `{name}`. `path` is the file that declares the route. */
  url: string;
  framework: string;
  /** The name by which code asks for its URL. */
  name?: string;
  /** The IDs of what it invokes: its handler or, if it is `inline`, what the handler calls. */
  handlers: string[];
  /** The IDs of the code and templates that request it or link to it, tests last. */
  callers: string[];
  /** How many of the callers are tests. */
  tests: number;
  /** The IDs of code whose request may reach it, or another route. */
  possibleCallers: string[];
  /** Its handler is written in place. */
  inline?: true;
  /** Its router is mounted nowhere that can be seen, or a piece of its path is computed. */
  partial?: true;
  /** It belongs to tests, examples or vendored code. */
  apart?: true;
}

export interface RoutesResult {
  routes: Route[];
  /** How many routes match, before `limit`. */
  total: number;
  /** How many requests have a URL that could not be worked out, and so may reach any route. */
  unresolvedRequests: number;
}

function byPath(a: StoredRoute, b: StoredRoute): number {
  return (
    Number(a.role !== "source") - Number(b.role !== "source") || compare(a.pattern, b.pattern) || compare(a.id, b.id)
  );
}

/** The routes that would answer a URL, then those that hold the text in their path, name or handler's name. */
function matching(store: Store, all: StoredRoute[], text: string): StoredRoute[] {
  const request = parseRequest(text);
  const answering = request ? RouteFinder.of(store).find(request) : [];
  if (request?.isCertain && answering.length > 0) return answering;
  const piece = (request?.path ?? text).toLowerCase();
  const holds = (...texts: string[]): boolean => texts.some((each) => each.toLowerCase().includes(piece));
  const allowed = all.filter(({ method }) => !request?.method || method === request.method || method === "ANY");
  const inPath = allowed.filter((route) => route.method === text || holds(plainPath(route.pattern)));
  const found = new Map([...answering, ...inPath].map((route) => [route.n, route]));
  if (found.size > 0 || request) return [...found.values()];
  return all.filter(({ n, name = "", path }) => holds(name, path, ...invokedBy(store, n)));
}

function invokedBy(store: Store, n: number): string[] {
  return store.links.from(n).flatMap(({ kind, target }) => (kind === "invokes" ? store.nodes.at(target).id : []));
}

function describe(store: Store, route: StoredRoute): Route {
  const { n, method, pattern, framework, name, label, inline, partial, role } = route;
  const node = routeNode(route);
  const callers = [...new Map(dependentsOf(store, node).map(({ node }) => [node.id, node.role === "test"]))];
  const possible = store.links.unresolvedNamed(label).map(({ source }) => store.nodes.at(source).id);
  return {
    ...publicNode(node),
    method,
    url: plainPath(pattern),
    framework,
    ...(name && { name }),
    handlers: invokedBy(store, n),
    callers: callers.sort((a, b) => Number(a[1]) - Number(b[1])).map(([id]) => id),
    tests: callers.filter(([, isTest]) => isTest).length,
    possibleCallers: [...new Set(possible)].sort(compare),
    ...(inline && { inline }),
    ...(partial && { partial }),
    ...(role !== "source" && { apart: true }),
  };
}

/** The application's routes, each with its handlers and callers. */
export function routes({ store }: Context, text = "", options: RoutesOptions = {}): RoutesResult {
  const limit = checkCount("limit", options.limit ?? -1, 1, true);
  if (text.length > MAX_TEXT) throw new RpgraphError("usage", `A URL or path has at most ${MAX_TEXT} characters.`);
  const all = store.routes.all().sort(byPath);
  const found = text.trim() ? matching(store, all, text.trim()) : all;
  return {
    routes: found.slice(0, limit).map((route) => describe(store, route)),
    total: found.length,
    unresolvedRequests: store.links.unresolvedNamed(ANY_ROUTE).length,
  };
}
