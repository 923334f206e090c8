// Routes, and each file's routing facts that they are worked out from. A route's number is negative, so that edges can
// lead to it while everything that reads the table of nodes goes on seeing code alone.
import type { Lines, Role } from "../graph/types.ts";
import type { RoutePattern, RoutingFile } from "../link/routing/types.ts";
import type { Connection } from "./database.ts";

export const ROUTES_SCHEMA = `
  CREATE TABLE routing (file INTEGER PRIMARY KEY, facts TEXT NOT NULL);
  CREATE TABLE routes (n INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, file INTEGER NOT NULL, route TEXT NOT NULL);
`;

/** The `file` under which the edges of routes and requests are stored, since no one file's link finds them. */
export const ROUTING_FILE = 0;

/** The name of an unresolved use that is a request whose URL is wholly computed. It may reach any route. */
export const ANY_ROUTE = "<request>";

export interface RouteRow extends RoutePattern {
  /** The method and the path. Requests that may reach it are unresolved uses of this name. */
  label: string;
  framework: string;
  /** The ID of the definition or file that declares it. */
  declaredIn: string;
  lines: Lines;
  /** The name by which code asks for its URL. */
  name?: string;
  /** Its router is mounted nowhere that can be seen, or a piece of its path is computed. */
  partial: boolean;
  /** Its handler is written in place, within `lines`, and the route has that code's edges. */
  inline: boolean;
}

export interface StoredRoute extends RouteRow {
  n: number;
  id: string;
  file: number;
  path: string;
  role: Role;
}

export class Routes {
  private readonly sql: Connection;

  constructor(sql: Connection) {
    this.sql = sql;
  }

  private where(condition: string, ...values: (string | number)[]): StoredRoute[] {
    const query = `SELECT json_set(route, '$.n', routes.n, '$.id', id, '$.file', file, '$.path', path, '$.role', role) AS row
      FROM routes JOIN files ON files.n = file WHERE ${condition} ORDER BY routes.n DESC`;
    return this.sql.json(query, ...values);
  }

  /** The product's routes come before those of tests, and then by file and line. */
  all(): StoredRoute[] {
    return this.where("true");
  }

  at(n: number): StoredRoute | undefined {
    return this.where("routes.n = ?", n)[0];
  }

  get(id: string): StoredRoute | undefined {
    return this.where("id = ?", id)[0];
  }

  inFile(file: number): StoredRoute[] {
    return this.where("file = ?", file);
  }

  count(): number {
    return this.sql.column<number>("SELECT count(*) FROM routes")[0] ?? 0;
  }

  /** Numbers the routes from -1 down. */
  replace(routes: [id: string, file: number, route: RouteRow][]): void {
    this.sql.run("DELETE FROM routes");
    const insert = "INSERT INTO routes SELECT -1 - key, value ->> 0, value ->> 1, value -> 2 FROM json_each(?)";
    this.sql.run(insert, JSON.stringify(routes));
  }

  /** Stores a file's routing facts, given as JSON, and says whether they differ from those that it had. */
  putFacts(file: number, after: string | undefined): boolean {
    const [before] = this.sql.column<string>("SELECT facts FROM routing WHERE file = ?", file);
    if (after === before) return false;
    if (after) this.sql.run("INSERT OR REPLACE INTO routing VALUES (?, ?)", file, after);
    else this.sql.run("DELETE FROM routing WHERE file = ?", file);
    return true;
  }

  allFacts(): RoutingFile[] {
    return this.sql
      .all<{ path: string; role: Role; facts: string }>(
        "SELECT path, role, facts FROM routing JOIN linked_files ON n = file ORDER BY path",
      )
      .map(({ path, role, facts }) => ({ ...JSON.parse(facts), path, isTest: role === "test" }));
  }
}
