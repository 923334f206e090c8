// Puts the routing facts of all files together. It is a pure function of them, so an update equals a fresh index.
import { Objects } from "./objects.ts";
import { matchRequests } from "./requests.ts";
import { routeTable } from "./table.ts";
import type { Match, Route, RoutingFile } from "./types.ts";

/** `files` are sorted by path. */
export function solveRouting(
  files: RoutingFile[],
  clones: readonly string[] = [],
): { routes: Route[]; matches: Match[] } {
  const objects = new Objects(files, clones);
  const routes = routeTable(files, objects);
  return { routes, matches: matchRequests(files, objects, routes, clones) };
}
