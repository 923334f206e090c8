import { definitionId, fileId, isRouteId, splitId } from "../graph/ids.ts";
import type { DefinitionKind, GraphNode, Lines, Role } from "../graph/types.ts";
import type { Connection } from "./database.ts";
import type { Routes, StoredRoute } from "./routes.ts";

export const NODES_SCHEMA = `
  CREATE TABLE nodes (
    n INTEGER PRIMARY KEY, file INTEGER NOT NULL, localId TEXT NOT NULL, name TEXT NOT NULL, kind TEXT NOT NULL,
    parent INTEGER, first INTEGER NOT NULL, last INTEGER NOT NULL, hash TEXT NOT NULL, derived TEXT NOT NULL,
    model TEXT, stale INTEGER, isConstructor INTEGER
  );
  CREATE INDEX nodes_by_file ON nodes (file);
`;

/** A file, a definition, a resource or a route. But for a route's, its number `n` lasts as long as its ID. */
export interface StoredNode {
  n: number;
  id: string;
  kind: DefinitionKind | "file" | "resource" | "route";
  path: string;
  role: Role;
  /** The numbers of its file and of what contains it. */
  file: number;
  parent: number | undefined;
  /** "" for a file. */
  localId: string;
  /** A file's is its base name. */
  name: string;
  lines: Lines;
  hash: string;
  derived: string[];
  isConstructor?: boolean;
  /** The features that a model wrote, if any, and whether it wrote them for older code. */
  model: string[] | undefined;
  stale: boolean;
}

export type NewNode = Omit<StoredNode, "id" | "path" | "role" | "file" | "model" | "stale">;

type Row = [
  n: number,
  file: number,
  localId: string,
  name: string,
  kind: StoredNode["kind"],
  parent: number | null,
  first: number,
  last: number,
  hash: string,
  derived: string,
  model: string | null,
  stale: number | null,
  isConstructor: number | null,
  path: string,
  role: Role,
];

const SELECT = `SELECT json_array(nodes.n, file, localId, name, kind, parent, first, last, hash, derived, model, stale,
    isConstructor, coalesce(files.path, resources.path), coalesce(files.role, resources.role)) AS row
  FROM nodes LEFT JOIN files ON files.n = nodes.file LEFT JOIN resources ON resources.n = nodes.file`;
const IN_FILE = "file = (SELECT n FROM files WHERE path = ?1 UNION ALL SELECT n FROM resources WHERE path = ?1)";

const PUT = `INSERT INTO nodes (file, n, localId, name, kind, parent, first, last, hash, derived, isConstructor)
  SELECT ?1, ?3 + (value ->> 0), value ->> 1, value ->> 2, value ->> 3, ?3 + (value ->> 4), value ->> 5, value ->> 6,
    value ->> 7, value ->> 8, value ->> 9
  FROM jsonb_each(?2) WHERE true
  ON CONFLICT DO UPDATE SET (name, kind, parent, first, last, hash, derived, isConstructor) = (
    excluded.name, excluded.kind, excluded.parent, excluded.first, excluded.last, excluded.hash, excluded.derived,
    excluded.isConstructor)`;

export function packNodes(nodes: NewNode[]): string {
  const rows = nodes.map(({ n, localId, name, kind, parent, lines, hash, derived, isConstructor }) => {
    return [n, localId, name, kind, parent, lines[0], lines[1], hash, derived.join("\n"), isConstructor];
  });
  return JSON.stringify(rows);
}

const phrases = (text: string): string[] => (text ? text.split("\n") : []);

function fromRow([
  n,
  file,
  localId,
  name,
  kind,
  parent,
  first,
  last,
  hash,
  derived,
  model,
  stale,
  isConstructor,
  path,
  role,
]: Row): StoredNode {
  return {
    n,
    id: localId ? definitionId(path, localId) : fileId(path),
    kind,
    path,
    role,
    file,
    parent: parent ?? undefined,
    localId,
    name,
    lines: [first, last],
    hash,
    derived: phrases(derived),
    isConstructor: isConstructor === 1,
    model: model === null ? undefined : phrases(model),
    stale: stale === 1,
  };
}

/** A route lies in the file that declares it, but is no part of that file's outline. */
export function routeNode({ n, id, path, role, file, label, lines }: StoredRoute): StoredNode {
  const own = { localId: id, name: label, hash: "", derived: [], model: undefined, stale: false };
  return { n, id, kind: "route", path, role, file, parent: file, lines, ...own };
}

export function publicNode({ id, kind, path, lines, derived, model, stale }: StoredNode): GraphNode {
  const node: GraphNode = { id, kind, path, lines, features: model ?? derived, origin: model ? "model" : "derived" };
  if (stale) node.stale = true;
  return node;
}

export class Nodes {
  private readonly sql: Connection;

  private readonly routes: Routes;

  constructor(sql: Connection, routes: Routes) {
    this.sql = sql;
    this.routes = routes;
  }

  private where(condition: string, ...values: (string | number)[]): StoredNode[] {
    return this.sql.json<Row>(`${SELECT} WHERE ${condition}`, ...values).map(fromRow);
  }

  /** A number that came from the store itself. */
  at(n: number): StoredNode {
    const route = n < 0 ? this.routes.at(n) : undefined;
    const [node] = route ? [routeNode(route)] : this.where("nodes.n = ?", n);
    if (!node) throw new Error(`the index is malformed: it has no node ${n}`);
    return node;
  }

  get(id: string): StoredNode | undefined {
    const route = isRouteId(id) ? this.routes.get(id) : undefined;
    if (route) return routeNode(route);
    const { path, localId = "" } = splitId(id);
    return this.where(`${IN_FILE} AND localId = ?2`, path, localId)[0];
  }

  /** The file's own node, then its definitions in source order. */
  inFile(path: string): StoredNode[] {
    return this.where(`${IN_FILE} ORDER BY localId != '', first, last DESC, localId`, path);
  }

  childrenOf({ n, file }: StoredNode): StoredNode[] {
    return this.where("file = ? AND parent = ? ORDER BY first, localId", file, n);
  }

  named(name: string): StoredNode[] {
    return this.where("name = ? ORDER BY coalesce(files.path, resources.path), first", name);
  }

  /** The nodes of source files. */
  all(): StoredNode[] {
    return this.sql.column<string>("SELECT path FROM files ORDER BY path").flatMap((path) => this.inFile(path));
  }

  /** The definitions at the top level of each source file, with their lengths and the number of files that use them. */
  topLevel(): [path: string, localId: string, lines: number, users: number][] {
    return this.sql.json(`SELECT json_array(path, localId, last - first + 1,
      (SELECT count(DISTINCT edges.file) FROM edges WHERE target = nodes.n AND edges.file != nodes.file)) AS row
      FROM nodes JOIN files ON files.n = nodes.file WHERE parent = nodes.file`);
  }

  resources(): StoredNode[] {
    return this.where("nodes.n IN (SELECT n FROM resources) ORDER BY resources.path");
  }

  names(): string[] {
    return this.sql.json("SELECT json_quote(name) AS row FROM nodes GROUP BY name");
  }

  /** The numbers of a file's nodes, by local ID. */
  numbers(file: number): Map<string, number> {
    return new Map(this.sql.json("SELECT json_array(localId, n) AS row FROM nodes WHERE file = ?", file));
  }

  highestNumber(): number {
    return this.sql.column<number | null>("SELECT max(n) FROM nodes")[0] ?? 0;
  }

  /** Writes packed nodes of one file, with `base` added to their numbers. One that is there keeps its model features. */
  put(file: number, nodes: string, base = 0): void {
    this.sql.run(PUT, file, nodes, base);
  }

  /** Made after the first files are stored, which is faster than keeping it up row by row. */
  ensureIndexes(): void {
    this.sql.db.exec("CREATE INDEX IF NOT EXISTS nodes_by_name ON nodes (name)");
  }

  setModelFeatures(n: number, features: string[] | undefined, stale: boolean): void {
    this.sql.run("UPDATE nodes SET model = ?, stale = ? WHERE n = ?", features?.join("\n") ?? null, Number(stale), n);
  }

  remove(n: number): void {
    this.sql.run("DELETE FROM nodes WHERE n = ?", n);
  }
}
