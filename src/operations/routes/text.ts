import { counted, DEFAULT_BUDGET, fitting, number } from "../shared/format.ts";
import type { Route, RoutesResult } from "./routes.ts";

const CALLERS_SHOWN = 3;

function some(ids: string[]): string[] {
  return ids.length > CALLERS_SHOWN + 1 ? [...ids.slice(0, CALLERS_SHOWN), `${ids.length - CALLERS_SHOWN} more`] : ids;
}

function headline({ id, path, lines, handlers, inline, partial }: Route): string {
  const place = `${path}:${lines?.[0]}`;
  const handler = inline
    ? `written at ${place}`
    : some(handlers).join(", ") || `no handler found; declared at ${place}`;
  return `${id.slice("route:".length)}${partial ? " (path incomplete)" : ""} → ${handler}`;
}

function withCallers(route: Route): string {
  const { callers, tests, possibleCallers } = route;
  const names = [...some(callers.slice(0, callers.length - tests)), ...(tests > 0 ? [counted(tests, "test")] : [])];
  return [
    headline(route),
    ...(names.length > 0 ? [`  ← ${names.join(", ")}`] : []),
    ...(possibleCallers.length > 0 ? [`  ? ${some(possibleCallers).join(", ")}`] : []),
  ].join("\n");
}

/** Where the budget is short, the callers go before any route does. */
export function routesText(result: RoutesResult, text: string, budget: number = DEFAULT_BUDGET): string {
  const { routes, total, unresolvedRequests } = result;
  if (total === 0) {
    const none = text.trim() ? "No route matches." : "No routes were found.";
    return `${none} Routes that are made at run time, or by a framework that rpgraph does not know, are not seen.`;
  }
  const own = routes.filter((route) => !route.apart);
  const listed = own.length > 0 ? own : routes;
  const full = listed.map(withCallers);
  const hasCallers = fitting(full, budget - 80).length === full.length;
  const lines = hasCallers ? full : fitting(listed.map(headline), budget - 80);
  const apart = routes.length - listed.length;
  const raise = lines.length < listed.length ? "budget" : "limit";
  return [
    ...lines,
    lines.length + apart < total &&
      `${number(lines.length)} of ${counted(total - apart, "route")} shown. Raise the ${raise}, or give a piece of a path.`,
    !hasCallers && "Callers are left out to fit the budget.",
    apart > 0 && `${counted(apart, "route")} of tests, examples or vendored code left out; --json has them.`,
    hasCallers &&
      unresolvedRequests > 0 &&
      `${counted(unresolvedRequests, "request")} with a computed URL may reach any route.`,
  ]
    .filter(Boolean)
    .join("\n");
}
