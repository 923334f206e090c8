// Ties the requests of one repository to the routes of another, by the rules that hold in a folder of clones.
import { cloneOf } from "../graph/clones.ts";
import { Matcher } from "../link/routing/match.ts";
import { matchAcross, type Request } from "../link/routing/requests.ts";
import type { Route } from "../link/routing/types.ts";
import { wordsOf } from "./catalogue.ts";
import type { Sql } from "./database.ts";
import { type Crossing, MAX_USES } from "./imports.ts";
import type { Row } from "./registry.ts";

const MAX_ROUTES = 2000;

interface RequestRow {
  repository: number;
  name: string;
  serves: boolean;
  words: string[];
  request: string;
}

const REQUESTS =
  "SELECT repository, name, serves, words, request FROM rpgraph.requests JOIN rpgraph.repositories ON id = repository";

async function match(sql: Sql, requests: RequestRow[]): Promise<Crossing[]> {
  if (requests.length === 0) return [];
  const rows = await sql.all<{ repository: number; name: string; route: string }>(
    `SELECT repository, name, route FROM rpgraph.routes JOIN rpgraph.repositories ON id = repository
     WHERE word = ANY($1) LIMIT ${MAX_ROUTES}`,
    [...new Set(requests.flatMap(({ words }) => words))],
  );
  const ids = new Map([...rows, ...requests].map(({ name, repository }) => [`${name}/`, repository]));
  const clones = [...ids.keys()];
  const matcher = new Matcher(
    rows.map(({ name, route: text }): Route => {
      const route: Route = JSON.parse(text);
      return { ...route, path: `${name}/${route.path}`, from: "", application: `${name}/${route.application}` };
    }),
  );
  return requests.flatMap(({ repository: user, name, serves, request: text }) => {
    const request: Request = JSON.parse(text);
    const file = { ...request.file, path: `${name}/${request.file.path}` };
    const { routes = [], proved } = matchAcross({ ...request, file }, matcher, clones, serves) ?? {};
    // Past the limit, a rival may be among the routes that were not read.
    const possible = !proved || rows.length === MAX_ROUTES;
    const use = { user, source: request.from, kind: "requests", sites: [request.line], test: file.isTest, possible };
    return routes
      .map((route) => ({ ...use, provider: ids.get(cloneOf(clones, route.path)) ?? user, target: route.id }))
      .filter(({ provider }) => provider !== user);
  });
}

/** The requests of other repositories that lead to some routes. */
export async function requestersOf(sql: Sql, row: Row, routeIds: string[]): Promise<Crossing[]> {
  const words = routeIds.flatMap((id) => wordsOf(id.replace(/^\S+ |#\d+$/g, "")).at(-1) ?? []);
  if (words.length === 0) return [];
  const query = `${REQUESTS} WHERE words && $1 AND repository != $2 LIMIT ${10 * MAX_USES}`;
  const found = await match(sql, await sql.all<RequestRow>(query, words, row.id));
  return found.filter(({ provider, target }) => provider === row.id && routeIds.includes(target));
}

/** The routes of other repositories that some nodes send requests to. */
export async function requestedBy(sql: Sql, row: Row, sources: string[]): Promise<Crossing[]> {
  return match(
    sql,
    await sql.all<RequestRow>(`${REQUESTS} WHERE repository = $1 AND source = ANY($2)`, row.id, sources),
  );
}
