import type { Role, SkippedFile } from "../graph/types.ts";
import type { LanguageName } from "../languages/registry.ts";
import type { Category } from "../resources/catalog.ts";
import type { Facts } from "../syntax/facts.ts";
import type { FileTerms } from "../words/terms.ts";
import type { Connection } from "./database.ts";
import { unpackFacts } from "./parses.ts";
import { Postings, postingsSchema } from "./postings.ts";

const PREFIX = "resource_";

/** Apart from `files` and its search terms, so that all that counts or ranks source goes on seeing source alone. */
export const RESOURCES_SCHEMA = `
  CREATE TABLE resources (
    n INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, category TEXT NOT NULL, role TEXT NOT NULL, key TEXT NOT NULL,
    unsearched TEXT, language TEXT
  );
  CREATE TABLE resource_contents (n INTEGER PRIMARY KEY, terms BLOB NOT NULL, names TEXT NOT NULL, facts BLOB);
  CREATE VIEW linked_files AS SELECT n, path, role FROM files UNION ALL SELECT n, path, role FROM resources;
  CREATE TABLE skipped_resources (path TEXT PRIMARY KEY, reason TEXT NOT NULL) WITHOUT ROWID;
  ${postingsSchema(PREFIX)}
`;

/** An indexed text file that is not source. Its one node has the kind `resource`. */
export interface StoredResource {
  /** The number of its node. */
  n: number;
  path: string;
  category: Category;
  role: Role;
  /** git's blob ID of its content. */
  key: string;
  /** Why its words are not searched, if they are not. */
  unsearched: string | null;
  /** The language of the code that it holds or names, if any. */
  language: LanguageName | null;
}

/** What the linker needs of a resource. */
export interface ResourceFacts {
  /** Its keys in the symbol table, for the templates and settings that it defines. */
  names: string[];
  code?: { language: LanguageName; facts: Facts };
}

/** The same and its search terms, ready to be stored or sent between threads. */
export interface ResourceContents {
  terms: FileTerms;
  names: string[];
  facts: Uint8Array | null;
}

export class Resources {
  /** One document for each resource. */
  readonly postings: Postings;
  private readonly sql: Connection;

  constructor(sql: Connection) {
    this.sql = sql;
    this.postings = new Postings(sql.db, PREFIX);
  }

  get(path: string): StoredResource | undefined {
    return this.sql.get("SELECT * FROM resources WHERE path = ?", path);
  }

  all(): StoredResource[] {
    return this.sql.all("SELECT * FROM resources ORDER BY path");
  }

  /** The number of each one's node, by its path. */
  numbers(): Map<string, number> {
    return new Map(this.sql.json("SELECT json_array(path, n) AS row FROM resources"));
  }

  languages(): LanguageName[] {
    return this.sql.column("SELECT DISTINCT language FROM resources WHERE language NOT NULL");
  }

  facts({ n, language }: StoredResource): ResourceFacts {
    const row = this.sql.get<{ names: string; facts: Uint8Array }>(
      "SELECT names, facts FROM resource_contents WHERE n = ?",
      n,
    );
    return {
      names: JSON.parse(row?.names ?? "[]"),
      code: language ? { language, facts: unpackFacts(row?.facts) } : undefined,
    };
  }

  /** Call `remove` first for one that is already there. */
  add(
    { n, path, category, role, key, unsearched, language }: StoredResource,
    { terms, names, facts }: ResourceContents,
  ): void {
    this.sql.run(
      "INSERT INTO resources VALUES (?, ?, ?, ?, ?, ?, ?)",
      n,
      path,
      category,
      role,
      key,
      unsearched,
      language,
    );
    this.sql.run("INSERT INTO resource_contents VALUES (?, ?, ?, ?)", n, terms, JSON.stringify(names), facts);
    this.postings.add([n], terms, path);
  }

  remove({ n, path }: StoredResource): void {
    const [terms] = this.sql.column<FileTerms>("SELECT terms FROM resource_contents WHERE n = ?", n);
    if (terms) this.postings.remove([n], terms, path);
    this.sql.run("DELETE FROM resource_contents WHERE n = ?", n);
    this.sql.run("DELETE FROM resources WHERE n = ?", n);
  }

  setSkipped(path: string, reason: string | undefined): void {
    if (reason) this.sql.run("INSERT OR REPLACE INTO skipped_resources VALUES (?, ?)", path, reason);
    else this.sql.run("DELETE FROM skipped_resources WHERE path = ?", path);
  }

  /** The files that would be resources by their paths, and are not by their content. */
  skipped(): SkippedFile[] {
    return this.sql.json(
      "SELECT json_object('path', path, 'reason', reason) AS row FROM skipped_resources ORDER BY path",
    );
  }
}
