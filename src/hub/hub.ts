// The library's hub: an organisation's repositories, indexed by workers and served from PostgreSQL.
import { checkCount } from "../indexer/query-context.ts";
import type { HttpServer } from "../mcp/http.ts";
import type { AccessOptions } from "../mcp/http-access.ts";
import { Database } from "./database.ts";
import { add, type HubAddOptions, type HubRepository, remove, status } from "./registry.ts";
import type { HubWorkOptions } from "./worker.ts";

const DEFAULT_CACHE_MEGABYTES = 2000;

export interface HubOptions {
  onWarning?: (message: string) => void;
}

export interface HubServeOptions extends AccessOptions {
  /** How much disk the unpacked snapshots may take: 2,000 by default. */
  cacheMegabytes?: number;
}

export interface HubStatus {
  repositories: HubRepository[];
}

export interface Hub {
  /** Registers a branch of a repository, and queues it for a worker. */
  add(url: string, options?: HubAddOptions): Promise<HubRepository>;
  /** Forgets a repository, by its name or address, with all that is stored of it. */
  remove(name: string): Promise<{ removed: string[] }>;
  status(): Promise<HubStatus>;
  /** Keeps the repositories indexed, until the signal aborts. */
  work(options?: HubWorkOptions): Promise<void>;
  /** Serves the tools over Streamable HTTP, until the server is closed. */
  serve(options: HubServeOptions): Promise<HttpServer>;
  /** Call it when all work and serving has ended. */
  close(): Promise<void>;
}

async function serve(database: Database, { cacheMegabytes, ...access }: HubServeOptions): Promise<HttpServer> {
  const [{ serveOnHttp }, { createServer }, { SnapshotCache }, { answer, hubTools, INSTRUCTIONS }] = await Promise.all([
    import("../mcp/http.ts"),
    import("../mcp/server.ts"),
    import("./cache.ts"),
    import("./tools.ts"),
  ]);
  const tools = await hubTools();
  const cache = new SnapshotCache(checkCount("cache size", cacheMegabytes ?? DEFAULT_CACHE_MEGABYTES, 0) * 1e6);
  const server = await serveOnHttp({
    ...access,
    warn: database.warn,
    health: () => database.use((sql) => sql.all("SELECT")).then(() => ({})),
    createServer: () =>
      createServer(
        tools,
        ({ tool, input }) => database.read((sql) => answer(sql, cache, tool, input as object)),
        INSTRUCTIONS,
      ),
  }).catch((error: unknown) => cache.close().then(() => Promise.reject(error)));
  return { url: server.url, close: () => server.close().finally(() => cache.close()) };
}

export async function openHub(url = process.env.RPGRAPH_HUB_URL, { onWarning }: HubOptions = {}): Promise<Hub> {
  const database = await Database.open(url, onWarning ?? (() => undefined));
  return {
    add: (address, options = {}) => database.use((sql) => add(sql, address, options)),
    remove: async (name) => ({ removed: await database.use((sql) => remove(sql, name)) }),
    status: async () => ({ repositories: await database.use((sql) => status(sql)) }),
    work: async (options = {}) => (await import("./worker.ts")).work(database, options),
    serve: (options) => serve(database, options),
    close: () => database.close(),
  };
}
