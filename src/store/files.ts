import type { Role, SkippedFile } from "../graph/types.ts";
import type { LanguageName } from "../languages/registry.ts";
import type { Connection } from "./database.ts";
import { RESOURCES_SCHEMA, Resources } from "./resources.ts";

export const FILES_SCHEMA = `
  CREATE TABLE files (
    n INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, language TEXT NOT NULL, role TEXT NOT NULL, key TEXT NOT NULL,
    title TEXT NOT NULL, broken INTEGER NOT NULL, generated INTEGER NOT NULL
  );
  CREATE INDEX files_by_key ON files (key);
  CREATE TABLE stamps (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, skipped TEXT) WITHOUT ROWID;
  ${RESOURCES_SCHEMA}
`;

/** An indexed file. */
export interface StoredFile {
  /** The number of its node. */
  n: number;
  path: string;
  language: LanguageName;
  role: Role;
  /** The key of its parse. */
  key: string;
  /** The name of its main definition, or "". */
  title: string;
  /** 1 if part of it could not be parsed. */
  broken: number;
  /** 1 if it says that a tool wrote it. */
  generated: number;
}

export class Files {
  /** The files that are not source. They share the stamps, and nothing else here. */
  readonly resources: Resources;
  private readonly sql: Connection;

  constructor(sql: Connection) {
    this.sql = sql;
    this.resources = new Resources(sql);
  }

  get(path: string): StoredFile | undefined {
    return this.sql.get("SELECT * FROM files WHERE path = ?", path);
  }

  all(): StoredFile[] {
    return this.sql.all("SELECT * FROM files ORDER BY path");
  }

  paths(): string[] {
    return this.sql.column("SELECT path FROM files ORDER BY path");
  }

  languages(): LanguageName[] {
    return this.sql.column("SELECT DISTINCT language FROM files");
  }

  put({ n, path, language, role, key, title, broken, generated }: StoredFile): void {
    this.sql.run(
      "INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
      n,
      path,
      language,
      role,
      key,
      title,
      broken,
      generated,
    );
  }

  remove(path: string): void {
    this.sql.run("DELETE FROM files WHERE path = ?", path);
  }

  /** The stamp that each source file or resource, indexed or skipped, had when it was read. "" proves nothing. */
  stamps(): Map<string, string> {
    return new Map(this.sql.json("SELECT json_array(path, stamp) AS row FROM stamps"));
  }

  setStamp(path: string, stamp: string, skipped?: string): void {
    this.sql.run("INSERT OR REPLACE INTO stamps VALUES (?, ?, ?)", path, stamp, skipped ?? null);
  }

  removeStamp(path: string): void {
    this.sql.run("DELETE FROM stamps WHERE path = ?", path);
  }

  skipped(): SkippedFile[] {
    const rows = this.sql.all<SkippedFile>(
      "SELECT path, skipped AS reason FROM stamps WHERE skipped NOT NULL ORDER BY path",
    );
    return rows.map(({ path, reason }) => ({ path, reason }));
  }
}
