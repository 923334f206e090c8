// A server's only state: the snapshots that it has lately answered from, unpacked on disk, up to a size.
import { mkdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { ensure } from "../graph/collections.ts";
import { SnapshotSession } from "../indexer/snapshot-session.ts";
import { importIndex } from "../store/transfer.ts";
import type { Sql } from "./database.ts";
import { scratchFolder } from "./refresh.ts";
import type { Row } from "./registry.ts";
import { download, unpackSource } from "./snapshot.ts";

/** Each open index holds three files and its page cache. */
const MAX_OPEN = 250;

interface Entry {
  folder: string;
  session: Promise<SnapshotSession>;
  bytes: number;
  users: number;
}

export class SnapshotCache {
  private readonly folder = scratchFolder();
  private readonly maxBytes: number;
  /** The one that was used longest ago comes first. */
  private readonly entries = new Map<string, Entry>();
  private made = 0;

  constructor(maxBytes: number) {
    this.maxBytes = maxBytes;
  }

  /** `sql` is in the transaction that read `row`, so the snapshot is that row's. */
  async use<T>(sql: Sql, row: Row, work: (session: SnapshotSession) => Promise<T>): Promise<T> {
    const key = `${row.id} ${row.commit}`;
    const entry = ensure(this.entries, key, () => this.load(sql, row.id));
    this.entries.delete(key);
    this.entries.set(key, entry);
    entry.users++;
    try {
      const session = await entry.session.catch(async (error: unknown) => {
        if (this.entries.get(key) === entry) await this.drop(key, entry);
        throw error;
      });
      return await work(session);
    } finally {
      entry.users--;
      await this.trim();
    }
  }

  async close(): Promise<void> {
    for (const [key, entry] of this.entries) await this.drop(key, entry);
    rmSync(this.folder, { recursive: true, force: true });
  }

  private load(sql: Sql, repository: number): Entry {
    const folder = join(this.folder, String(this.made++));
    const [root, packed, index] = [join(folder, "tree"), join(folder, "packed"), join(folder, "index.db")];
    const unpack = async (): Promise<SnapshotSession> => {
      mkdirSync(root, { recursive: true });
      await download(sql, repository, "index", packed);
      await importIndex(packed, index, () => index);
      await download(sql, repository, "source", packed);
      entry.bytes = (await unpackSource(packed, root)) + statSync(index).size;
      rmSync(packed);
      return new SnapshotSession(root, index);
    };
    const entry: Entry = { folder, session: unpack(), bytes: 0, users: 0 };
    return entry;
  }

  private async trim(): Promise<void> {
    let bytes = [...this.entries.values()].reduce((sum, entry) => sum + entry.bytes, 0);
    for (const [key, entry] of this.entries) {
      if (bytes <= this.maxBytes && this.entries.size <= MAX_OPEN) return;
      if (entry.users > 0) continue;
      bytes -= entry.bytes;
      await this.drop(key, entry);
    }
  }

  private async drop(key: string, { session, folder }: Entry): Promise<void> {
    this.entries.delete(key);
    await session.then(
      (open) => open.close(),
      () => undefined,
    );
    rmSync(folder, { recursive: true, force: true });
  }
}
