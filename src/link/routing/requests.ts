// Ties each request to the route that would answer it.
import { cloneName, cloneOf } from "../../graph/clones.ts";
import { groupBy } from "../../graph/collections.ts";
import { roleOf } from "../../languages/roles.ts";
import { nearness } from "../scopes.ts";
import { COMPUTED, type Fit, Matcher, pathOf } from "./match.ts";
import { isComputed, literalOf, type Objects } from "./objects.ts";
import type { LinkedForward, LinkedRequest, Match, Piece, Route, RoutingFile } from "./types.ts";

/** The hosts by which code and tests mean the application itself. */
const OWN_HOST = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|test|testserver|\0+)(:[\d\0]*)?\0*$/;
/** A name that only the network of a cluster or a compose file knows. */
const SERVICE_HOST = /^([\w-]+)((\.[\w-]+)*\.(local|internal|svc))?(:[\d\0]*)?\0*$/;
const MAX_POSSIBLE = 12;
const MAX_FORWARDING = 5;

export interface Request extends LinkedRequest {
  file: Pick<RoutingFile, "path" | "isTest">;
}

type Forward = LinkedForward & { file: RoutingFile };

export function matchRequests(
  files: RoutingFile[],
  objects: Objects,
  routes: Route[],
  clones: readonly string[],
): Match[] {
  if (routes.length === 0) return [];
  const matcher = new Matcher(routes);
  const lastName = (name = ""): string => name.replace(/^.*[.:]/, "");
  const byName = groupBy(routes, (route) => lastName(route.name));
  const serving = new Set(routes.map(({ path }) => cloneOf(clones, path)));
  return sentRequests(files, objects).flatMap((request) => {
    const { from, line, name, file } = request;
    const home = cloneOf(clones, file.path);
    const isOwn = ({ path }: Route): boolean => cloneOf(clones, path) === home;
    const found = name
      ? matchName(request, byName.get(lastName(literalOf(name)))?.filter(isOwn) ?? [])
      : clones.length > 0
        ? matchAcross(request, matcher, clones, serving.has(home))
        : matchUrl(request, matcher);
    return found ? [{ from, line, ...found }] : [];
  });
}

/** Every request, with its client's base in its URL, and as sent by the code that gives the path. */
export function sentRequests(files: RoutingFile[], objects: Objects): Request[] {
  const forwards = groupBy(
    files.flatMap((file) => file.forwards.map((forward) => ({ ...forward, file }))),
    (forward) => forward.callee,
  );
  return files
    .flatMap((file) => file.requests.flatMap((request) => withBases({ ...request, file }, objects)))
    .flatMap((request) => withCallers(request, forwards, 0));
}

/** None if what sends it cannot be traced to a client. */
function withBases(request: Request, objects: Objects): Request[] {
  const { on, url = [], file, framework, certain } = request;
  if (!on) return [request];
  const bases = new Map(objects.in(on, file.path, framework).map(({ prefix = [] }) => [literalOf(prefix), prefix]));
  if (bases.size === 0) return certain === "everywhere" || (certain && file.isTest) ? [request] : [];
  const isAbsolute = /^\w+:\/\//.test(literalOf(url));
  return [...bases.values()].map((base) =>
    isAbsolute || base.length === 0 ? request : { ...request, url: [...base, "/", ...url] },
  );
}

const isParameter = (piece: Piece): boolean => typeof piece !== "string" && piece.parameter !== undefined;

/** A function that is handed the path sends its callers' requests. One that is handed only an ID sends its own. */
function withCallers(request: Request, forwards: Map<string, Forward[]>, depth: number): Request[] {
  const { url, method, from } = request;
  const calls = url?.some(isParameter) && depth < MAX_FORWARDING ? (forwards.get(from) ?? []) : [];
  const sent = calls.flatMap((call): Request[] => {
    const given = (piece: Piece): Piece[] | undefined =>
      typeof piece === "string" ? undefined : (call.args[piece.parameter ?? -1] ?? undefined);
    const fill = (pieces: Piece[] = []): Piece[] =>
      pieces.flatMap((piece) => given(piece) ?? [typeof piece === "string" ? piece : { name: piece.name }]);
    const isPath = (pieces: Piece[] = []): boolean =>
      literalOf(pieces).includes("/") || (pieces.some(isParameter) && !/[^?/]\/\?/.test(literalOf(url)));
    if (call.from === from || !url?.some((piece) => isPath(given(piece)))) return [];
    const filled = method && fill(method);
    const named = call.method !== undefined && (!filled || isComputed(filled)) ? [call.method] : filled;
    return withCallers({ ...request, ...call, url: fill(url), method: named }, forwards, depth + 1);
  });
  return sent.length > 0 ? sent : [request];
}

type Found = Pick<Match, "routes" | "proved"> | undefined;

function methodOf({ method }: Request): string | undefined {
  // A constant of a library, such as `MethodPost`, says by its name what it holds.
  const [only] = method ?? [];
  const word = typeof only === "object" ? /^(?:Method)?([A-Z][A-Za-z]+)$/.exec(only.name)?.[1] : only;
  return word && /^(get|post|put|patch|delete|head|options)$/i.test(word) ? word.toUpperCase() : undefined;
}

export const urlOf = ({ url = [] }: Request): string =>
  url.map((piece) => (typeof piece === "string" ? piece : COMPUTED)).join("");

const hostOf = (url: string): string | undefined => /^(?:\w+:)?\/\/([^/]*)/.exec(url)?.[1];

/**
 * Among several repositories, one's own routes come first, unless the host names another as a service. A test of a
 * repository that `serves` routes is testing those.
 */
export function matchAcross(
  request: Request,
  matcher: Matcher<Route>,
  clones: readonly string[],
  serves: boolean,
): Found {
  const home = cloneOf(clones, request.file.path);
  const isOwn = (route: Route): boolean => cloneOf(clones, route.path) === home;
  const isOffered = (route: Route): boolean => !isOwn(route) && roleOf(route.path) === "source";
  const host = hostOf(urlOf(request)) ?? "localhost";
  if (OWN_HOST.test(host)) {
    const own = matchUrl(request, matcher, ({ route }) => isOwn(route));
    if (own || (serves && request.file.isTest)) return own;
    return matchUrl(request, matcher, ({ route, literals }) => isOffered(route) && literals > 0);
  }
  const service = SERVICE_HOST.exec(host)?.[1]?.toLowerCase();
  if (!service) return undefined;
  const isNamed = (clone: string): boolean => cloneName(clone).toLowerCase() === service;
  if (clones.some(isNamed))
    return matchUrl(request, matcher, ({ route }) => isNamed(cloneOf(clones, route.path)), true);
  const found = matchUrl(request, matcher, ({ route, literals }) => isOffered(route) && literals > 0, true);
  return found && { ...found, proved: false };
}

function matchUrl(
  request: Request,
  matcher: Matcher<Route>,
  admits: (fit: Fit<Route>) => boolean = () => true,
  anyHost = false,
): Found {
  const url = urlOf(request);
  const host = hostOf(url);
  if (host !== undefined && !anyHost && !OWN_HOST.test(host)) return undefined;
  const hasBase = (host ?? url).startsWith(COMPUTED);
  const path = pathOf(url).replace(/^\0+/, "").replace(/\0+/g, COMPUTED);
  if (url.includes(COMPUTED) && !/[^/\0]/.test(path)) return { routes: [], proved: false };
  const method = methodOf(request);
  const visible = (fits: Fit<Route>[]): Fit<Route>[] =>
    fits.filter((fit) => (request.file.isTest || !fit.route.isTest) && admits(fit));
  const given = visible(matcher.match(method, path));
  // Some routers let any path end in a format.
  const exact =
    given.length > 0 ? given : visible(matcher.match(method, path.replace(/\.(json|xml|rss|atom|csv)$/, "")));
  // What is computed before the path may hold a prefix too.
  const fits = exact.some((each) => each.literals > 0) || !hasBase ? exact : visible(matcher.match(method, path, true));
  const best = choose(
    fits.filter((each) => each.literals > 0 || !hasBase),
    request,
  );
  const [first] = best;
  if (!first) return undefined;
  // An unknown base may be another host. Only a test, or a path that is hard to share by chance, rules that out.
  const isOwn = !hasBase || request.file.isTest || first.literals > 1;
  const proved = isOwn && !first.guessed && best.length === 1;
  return { routes: best.slice(0, MAX_POSSIBLE).map((each) => each.route), proved };
}

/** The best route of each application, and of those the nearest. Several are left only where nothing tells them apart. */
function choose(fits: Fit<Route>[], request: Request): Fit<Route>[] {
  const winners = [...groupBy(fits, ({ route }) => route.application).values()].flatMap((own) =>
    own.filter((each) => each.score === own[0]?.score || own[0]?.guessed),
  );
  const specific = winners.filter((each) => each.literals > 0);
  const near = nearest(specific.length > 0 ? specific : winners, ({ route }) => route, request);
  const top =
    near
      .map((each) => each.score)
      .sort()
      .at(-1) ?? "";
  const best = near.filter((each) => each.score === top || top.startsWith("0"));
  // Within one application, the first of two equal routes answers.
  const isRepeat = (a: Route, b: Route): boolean => a.application === b.application && a.label === b.label;
  return best.filter((each, i) => !best.slice(0, i).some((other) => isRepeat(each.route, other.route)));
}

function nearest<T>(items: T[], routeOf: (item: T) => Route, { from, file }: Request): T[] {
  const closeness = (item: T): number => {
    const route = routeOf(item);
    return `${route.from}.`.startsWith(`${from}.`) && from.includes(":") ? 1000 : nearness(route.path, file.path);
  };
  const most = Math.max(...items.map(closeness));
  return items.filter((item) => closeness(item) === most);
}

/** A name that begins with a dot is relative to the router of the code that uses it. */
function matchName(request: Request, namesakes: Route[]): Found {
  if (isComputed(request.name)) return undefined;
  const name = literalOf(request.name);
  const named = namesakes.filter(
    (route) =>
      (request.file.isTest || !route.isTest) &&
      (name.startsWith(".") ? `.${route.name}`.endsWith(name) : route.name === name),
  );
  const method = methodOf(request);
  const taking = named.filter((route) => route.method === (method ?? "GET") || route.method === "ANY");
  const routes = nearest(taking.length > 0 || method ? taking : named, (route) => route, request);
  const [first] = routes;
  const proved = routes.every(
    ({ path, handlers }) => path === first?.path && handlers[0]?.id === first.handlers[0]?.id,
  );
  return first && { routes: routes.slice(0, MAX_POSSIBLE), proved };
}
