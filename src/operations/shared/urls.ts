// Finds the routes that a user means by a URL, by a method and a path, or by a route's ID in any router's spelling.
import { groupBy } from "../../graph/collections.ts";
import { type Fit, Matcher } from "../../link/routing/match.ts";
import { patternOf } from "../../link/routing/paths.ts";
import { routeNode, type StoredNode } from "../../store/nodes.ts";
import type { StoredRoute } from "../../store/routes.ts";
import type { Store } from "../../store/store.ts";

export interface TypedRequest {
  method?: string;
  path: string;
  /** It has a method, a host or `route:`, so it is no file's path. */
  isCertain: boolean;
  /** The number in `#2`. */
  count?: string;
}

const METHODS = "GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|TRACE|CONNECT|ANY";
const HOST = String.raw`(?:https?|wss?)://[^/\s]+|(?:localhost|[\w.-]+(?=:\d{2,5}/))(?::\d+)?(?=/)`;
const REQUEST = new RegExp(
  String.raw`^(route: ?)?(?:(${METHODS})[\s:]+|(${METHODS})(?=/))?(${HOST})?(\S*)(?: HTTP/[\d.]+)?$`,
  "i",
);
const IN_PROSE = new RegExp(
  String.raw`(?:\b(?:${METHODS})[ \t]+["'\x60]?)?(?:\bhttps?://[^/\s]{1,200}|\blocalhost:\d+|(?<![\w./<~*-]))/[\w{:<[][^\s"'\x60),;]{0,300}`,
  "g",
);
const MAX_LENGTH = 2000;
const MAX_PROSE = 50_000;
const MAX_IN_PROSE = 50;
/** How many segments a proxy may have put before the application's own path. */
const MAX_PREFIX = 3;

/** Undefined for text that is no request: words, a name or a relative path. */
export function parseRequest(text: string): TypedRequest | undefined {
  const plain = text.length > MAX_LENGTH ? "" : text.trim().replace(/["'`]/g, "");
  const [, prefix, spaced, joined, host, rest] = REQUEST.exec(plain) ?? [];
  // `options/page.ts` is a path, and "get user" is a question.
  const method = (spaced ?? (prefix ? joined : undefined))?.toUpperCase();
  if (rest === undefined || (joined && !prefix)) return undefined;
  if (!host && !rest.startsWith("/") && !(prefix || (method && (rest.includes("/") || method === spaced))))
    return undefined;
  const path = `/${rest.replace(/(#|\?(?![}/]|$)).*/, "").replace(/^\/+/, "")}`;
  return {
    method,
    path,
    isCertain: Boolean(prefix || method || host),
    count: host ? undefined : /#(\d+)$/.exec(rest)?.[1],
  };
}

/** A path with its parameters made alike, whether they are written `{id}`, `:id`, `<int:id>`, `[id]` or `${id}`. */
function shapeOf(path: string): string {
  const pattern = patternOf([path.replace(/\$(?=\{)/g, "").replace(/\[+(?:\.\.\.)?(\w+)\]+/g, "{$1}")]);
  return pattern.replace(/\{[^}]*\}/g, "{}").replace(/\/$/, "");
}

/** For each method, the route that a router would choose. Routes that tie belong to different applications. */
function best(fits: Fit<StoredRoute>[], request: TypedRequest): StoredRoute[] {
  const own = fits.filter(({ route }) => route.role === "source");
  const groups = groupBy(own.length > 0 ? own : fits, ({ route }) => request.method ?? route.method);
  const top = fits[0]?.literals ?? 0;
  return [...groups.values()]
    .flatMap((group) => group.filter(({ score }) => score === group[0]?.score))
    .filter(({ literals }) => request.method || own.length < fits.length || literals >= top)
    .map(({ route }) => route);
}

export class RouteFinder {
  private readonly routes: StoredRoute[];
  private readonly matcher: Matcher<StoredRoute>;
  private readonly byShape: Map<string, StoredRoute[]>;

  private constructor(routes: StoredRoute[]) {
    this.routes = routes;
    this.matcher = new Matcher(routes);
    this.byShape = groupBy(routes, ({ pattern }) => pattern.replace(/\{[^}]*\}/g, "{}").replace(/\/$/, ""));
  }

  static of(store: Store): RouteFinder {
    return store.memo("route finder", () => new RouteFinder(store.routes.all()));
  }

  /** The routes that are written so, or else those that would answer it. Its prefix may be missing, or have more. */
  find(request: TypedRequest): StoredRoute[] {
    let all = this.whole(request);
    if (all.length === 0) all = best(this.byEnding(request), request);
    // A route of parameters alone takes any path, even a file's that was mistyped.
    if (all.length === 0 && request.isCertain) all = best(this.fits(request), request);
    return request.count ? all.filter(({ id }) => id.endsWith(`#${request.count}`)) : all;
  }

  /** The routes of the product that a text names in passing. A catch-all would take any link, so it does not count. */
  inProse(text: string): StoredRoute[] {
    if (this.routes.length === 0) return [];
    const mentions = [...new Set(text.slice(0, MAX_PROSE).match(IN_PROSE))].slice(0, MAX_IN_PROSE);
    const routes = mentions.flatMap((mention) => {
      const request = parseRequest(mention.replace(/[.:!?]+$/, ""));
      if (!request) return [];
      const found = this.whole(request);
      return found.length > 0 || !request.method ? found : best(this.byEnding(request), request);
    });
    return [...new Set(routes)].filter(({ role }) => role === "source");
  }

  private whole(request: TypedRequest): StoredRoute[] {
    const written = this.byShape.get(shapeOf(request.path)) ?? [];
    const [own, any] = [request.method, "ANY"].map((wanted) => written.filter(({ method }) => method === wanted));
    const named = (request.method ? (own?.length ? own : any) : written) ?? [];
    if (named.length === 0)
      return best(
        this.fits(request).filter(({ literals }) => literals > 0),
        request,
      );
    const product = named.filter(({ role }) => role === "source");
    return product.length > 0 && !request.count ? product : named;
  }

  private byEnding(request: TypedRequest): Fit<StoredRoute>[] {
    const segments = request.path.split("/");
    const tries = [this.fits(request, true)];
    for (let cut = 1; request.isCertain && cut <= Math.min(MAX_PREFIX, segments.length - 2); cut++) {
      tries.push(this.fits({ ...request, path: `/${segments.slice(cut + 1).join("/")}` }));
    }
    return tries.map((fits) => fits.filter(({ literals }) => literals > 0)).find((fits) => fits.length > 0) ?? [];
  }

  private fits({ method, path }: TypedRequest, anyPrefix = false): Fit<StoredRoute>[] {
    const wanted = method === "ANY" ? undefined : method;
    const real = shapeOf(path).replaceAll("{}", "0") + (path.endsWith("/") ? "/" : "");
    const fits = this.matcher.match(wanted, real, anyPrefix);
    // A router may take a format, as in `/stories/1.json`, with no word of it in the path.
    return fits.length > 0 ? fits : this.matcher.match(wanted, real.replace(/\.\w{2,5}$/, ""), anyPrefix);
  }
}

/** The routes that a whole text means, or none if it is no request. */
export function routesMeant(store: Store, text: string): StoredNode[] {
  const request = parseRequest(text);
  return request ? RouteFinder.of(store).find(request).map(routeNode) : [];
}

/** Why a request has no route, with the routes that come nearest. */
export function whyNoRoute(store: Store, request: TypedRequest): string {
  if (store.routes.count() === 0) return "No routes were found in this repository.";
  const others = RouteFinder.of(store).find({ path: request.path, isCertain: true });
  const ids = others.slice(0, 8).map(({ id }) => id);
  return ids.length > 0 ? `That path has:\n  ${ids.join("\n  ")}` : "`rpgraph routes` lists those that were found.";
}
