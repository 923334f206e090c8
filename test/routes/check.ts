import { solveRouting } from "../../src/link/routing/routing.ts";
import { link } from "../languages/check.ts";

/** The whole route table of a fixture: `METHOD /path → handlers ← callers`, with `?` after a caller that is only possible. */
export async function routesOf(fixture) {
  const { linked } = await link(fixture);
  const files = [...linked].flatMap(([path, { routing }]) =>
    routing ? [{ ...routing, path, isTest: /(^|\/)(tests?|spec)\/|[._]test\./.test(path) }] : [],
  );
  const { routes, matches } = solveRouting(files);
  const short = (id) => id.replace(/^[^:]*:/, "");
  const list = (arrow, names) => (names.length > 0 ? ` ${arrow} ${[...new Set(names)].join(", ")}` : "");
  return routes.map((route) => {
    const callers = matches.filter((match) => match.routes.includes(route));
    return [
      route.id.replace("route:", ""),
      route.partial ? " (partial)" : "",
      list(
        "→",
        route.handlers.map(({ id }) => short(id)),
      ),
      list(
        "←",
        callers.map(({ from, proved }) => short(from) + (proved ? "" : "?")),
      ),
    ].join("");
  });
}
