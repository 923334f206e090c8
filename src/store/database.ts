import { setTimeout as sleep } from "node:timers/promises";
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from "@photostructure/sqlite";
import { DamagedCache } from "./damage.ts";

export { DamagedCache };
export type Database = DatabaseSyncInstance;
type Bound = string | number | null | Uint8Array;

const BUSY = /database (table )?is locked|locking protocol/;
const DAMAGED = /malformed|not a database|no such (table|column)|unsupported file format/;
const UNWRITABLE = /disk is full|disk I\/O error|unable to open|readonly database/;
const UNWRITABLE_CODES = new Set(["ENOSPC", "EDQUOT", "EROFS", "EACCES", "EPERM", "ENOTDIR", "EEXIST", "ENOENT"]);

const CACHE_KB = { least: 32_000, most: 400_000 };

const fromSqlite = (error: unknown, pattern: RegExp): boolean =>
  error instanceof Error && error.name !== "RpgraphError" && pattern.test(error.message);

export const isDamage = (error: unknown): boolean => error instanceof DamagedCache || fromSqlite(error, DAMAGED);
export const isUnwritable = (error: unknown): boolean => fromSqlite(error, UNWRITABLE);
export const isRefusedByDisk = (error: unknown): boolean =>
  UNWRITABLE_CODES.has((error as NodeJS.ErrnoException).code ?? "");

/** One connection. The log of writes lets readers go on while a writer works, and never shows them half an update. */
export class Connection {
  readonly db: Database;
  private readonly statements = new Map<string, StatementSyncInstance>();

  constructor(file: string) {
    this.db = new DatabaseSync(file);
  }

  async prepare(onWait: () => void): Promise<void> {
    await this.whenFree(
      `PRAGMA busy_timeout = 100; PRAGMA page_size = 8192; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
       PRAGMA cache_size = -${CACHE_KB.least}; PRAGMA journal_size_limit = 4000000`,
      onWait,
    );
  }

  /** Sizes the page cache for an update that reads this much source. Its indexes are written in no order. */
  expectWrites(sourceBytes: number): void {
    const kilobytes = Math.min(CACHE_KB.most, Math.max(CACHE_KB.least, Math.round(sourceBytes / 2000)));
    this.db.exec(`PRAGMA cache_size = -${kilobytes}`);
  }

  private statement(sql: string): StatementSyncInstance {
    let statement = this.statements.get(sql);
    if (!statement) {
      statement = this.db.prepare(sql);
      this.statements.set(sql, statement);
    }
    return statement;
  }

  all<Row>(sql: string, ...values: Bound[]): Row[] {
    return this.statement(sql).all(...values) as Row[];
  }

  get<Row>(sql: string, ...values: Bound[]): Row | undefined {
    return this.statement(sql).get(...values) as Row | undefined;
  }

  /** The first column of every row. */
  column<T>(sql: string, ...values: Bound[]): T[] {
    return this.all<Record<string, T>>(sql, ...values).map((row) => Object.values(row)[0] as T);
  }

  /** The column `row` of a query, which holds JSON. One text crosses from SQLite far faster than many values do. */
  json<Row>(sql: string, ...values: Bound[]): Row[] {
    const { rows } = this.statement(`SELECT group_concat(row) AS rows FROM (${sql})`).get(...values);
    return JSON.parse(`[${rows ?? ""}]`);
  }

  /** Returns the number of the row that was inserted last. */
  run(sql: string, ...values: Bound[]): number {
    return Number(this.statement(sql).run(...values).lastInsertRowid);
  }

  /** Runs `work` on one snapshot. */
  read<T>(work: () => T | Promise<T>): Promise<T> {
    return this.transaction("BEGIN; SELECT count(*) FROM sqlite_schema", work, () => undefined);
  }

  /** Waits for its turn, however long that takes: the lock goes when its holder ends, even if it is killed. */
  write<T>(work: () => T | Promise<T>, onWait: () => void): Promise<T> {
    return this.transaction("BEGIN IMMEDIATE", work, onWait);
  }

  /**
   * Holds the database as a lock, and writes nothing to it. A commit could fail where a rollback cannot: without a log
   * of writes, it needs every waiting process to stand back.
   */
  async whileLocked(work: () => void): Promise<void> {
    await this.whenFree("BEGIN IMMEDIATE", () => undefined);
    try {
      work();
    } finally {
      this.rollBack();
    }
  }

  private async transaction<T>(begin: string, work: () => T | Promise<T>, onWait: () => void): Promise<T> {
    try {
      await this.whenFree(begin, onWait);
      const result = await work();
      this.db.exec("COMMIT");
      return result;
    } finally {
      this.rollBack();
    }
  }

  private rollBack(): void {
    if (this.db.isTransaction) this.db.exec("ROLLBACK");
  }

  private async whenFree(sql: string, onWait: () => void): Promise<void> {
    for (;;) {
      try {
        return this.db.exec(sql);
      } catch (error) {
        if (!fromSqlite(error, BUSY)) throw error;
        this.rollBack();
        onWait();
        await sleep(10);
      }
    }
  }
}
