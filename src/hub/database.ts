// The hub's connection to PostgreSQL. Its driver and its queue are optional peers, loaded only here.
import type { Logger, SharedOptions } from "graphile-worker";
import type { Pool, PoolClient } from "pg";
import { messageOf, RpgraphError } from "../graph/errors.ts";
import { loadPeers } from "../workspace/peers.ts";
import { JOBS_SCHEMA, migrate } from "./schema.ts";

type Queue = typeof import("graphile-worker");

const CONNECT_MS = 30_000;

/** One connection, for the length of some work. */
export class Sql {
  private readonly client: PoolClient;

  constructor(client: PoolClient) {
    this.client = client;
  }

  async all<Row>(text: string, ...values: unknown[]): Promise<Row[]> {
    return (await this.client.query(text, values)).rows;
  }

  /** A failure leaves the transaction open. `Database.use` then drops the connection, which undoes it. */
  async transaction<T>(work: () => Promise<T>, mode = ""): Promise<T> {
    await this.all(`BEGIN ${mode}`);
    const result = await work();
    await this.all("COMMIT");
    return result;
  }
}

export class Database {
  readonly queue: Queue;
  readonly queueOptions: SharedOptions & { pgPool: Pool };
  readonly warn: (message: string) => void;
  private readonly pool: Pool;

  private constructor(pool: Pool, queue: Queue, warn: (message: string) => void) {
    this.pool = pool;
    this.queue = queue;
    this.warn = warn;
    const logger: Logger = new queue.Logger(() => (level, message) => level === "error" && warn(message));
    this.queueOptions = { pgPool: pool, schema: JOBS_SCHEMA, logger };
    // A connection that breaks fails the query that uses it next. Unheard, the event would end the process.
    pool.on("error", () => undefined).on("connect", (client) => client.on("error", () => undefined));
  }

  static async open(url: string | undefined, warn: (message: string) => void): Promise<Database> {
    if (!/^postgres(ql)?:\/\//.test(url?.trim() ?? "")) {
      throw new RpgraphError("usage", "Set RPGRAPH_HUB_URL to the hub's database, as postgres://USER@HOST/DATABASE.");
    }
    const peers = await loadPeers<[typeof import("pg"), Queue]>("pg", "graphile-worker");
    if (!peers) {
      const advice = "Run `npm install -g pg graphile-worker@0.17`, or install them beside rpgraph.";
      throw new RpgraphError("hub_unavailable", `The hub needs the packages pg and graphile-worker. ${advice}`);
    }
    const [pg, queue] = peers;
    const pool = new pg.Pool({ connectionString: url?.trim(), connectionTimeoutMillis: CONNECT_MS, keepAlive: true });
    const database = new Database(pool, queue, warn);
    try {
      await database.use((sql) => migrate(sql, () => queue.runMigrations(database.queueOptions)));
      return database;
    } catch (error) {
      await database.close();
      throw error;
    }
  }

  /** After a failure the connection is dropped, and with it any lock or transaction. */
  async use<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    const client = await (async () => this.pool.connect())().catch((cause: unknown) => {
      const reason = messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
      throw new RpgraphError("hub_unavailable", `Cannot reach the database that RPGRAPH_HUB_URL names: ${reason}.`);
    });
    try {
      const result = await work(new Sql(client));
      client.release();
      return result;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  /** All that `work` reads is of one moment, whatever is published meanwhile. */
  read<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.use((sql) => sql.transaction(() => work(sql), "ISOLATION LEVEL REPEATABLE READ READ ONLY"));
  }

  close(): Promise<void> {
    return this.pool.end();
  }
}
