import { at, ensure } from "../graph/collections.ts";
import { type Basis, DEPENDENCY_KINDS, type DependencyKind } from "../graph/types.ts";
import { askersAmong } from "./answers.ts";
import type { Connection } from "./database.ts";

/** `file` is the file whose link found the row. It is the file of `source` too, unless `away` is set. */
export const LINKS_SCHEMA = `
  CREATE TABLE edges (
    file INTEGER NOT NULL, source INTEGER NOT NULL, target INTEGER NOT NULL, kind INTEGER NOT NULL,
    basis INTEGER NOT NULL, sites TEXT NOT NULL, away INTEGER NOT NULL, PRIMARY KEY (file, source, target, kind)
  ) WITHOUT ROWID;
  CREATE TABLE file_edges (
    file INTEGER NOT NULL, source INTEGER NOT NULL, target INTEGER NOT NULL, written INTEGER NOT NULL,
    PRIMARY KEY (file, source, target)
  ) WITHOUT ROWID;
  CREATE TABLE unresolved (
    file INTEGER NOT NULL, name TEXT NOT NULL, calls INTEGER NOT NULL, uses TEXT NOT NULL, PRIMARY KEY (file, name)
  ) WITHOUT ROWID;
  CREATE TABLE links (file INTEGER PRIMARY KEY, ownEdges INTEGER NOT NULL, resolvedCalls INTEGER NOT NULL);
  CREATE TABLE lookups (file INTEGER PRIMARY KEY, hashes BLOB NOT NULL);
  CREATE TABLE symbols (key TEXT NOT NULL, file INTEGER NOT NULL, PRIMARY KEY (key, file)) WITHOUT ROWID;
`;

/** Made after the first files are linked, which is faster than keeping them up row by row. */
const INDEXES = `
  CREATE INDEX IF NOT EXISTS edges_by_source ON edges (source);
  CREATE INDEX IF NOT EXISTS edges_by_target ON edges (target);
  CREATE INDEX IF NOT EXISTS edges_away ON edges (source) WHERE away;
  CREATE INDEX IF NOT EXISTS file_edges_by_source ON file_edges (source, target);
  CREATE INDEX IF NOT EXISTS file_edges_by_target ON file_edges (target);
  CREATE INDEX IF NOT EXISTS unresolved_by_name ON unresolved (name);
  CREATE INDEX IF NOT EXISTS untraced_by_name ON untraced (name);
`;

const PAGE_ROWS = 20_000;

const BASES: readonly Basis[] = ["scope", "import", "type", "flow", "framework"];

export interface StoredEdge {
  source: number;
  target: number;
  kind: DependencyKind;
  basis: Basis;
  sites: number[];
}

/** A use of a name whose target could not be proved, in node `source`. */
export interface UnresolvedUse {
  source: number;
  name: string;
  line: number;
  call: boolean;
}

export interface FileLinks {
  /** Each with the files of its ends. */
  edges: (StoredEdge & { files: [source: number, target: number] })[];
  unresolved: UnresolvedUse[];
  resolvedCalls: number;
  lookups: Int32Array;
}

type EdgeRow = [source: number, target: number, kind: number, basis: number, sites: number[]];
type UseRow = [source: number, line: number, call: number];

/** A file's links, ready to be stored or sent between threads. The rows of each table are JSON. */
export interface PackedLinks extends Pick<FileLinks, "resolvedCalls" | "lookups"> {
  edges: string;
  fileEdges: string;
  unresolved: string;
  ownEdges: number;
}

/** False for an edge that follows from shapes alone, as when a type happens to fit an interface of the code that uses it. */
export function isWritten({ kind, basis }: Pick<StoredEdge, "kind" | "basis">): boolean {
  return kind !== "overrides" && (kind !== "inherits" || basis !== "type");
}

export function packLinks(file: number, { edges, unresolved, resolvedCalls, lookups }: FileLinks): PackedLinks {
  const crossing = new Map<number, Map<number, boolean>>();
  let ownEdges = 0;
  const rows = edges.map(({ source, target, kind, basis, sites, files: { 0: from, 1: to } }) => {
    const targets = from === to ? undefined : ensure(crossing, from, () => new Map());
    // A request is its file's own, although the router finds it.
    const isOwn = from === file || basis === "framework";
    if (targets && !targets.get(to)) targets.set(to, isOwn && isWritten({ kind, basis }));
    if (from === file) ownEdges++;
    return [source, target, DEPENDENCY_KINDS.indexOf(kind), BASES.indexOf(basis), sites, Number(from !== file)];
  });
  const byName = new Map<string, [name: string, calls: number, uses: UseRow[]]>();
  for (const { source, name, line, call } of unresolved) {
    const row = byName.get(name) ?? [name, 0, []];
    row[1] += Number(call);
    row[2].push([source, line, Number(call)]);
    byName.set(name, row);
  }
  return {
    edges: JSON.stringify(rows),
    fileEdges: JSON.stringify([...crossing].flatMap(([from, targets]) => [...targets].map((to) => [from, ...to]))),
    unresolved: JSON.stringify([...byName.values()]),
    ownEdges,
    resolvedCalls,
    lookups,
  };
}

/** What linking found, and what it asked. Rows cross to and from SQLite as JSON, which is far faster than one by one. */
export class Links {
  private readonly sql: Connection;

  constructor(sql: Connection) {
    this.sql = sql;
  }

  /** Where two files give evidence for one edge, it comes once. */
  private edgesWhere(condition: string, ...values: number[]): StoredEdge[] {
    const query = `SELECT json_array(source, target, kind, min(basis), json(max(sites))) AS row FROM edges
      WHERE ${condition} GROUP BY source, target, kind`;
    return this.sql.json<EdgeRow>(query, ...values).map(([source, target, kind, basis, sites]) => {
      return { source, target, kind: at(DEPENDENCY_KINDS, kind), basis: at(BASES, basis), sites };
    });
  }

  from(source: number): StoredEdge[] {
    return this.edgesWhere("source = ?", source);
  }

  to(target: number): StoredEdge[] {
    return this.edgesWhere("target = ?", target);
  }

  /** The edges that leave any node of a file. Some may lead to a route, but those from routes are not among them. */
  fromFile(file: number): StoredEdge[] {
    return this.edgesWhere("source IN (SELECT n FROM nodes WHERE file = ?)", file);
  }

  /** Every edge that leaves source code. `fromFile` takes less memory. */
  all(): StoredEdge[] {
    return this.sql.column<number>("SELECT n FROM files").flatMap((file) => this.fromFile(file));
  }

  /** The nodes at the near end of each edge to or from a route or a resource. */
  besideCode(): number[] {
    const outside = (end: string): string => `${end} < 0 OR ${end} IN (SELECT n FROM resources)`;
    return this.sql.json(`SELECT target AS row FROM edges WHERE ${outside("source")}
      UNION SELECT source FROM edges WHERE ${outside("target")}`);
  }

  /** The paths of the other files that a file depends on, or that depend on it. */
  filesLinkedWith(file: number, direction: "dependencies" | "dependents"): string[] {
    const [near, far] = direction === "dependencies" ? ["source", "target"] : ["target", "source"];
    const query = `SELECT json_quote(path) AS row FROM files
      WHERE n IN (SELECT ${far} FROM file_edges WHERE ${near} = ?) ORDER BY path`;
    return this.sql.json(query, file);
  }

  /** Each pair of source files of which the first depends on the second. `written` keeps those that its own code shows. */
  filePairs(which: "all" | "written" = "all"): [user: string, used: string][] {
    return this.sql.json(`SELECT DISTINCT json_array(user.path, used.path) AS row
      FROM file_edges JOIN files AS user ON user.n = source JOIN files AS used ON used.n = target
      WHERE ${which === "all" ? "true" : "written"}`);
  }

  private usesWhere(condition: string, ...values: (string | number)[]): UnresolvedUse[] {
    return this.sql
      .all<{ name: string; uses: string }>(`SELECT name, uses FROM unresolved WHERE ${condition}`, ...values)
      .flatMap(({ name, uses }) =>
        (JSON.parse(uses) as UseRow[]).map(([source, line, call]) => ({ source, name, line, call: call === 1 })),
      );
  }

  allUnresolved(): UnresolvedUse[] {
    return this.usesWhere("true");
  }

  unresolvedNamed(name: string): UnresolvedUse[] {
    return this.usesWhere("name = ?", name);
  }

  /** Only the uses whose name some definition has, since no others can lead into the repository. */
  unresolvedIn(file: number): UnresolvedUse[] {
    return this.usesWhere("file = ? AND EXISTS (SELECT 1 FROM nodes WHERE nodes.name = unresolved.name)", file);
  }

  /** The number of dependency edges, with the derived `depends_on` ones. */
  count(): number {
    const query = `SELECT (SELECT total(ownEdges) FROM links)
      + (SELECT count(*) FROM (SELECT DISTINCT source, target FROM file_edges))
      - (SELECT count(*) FROM (SELECT source, target FROM file_edges WHERE source IN (SELECT n FROM resources)
          UNION SELECT source, target FROM file_edges WHERE target IN (SELECT n FROM resources)))
      + (SELECT count(*) FROM (SELECT DISTINCT source, target, kind FROM edges a WHERE away AND NOT EXISTS (
          SELECT 1 FROM edges b WHERE b.file = (SELECT file FROM nodes WHERE n = a.source)
            AND (b.source, b.target, b.kind) = (a.source, a.target, a.kind))))`;
    return this.sql.column<number>(query)[0] ?? 0;
  }

  callCounts(): { resolved: number; unresolved: number } {
    const [resolved = 0] = this.sql.column<number>("SELECT total(resolvedCalls) FROM links");
    const [unresolved = 0] = this.sql.column<number>(
      "SELECT total(calls) FROM unresolved WHERE name IN (SELECT name FROM nodes WHERE kind != 'variable')",
    );
    return { resolved, unresolved };
  }

  put(file: number, { edges, fileEdges, unresolved, ownEdges, resolvedCalls, lookups }: PackedLinks): void {
    this.remove(file);
    this.insert("edges", file, "value ->> 0, value ->> 1, value ->> 2, value ->> 3, value -> 4, value ->> 5", edges);
    this.insert("file_edges", file, "value ->> 0, value ->> 1, value ->> 2", fileEdges);
    this.insert("unresolved", file, "value ->> 0, value ->> 1, value -> 2", unresolved);
    this.sql.run("INSERT INTO links VALUES (?, ?, ?)", file, ownEdges, resolvedCalls);
    this.sql.run("INSERT INTO lookups VALUES (?, ?)", file, new Uint8Array(lookups.buffer));
  }

  private insert(table: string, file: number, columns: string, rows: string): void {
    if (rows !== "[]") this.sql.run(`INSERT INTO ${table} SELECT ?, ${columns} FROM jsonb_each(?)`, file, rows);
  }

  remove(file: number): void {
    if (!this.sql.get("SELECT 1 FROM links WHERE file = ?", file)) return;
    for (const table of ["links", "edges", "file_edges", "unresolved", "lookups"]) {
      this.sql.run(`DELETE FROM ${table} WHERE file = ?`, file);
    }
  }

  ensureIndexes(): void {
    this.sql.db.exec(INDEXES);
  }

  /** The paths of the files whose links asked any of these lookups. */
  askers(changed: ReadonlySet<number>): string[] {
    const query = "SELECT json_quote(path) AS row FROM linked_files WHERE n IN (SELECT value FROM json_each(?))";
    return this.sql.json(query, JSON.stringify(askersAmong(this.sql, "lookups", changed)));
  }

  providers(key: string): string[] {
    const query = `SELECT json_quote(coalesce(files.path, resources.path)) AS row FROM symbols
      LEFT JOIN files ON files.n = file LEFT JOIN resources ON resources.n = file
      WHERE symbols.key = ? ORDER BY coalesce(files.path, resources.path)`;
    return this.sql.json(query, key);
  }

  /** Both are lists of keys in JSON. */
  replaceSymbols(file: number, before: string, after: string): void {
    if (before === after) return;
    const remove = "DELETE FROM symbols WHERE file = ? AND key IN (SELECT value FROM json_each(?))";
    if (before !== "[]") this.sql.run(remove, file, before);
    this.sql.run("INSERT OR IGNORE INTO symbols SELECT value, ? FROM json_each(?)", file, after);
  }

  /** Source files and resources, in the order of `providers`. */
  linkedFiles(): [n: number, path: string][] {
    return this.sql.json("SELECT json_array(n, path) AS row FROM linked_files ORDER BY path");
  }

  /** How much linking has to read: the bytes of facts and node numbers, and the symbols with the bytes of their keys. */
  sizes(): { code: number; symbols: number; symbolBytes: number } {
    const query = `SELECT count(*) AS symbols, total(octet_length(key)) AS symbolBytes,
      (SELECT total(length(facts)) FROM files JOIN parses USING (key)) + (SELECT total(length(nodes)) FROM documents)
        + (SELECT total(length(facts)) FROM resource_contents) AS code
      FROM symbols`;
    return this.sql.get(query) ?? { code: 0, symbols: 0, symbolBytes: 0 };
  }

  allProviders(): Iterable<[key: string, files: number[]]> {
    return this.inPages("json_array(key, json_group_array(file)) AS row FROM symbols WHERE key > ? GROUP BY key");
  }

  allAnswers(): Iterable<[key: string, answer: string]> {
    return this.inPages("json_array(key, answer) AS row FROM answers WHERE key > ?");
  }

  private *inPages<Row extends [key: string, ...unknown[]]>(query: string): Iterable<Row> {
    for (let after: string | undefined = ""; after !== undefined; ) {
      const rows: Row[] = this.sql.json(`SELECT ${query} ORDER BY key LIMIT ${PAGE_ROWS}`, after);
      yield* rows;
      after = rows[PAGE_ROWS - 1]?.[0];
    }
  }
}
