import type { DatabaseSyncInstance, StatementSyncInstance } from "@photostructure/sqlite";
import { ByteReader, ByteWriter } from "../graph/bytes.ts";
import { at, ensure } from "../graph/collections.ts";
import { type FileTerms, IN_FEATURES, IN_NAME, type Term, textTerms } from "../words/terms.ts";
import { type DocumentRow, Documents } from "./documents.ts";

/**
 * A row of `postings` holds the terms of one bucket for the files of one shard, as runs of (rest of the term, file in
 * the shard, block from the file's terms). An edit rewrites rows of one shard only, however large the repository.
 * No statistic is stored, so none can drift.
 */
export const postingsSchema = (prefix: string): string => `
  CREATE TABLE ${prefix}postings (key INTEGER PRIMARY KEY, runs BLOB NOT NULL);
  CREATE TABLE ${prefix}documents (
    file INTEGER PRIMARY KEY, path TEXT NOT NULL, count INTEGER NOT NULL, nodes BLOB NOT NULL, shapes BLOB NOT NULL
  );
  CREATE TABLE ${prefix}phrase_terms (term INTEGER NOT NULL, node INTEGER NOT NULL, PRIMARY KEY (term, node)) WITHOUT ROWID;
  CREATE INDEX ${prefix}phrase_terms_by_node ON ${prefix}phrase_terms (node);
`;
export const POSTINGS_SCHEMA = postingsSchema("");

const BUCKET_BITS = 10;
const BUCKETS = 2 ** BUCKET_BITS;
const SHARD_SIZE = 2 ** 14;
const MAX_SHARDS = 2 ** 18;
const MAX_PENDING_BYTES = 8_000_000;
/** A path's term counts as the name of document 0. */
const PATH_BLOCK = Uint8Array.of(0, IN_NAME);

interface PendingShard {
  added: Set<number>;
  removed: Set<number>;
  /** The new runs of each bucket that must be rewritten. */
  buckets: (ByteWriter | undefined)[];
}

type RunVisitor = (term: Term, bytes: Uint8Array, start: number, end: number) => void;

function eachRun(terms: FileTerms, path: string, visit: RunVisitor): void {
  const reader = new ByteReader(terms);
  reader.skipBlock();
  while (!reader.done) visit(reader.number(), terms, reader.skipBlock(), reader.position);
  for (const term of new Set(textTerms(path.replace(/\.\w+$/, "")))) visit(term, PATH_BLOCK, 0, PATH_BLOCK.length);
}

/** The inverted index. `nodes` are the row numbers of a file's documents, the file's own first. */
export class Postings {
  private readonly db: DatabaseSyncInstance;
  private readonly prefix: string;
  private readonly statements = new Map<string, StatementSyncInstance>();
  private readonly pending = new Map<number, PendingShard>();
  private pendingBytes = 0;
  private loaded: { version: unknown; documents: Documents } | undefined;

  /** `prefix` is that of the tables; see `postingsSchema`. */
  constructor(db: DatabaseSyncInstance, prefix = "") {
    this.db = db;
    this.prefix = prefix;
  }

  private sql(text: string): StatementSyncInstance {
    return ensure(this.statements, text, () => this.db.prepare(text.replace(/(?<=FROM |INTO )/, this.prefix)));
  }

  private shardOf(file: number): PendingShard {
    const make = (): PendingShard => ({ added: new Set(), removed: new Set(), buckets: new Array(BUCKETS) });
    return ensure(this.pending, Math.floor(file / SHARD_SIZE), make);
  }

  add(nodes: number[], terms: FileTerms, path: string): void {
    const file = at(nodes, 0);
    const { added, buckets } = this.shardOf(file);
    added.add(file);
    eachRun(terms, path, (term, bytes, start, end) => {
      const runs = buckets[term % BUCKETS] ?? new ByteWriter();
      buckets[term % BUCKETS] = runs;
      runs.number(term >>> BUCKET_BITS);
      runs.number(file % SHARD_SIZE);
      runs.number(end - start);
      runs.copy(bytes, start, end);
    });
    const numbers = new ByteWriter();
    for (const node of nodes) numbers.number(node);
    const header = new ByteReader(terms);
    const shapes = terms.slice(header.skipBlock(), header.position);
    this.sql("INSERT INTO documents VALUES (?, ?, ?, ?, ?)").run(file, path, nodes.length, numbers.finish(), shapes);
    this.pendingBytes += terms.length;
    if (this.pendingBytes > MAX_PENDING_BYTES) this.flush();
  }

  remove(nodes: number[], terms: FileTerms, path: string): void {
    const file = at(nodes, 0);
    if (this.shardOf(file).added.has(file)) this.flush();
    const { removed, buckets } = this.shardOf(file);
    removed.add(file % SHARD_SIZE);
    eachRun(terms, path, (term) => {
      buckets[term % BUCKETS] ??= new ByteWriter();
    });
    this.sql("DELETE FROM documents WHERE file = ?").run(file);
  }

  /** Writes what `add` and `remove` hold back. Call it before the transaction commits. */
  flush(): void {
    for (const [shard, { removed, buckets }] of this.pending) {
      buckets.forEach((added, bucket) => {
        if (added) this.rewrite(bucket * MAX_SHARDS + shard, removed, added);
      });
    }
    this.discard();
  }

  /** Forgets what is held back. Call it when the transaction is rolled back. */
  discard(): void {
    this.pending.clear();
    this.pendingBytes = 0;
    this.loaded = undefined;
  }

  private rewrite(key: number, removed: Set<number>, runs: ByteWriter): void {
    const row = this.sql("SELECT runs FROM postings WHERE key = ?").get(key) as { runs: Uint8Array } | undefined;
    if (row) {
      const reader = new ByteReader(row.runs);
      let kept = 0;
      while (removed.size > 0 && !reader.done) {
        const start = reader.position;
        reader.number();
        const file = reader.number();
        reader.skipBlock();
        if (!removed.has(file)) continue;
        runs.copy(row.runs, kept, start);
        kept = reader.position;
      }
      runs.copy(row.runs, kept, row.runs.length);
    }
    if (runs.length > 0) this.sql("INSERT OR REPLACE INTO postings VALUES (?, ?)").run(key, runs.finish());
    else this.sql("DELETE FROM postings WHERE key = ?").run(key);
  }

  /** Sets the phrases that are searched beside a node's derived features. Set none before the node is deleted. */
  setPhrases(node: number, phrases: readonly string[]): void {
    this.sql("DELETE FROM phrase_terms WHERE node = ?").run(node);
    for (const term of new Set(textTerms(phrases.join(" ")))) {
      this.sql("INSERT INTO phrase_terms VALUES (?, ?)").run(term, node);
    }
  }

  /** The same object until the index changes. */
  documents(): Documents {
    const version: unknown = this.sql("PRAGMA data_version").get()?.data_version;
    if (!this.loaded || this.loaded.version !== version) {
      const rows = this.sql("SELECT * FROM documents ORDER BY path").all() as unknown as DocumentRow[];
      this.loaded = { version, documents: new Documents(rows) };
    }
    return this.loaded.documents;
  }

  /** Visits each document that holds a term, in no set order. One may come twice, with counts for other fields. */
  each(term: Term, documents: Documents, visit: (document: number, counts: number) => void): void {
    const first = (term % BUCKETS) * MAX_SHARDS;
    const rows = this.sql("SELECT key, runs FROM postings WHERE key BETWEEN ? AND ?").all(
      first,
      first + MAX_SHARDS - 1,
    );
    for (const { key, runs } of rows as { key: number; runs: Uint8Array }[]) {
      const reader = new ByteReader(runs);
      while (!reader.done) {
        const matches = reader.number() === term >>> BUCKET_BITS;
        const file = reader.number() + (key - first) * SHARD_SIZE;
        const end = reader.number() + reader.position;
        let document = matches ? documents.startOfFile.get(file) : undefined;
        while (document !== undefined && reader.position < end) {
          document += reader.number();
          visit(document, reader.number());
        }
        reader.position = end;
      }
    }
    for (const { node } of this.sql("SELECT node FROM phrase_terms WHERE term = ?").all(term) as { node: number }[]) {
      const document = documents.ofNode(node);
      if (document >= 0) visit(document, IN_FEATURES);
    }
  }
}
