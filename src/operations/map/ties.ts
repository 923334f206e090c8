// The dependencies among parts of the map.
import { groupBy } from "../../graph/collections.ts";
import { sumTies, type Tie } from "../../graph/strongest.ts";
import { isApart, type Places, prefix } from "../../hierarchy/places.ts";
import type { StoredRoute } from "../../store/routes.ts";
import type { Store } from "../../store/store.ts";

type Pair = [user: string, used: string];

export interface HandledRoute {
  route: StoredRoute;
  /** The paths of its handlers, or else of the file that declares it. */
  handlers: string[];
}

/** The product's routes. */
export function handledRoutes(store: Store): HandledRoute[] {
  return store.routes
    .all()
    .filter(({ role }) => role === "source")
    .map((route) => {
      const invoked = route.inline ? [] : store.links.from(route.n).filter(({ kind }) => kind === "invokes");
      const handlers = invoked.map(({ target }) => store.nodes.at(target).path);
      return { route, handlers: handlers.length > 0 ? handlers : [route.path] };
    });
}

/** Pairs of files, in which code that requests a route depends on its handler, and not on the table that lists it. */
function filePairs(store: Store): Pair[] {
  const usersOf = ({ n }: { n: number }): string[] =>
    store.links.to(n).map(({ source }) => store.nodes.at(source).path);
  const pairs = new Map(store.links.filePairs("written").map((pair) => [pair.join("\0"), pair]));
  const requests: Pair[] = [];
  for (const [table, routes] of groupBy(handledRoutes(store), ({ route }) => route.path)) {
    if (routes.every(({ handlers }) => handlers.includes(table))) continue;
    const direct = new Set(store.nodes.inFile(table).flatMap(usersOf));
    for (const { route, handlers } of routes) {
      for (const user of usersOf(route)) {
        if (!direct.has(user)) pairs.delete(`${user}\0${table}`);
        for (const handler of handlers) requests.push([user, handler]);
      }
    }
  }
  for (const pair of requests) pairs.set(pair.join("\0"), pair);
  return [...pairs.values()];
}

/** The dependencies among the nodes of one level, as feature paths. Code that is set apart takes no part. */
export function tiesAt(store: Store, places: Places, level: number): Tie[] {
  return sumTies(
    filePairs(store).flatMap(([user, used]): Pair[] => {
      const [from, to] = [places.get(user), places.get(used)];
      return from && to && !isApart(from) && !isApart(to) ? [[prefix(from, level), prefix(to, level)]] : [];
    }),
  );
}
