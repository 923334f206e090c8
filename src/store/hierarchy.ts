import type { DatabaseSyncInstance } from "@photostructure/sqlite";
import { featureId, splitId } from "../graph/ids.ts";
import type { GraphEdge, GraphNode, Role } from "../graph/types.ts";
import { kindOf, type Places, parentOf, type Summary } from "../hierarchy/places.ts";

type Database = Pick<DatabaseSyncInstance, "prepare">;

export const HIERARCHY_SCHEMA = `
  CREATE TABLE abstract_nodes (
    place TEXT PRIMARY KEY, features TEXT NOT NULL, origin TEXT NOT NULL, paths TEXT NOT NULL, source TEXT NOT NULL
  ) WITHOUT ROWID;
  CREATE TABLE placements (
    id TEXT PRIMARY KEY, path TEXT NOT NULL, place TEXT NOT NULL, kind TEXT NOT NULL, role TEXT NOT NULL,
    title TEXT NOT NULL, lineCount INTEGER NOT NULL, features TEXT NOT NULL, generated INTEGER NOT NULL
  ) WITHOUT ROWID;
  CREATE INDEX placements_by_place ON placements (place, path);
  CREATE INDEX placements_by_path ON placements (path);
  CREATE TABLE hierarchy_state (only INTEGER PRIMARY KEY, state TEXT NOT NULL);
`;

/** A file in its subcategory, or a definition that lies apart from its file. */
export interface Placement {
  id: string;
  path: string;
  place: string;
  kind: GraphNode["kind"];
  role: Role;
  title: string;
  lineCount: number;
  features: string[];
  generated: boolean;
}

export interface AbstractNode extends Summary {
  place: string;
  paths: string[];
  /** Where its features come from: its files, the saved map or `areas.toml`. */
  source: "files" | "saved" | "declared";
}

export interface HierarchyState {
  /** That of the saved map, if it is followed. */
  origin: Summary["origin"];
  /** The number of files that it lists, and how many have come or gone since. */
  listed: number;
  changed: number;
  /** The digests of the saved map and of `areas.toml` as they were last seen, or "". */
  digest: string;
  areasDigest: string;
  /** The hierarchy came from the saved map. It did not if it was reorganised since. */
  following: boolean;
  /** The origin of `areas.toml`, if there is one. */
  declared?: Summary["origin"];
  /** The checksum of the dependencies between files. */
  uses?: string;
}

const EMPTY: HierarchyState = {
  origin: "derived",
  listed: 0,
  changed: 0,
  digest: "",
  areasDigest: "",
  following: false,
};

export interface HierarchyStatus {
  origin: Summary["origin"];
  saved: boolean;
  /** There is an `areas.toml`. */
  declared: boolean;
  /** Files added or removed since the map was saved, and their share of the files at that time. */
  changed: number;
  changedShare: number;
  /** So much has changed that building it anew is likely to give a better map. */
  outdated: boolean;
}

const OUTDATED_SHARE = 0.25;
const OUTDATED_FILES = 5;
/** A node and all below it: `0` is the character after `/`. */
const WITHIN = "(place = :place OR (place > :place || '/' AND place < :place || '0'))";

/** A record as SQLite holds it: lists as JSON, flags as numbers. */
type Row<T> = { [K in keyof T]: T[K] extends string[] ? string : T[K] extends boolean ? number : T[K] };

function toPlacement(row: Row<Placement>): Placement {
  return { ...row, features: JSON.parse(row.features), generated: row.generated === 1 };
}

function toAbstractNode(row: Row<AbstractNode>): AbstractNode {
  return { ...row, features: JSON.parse(row.features), paths: JSON.parse(row.paths) };
}

export function toGraphNode({ place, paths, features, origin }: AbstractNode): GraphNode {
  return { id: featureId(place), kind: kindOf(place), path: paths[0], paths, features, origin };
}

/** The hierarchy's tables. The caller holds the transaction. */
export class HierarchyStore {
  private readonly database: Database;
  private readonly statements = new Map<string, ReturnType<Database["prepare"]>>();

  constructor(database: Database) {
    this.database = database;
  }

  private sql(text: string): ReturnType<Database["prepare"]> {
    const statement = this.statements.get(text) ?? this.database.prepare(text);
    this.statements.set(text, statement);
    return statement;
  }

  state(): HierarchyState {
    const row = this.sql("SELECT state FROM hierarchy_state").get() as { state: string } | undefined;
    return row ? JSON.parse(row.state) : EMPTY;
  }

  status(): HierarchyStatus {
    const { origin, listed, changed, following, declared } = this.state();
    const changedShare = Math.min(1, changed / Math.max(listed, 1));
    return {
      origin: declared === "model" ? declared : origin,
      saved: following,
      declared: declared !== undefined,
      changed,
      changedShare,
      outdated: changed >= OUTDATED_FILES && changedShare >= OUTDATED_SHARE,
    };
  }

  /** Every abstract node, in order of feature path. */
  nodes(): AbstractNode[] {
    const rows = this.sql("SELECT * FROM abstract_nodes ORDER BY place").all() as Row<AbstractNode>[];
    return rows.map(toAbstractNode);
  }

  areas(): string[] {
    const rows = this.sql("SELECT place FROM abstract_nodes WHERE instr(place, '/') = 0").all() as { place: string }[];
    return rows.map((row) => row.place);
  }

  node(place: string): AbstractNode | undefined {
    const row = this.sql("SELECT * FROM abstract_nodes WHERE place = ?").get(place) as Row<AbstractNode> | undefined;
    return row && toAbstractNode(row);
  }

  /** The subcategory of every file, by path. */
  places(): Places {
    const rows = this.sql("SELECT path, place FROM placements WHERE kind = 'file' ORDER BY id").all();
    return new Map((rows as Row<Placement>[]).map(({ path, place }) => [path, place]));
  }

  /** The feature path of a file or definition: its own, its nearest enclosing definition's, or its file's. */
  placeOf(id: string): string | undefined {
    const holders = this.inFile(splitId(id).path).filter(
      (other) => other.kind === "file" || other.id === id || id.startsWith(`${other.id}.`),
    );
    return holders.at(-1)?.place;
  }

  /** A file's own placement, then those of its definitions. */
  inFile(path: string): Placement[] {
    return (this.sql("SELECT * FROM placements WHERE path = ? ORDER BY id").all(path) as Row<Placement>[]).map(
      toPlacement,
    );
  }

  /** What is placed at or below a node, or anywhere. */
  placements(place?: string): Placement[] {
    const rows =
      place === undefined
        ? this.sql("SELECT * FROM placements ORDER BY id").all()
        : this.sql(`SELECT * FROM placements WHERE ${WITHIN} ORDER BY id`).all({ place });
    return (rows as Row<Placement>[]).map(toPlacement);
  }

  pathsWithin(place: string): string[] {
    const rows = this.sql(`SELECT path FROM placements WHERE ${WITHIN}`).all({ place }) as { path: string }[];
    return rows.map((row) => row.path);
  }

  largestWithin(place: string, limit: number): Placement[] {
    const statement = this.sql(`SELECT * FROM placements WHERE ${WITHIN} ORDER BY lineCount DESC, id LIMIT :limit`);
    return (statement.all({ place, limit }) as Row<Placement>[]).map(toPlacement);
  }

  /** Every `composes` edge. */
  edges(): GraphEdge[] {
    const placed = this.sql("SELECT id, place FROM placements ORDER BY id").all() as Row<Placement>[];
    const inner = this.nodes().flatMap(({ place }) =>
      parentOf(place) ? [{ id: featureId(place), place: parentOf(place) }] : [],
    );
    return [...inner, ...placed].map(({ id, place }) => ({ from: featureId(place), to: id, kind: "composes" }));
  }

  setState(state: HierarchyState): void {
    this.sql("INSERT OR REPLACE INTO hierarchy_state VALUES (1, ?)").run(JSON.stringify(state));
  }

  put({ id, path, place, kind, role, title, lineCount, features, generated }: Placement): void {
    const statement = this.sql("INSERT OR REPLACE INTO placements VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)");
    statement.run(id, path, place, kind, role, title, lineCount, JSON.stringify(features), Number(generated));
  }

  remove(id: string): void {
    this.sql("DELETE FROM placements WHERE id = ?").run(id);
  }

  putNode({ place, features, origin, paths, source }: AbstractNode): void {
    const statement = this.sql("INSERT OR REPLACE INTO abstract_nodes VALUES (?, ?, ?, ?, ?)");
    statement.run(place, JSON.stringify(features), origin, JSON.stringify(paths), source);
  }

  removeNode(place: string): void {
    this.sql("DELETE FROM abstract_nodes WHERE place = ?").run(place);
  }
}
