// What linking found besides edges and unresolved uses: each file's relations, and its untraced calls.

import { groupBy } from "../graph/collections.ts";
import type { Relations } from "../link/relations.ts";
import type { UntracedCall } from "../link/untraced.ts";
import type { Connection } from "./database.ts";

export const RELATIONS_SCHEMA = `
  CREATE TABLE relations (file INTEGER PRIMARY KEY, found TEXT NOT NULL);
  CREATE TABLE untraced (
    file INTEGER NOT NULL, name TEXT NOT NULL, calls TEXT NOT NULL, PRIMARY KEY (file, name)
  ) WITHOUT ROWID;
`;

/** An untraced call in node `source`. */
export interface StoredCall extends UntracedCall {
  source: number;
}

/** Both as JSON, ready to be stored or sent between threads. */
export interface PackedRelations {
  found: string;
  untraced: string;
}

export function packRelations(relations: Relations, untraced: StoredCall[]): PackedRelations {
  return { found: JSON.stringify(relations), untraced: JSON.stringify([...groupBy(untraced, ({ name }) => name)]) };
}

export class RelationStore {
  private readonly sql: Connection;

  constructor(sql: Connection) {
    this.sql = sql;
  }

  of(file: number): Relations {
    const [found] = this.sql.column<string>("SELECT found FROM relations WHERE file = ?", file);
    return found ? JSON.parse(found) : { attached: [], bases: [], reads: [], handedOn: [] };
  }

  untracedNamed(name: string): StoredCall[] {
    return this.sql.json<StoredCall[]>("SELECT calls AS row FROM untraced WHERE name = ?", name).flat();
  }

  /** Only the calls whose name some definition has, since no others can lead into the repository. */
  untracedIn(file: number): StoredCall[] {
    const query = `SELECT calls AS row FROM untraced
      WHERE file = ? AND EXISTS (SELECT 1 FROM nodes WHERE nodes.name = untraced.name)`;
    return this.sql.json<StoredCall[]>(query, file).flat();
  }

  put(file: number, { found, untraced }: PackedRelations): void {
    this.sql.run("INSERT OR REPLACE INTO relations VALUES (?, ?)", file, found);
    this.sql.run("DELETE FROM untraced WHERE file = ?", file);
    if (untraced === "[]") return;
    this.sql.run("INSERT INTO untraced SELECT ?, value ->> 0, value -> 1 FROM jsonb_each(?)", file, untraced);
  }

  remove(file: number): void {
    for (const table of ["relations", "untraced"]) this.sql.run(`DELETE FROM ${table} WHERE file = ?`, file);
  }
}
