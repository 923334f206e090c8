import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { LanguageName } from "../languages/registry.ts";
import type { Facts } from "../syntax/facts.ts";
import type { Hints } from "../syntax/hints/types.ts";
import type { Outline } from "../syntax/outline.ts";
import type { FileTerms } from "../words/terms.ts";
import { DamagedCache } from "./damage.ts";
import type { Connection } from "./database.ts";
import { decodeFacts } from "./packed-facts.ts";

export const PARSES_SCHEMA = `
  CREATE TABLE parses (
    key TEXT PRIMARY KEY, outline BLOB NOT NULL, terms BLOB NOT NULL, facts BLOB NOT NULL, hints BLOB NOT NULL
  );
  CREATE TABLE dropped_parses (key TEXT NOT NULL UNIQUE);
`;

/** How many parses are kept after their files have changed, so that a switch back to a branch parses nothing. */
const MAX_DROPPED = 1000;

/** Most texts are short, and with the default window it takes longer to set zlib up than to pack them. */
const DEFLATE = { level: 1, windowBits: 12, memLevel: 5 };

/** An outline with the derived features of each entry. */
export interface Described extends Outline {
  features: string[][];
}

/** All that parsing a file gives, ready to be stored or sent between threads. */
export interface Parse {
  outline: Uint8Array;
  terms: FileTerms;
  facts: Uint8Array;
  hints: Uint8Array;
}

/** What linking needs of a file, or of a resource that holds code. */
export interface StoredCode {
  language: LanguageName;
  facts: Uint8Array;
  /** The numbers of the file's node and then of its definitions', as variable-length integers. A resource has none. */
  nodes: Uint8Array | null;
}

const CODE = `SELECT language, facts, nodes FROM files JOIN parses USING (key) JOIN documents ON file = n
    WHERE files.path = ?1
  UNION ALL SELECT language, facts, NULL FROM resources JOIN resource_contents USING (n)
    WHERE path = ?1 AND language NOT NULL`;

export function packJson(value: unknown): Uint8Array {
  // A copy of its own: zlib's buffer is part of a larger one, which would be sent along to the other thread.
  return new Uint8Array(deflateRawSync(JSON.stringify(value), DEFLATE));
}

export function unpackJson<T>(bytes: Uint8Array | undefined): T {
  try {
    return JSON.parse(inflateRawSync(bytes ?? "").toString());
  } catch (cause) {
    throw new DamagedCache("a cached parse cannot be read", { cause });
  }
}

export function unpackFacts(bytes: Uint8Array | undefined): Facts {
  try {
    return decodeFacts(bytes ?? new Uint8Array());
  } catch (cause) {
    throw new DamagedCache("cached facts cannot be read", { cause });
  }
}

/** Parses by a key that is made from a file's content and language. */
export class Parses {
  private readonly sql: Connection;

  constructor(sql: Connection) {
    this.sql = sql;
  }

  get(key: string): Parse | undefined {
    return this.sql.get("SELECT outline, terms, facts, hints FROM parses WHERE key = ?", key);
  }

  has(key: string): boolean {
    return this.sql.get("SELECT 1 FROM parses WHERE key = ?", key) !== undefined;
  }

  outline(key: string): Described {
    return unpackJson(this.sql.column<Uint8Array>("SELECT outline FROM parses WHERE key = ?", key)[0]);
  }

  facts(key: string): Facts {
    return unpackFacts(this.sql.column<Uint8Array>("SELECT facts FROM parses WHERE key = ?", key)[0]);
  }

  code(path: string): StoredCode | undefined {
    return this.sql.get(CODE, path);
  }

  hints(key: string): Hints {
    return unpackJson(this.sql.column<Uint8Array>("SELECT hints FROM parses WHERE key = ?", key)[0]);
  }

  put(key: string, { outline, terms, facts, hints }: Parse): void {
    this.sql.run("INSERT OR IGNORE INTO parses VALUES (?, ?, ?, ?, ?)", key, outline, terms, facts, hints);
  }

  /** Notes that files no longer have these contents, and deletes the oldest such parses. */
  drop(keys: string[]): void {
    for (const key of keys) this.sql.run("INSERT OR REPLACE INTO dropped_parses VALUES (?)", key);
    const oldest = "SELECT key FROM dropped_parses ORDER BY rowid DESC LIMIT -1 OFFSET ?";
    for (const key of this.sql.column<string>(oldest, MAX_DROPPED)) {
      this.sql.run("DELETE FROM dropped_parses WHERE key = ?", key);
      this.sql.run("DELETE FROM parses WHERE key = ?1 AND NOT EXISTS (SELECT 1 FROM files WHERE key = ?1)", key);
    }
  }
}
