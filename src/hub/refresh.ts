// One job: fetch a branch, update the last index to it, and publish that with its catalogue rows in one transaction.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf } from "../graph/errors.ts";
import { Session } from "../indexer/session.ts";
import { BUILD } from "../store/location.ts";
import { catalogueOf, writeCatalogue } from "./catalogue.ts";
import type { Database, Sql } from "./database.ts";
import { COLUMNS, type Row } from "./registry.ts";
import { checkOut, type Head, headOf, withoutCredentials } from "./remote.ts";
import { LOCKS } from "./schema.ts";
import { download, packSource, upload } from "./snapshot.ts";

export interface Published {
  name: string;
  commit: string;
  /** How many files had to be parsed. */
  parsed: number;
}

export function scratchFolder(): string {
  return realpathSync(mkdtempSync(join(tmpdir(), "rpgraph-hub-")));
}

/**
 * The connection that holds the repository's lock is the one that publishes. So a worker that lost it, by a kill or a
 * restart of the database, holds up no other, and cannot put an older commit over a newer one.
 */
export async function refresh(database: Database, id: number, signal: AbortSignal): Promise<Published | undefined> {
  try {
    return await database.use(async (sql) => {
      const [lock] = await sql.all<{ won: boolean }>("SELECT pg_try_advisory_lock($1, $2) AS won", LOCKS, id);
      if (!lock?.won) return undefined;
      const [row] = await sql.all<Row>(`SELECT ${COLUMNS} FROM rpgraph.repositories WHERE id = $1`, id);
      const published = row && (await bringUpToDate(sql, row, signal));
      await sql.all("UPDATE rpgraph.repositories SET error = NULL, queued_at = NULL WHERE id = $1", id);
      await sql.all("SELECT pg_advisory_unlock($1, $2)", LOCKS, id);
      return published;
    });
  } catch (error) {
    if (signal.aborted) return undefined;
    const reason = withoutCredentials(messageOf(error));
    const note = "UPDATE rpgraph.repositories SET error = $2, queued_at = NULL WHERE id = $1 RETURNING name";
    const noted = await database.use((sql) => sql.all<{ name: string }>(note, id, reason)).catch(() => undefined);
    database.warn(`${noted?.[0]?.name ?? "A job failed"}: ${reason}`);
    return undefined;
  }
}

async function bringUpToDate(sql: Sql, row: Row, signal: AbortSignal): Promise<Published | undefined> {
  const head = await headOf(row, signal);
  await sql.all("UPDATE rpgraph.repositories SET head = $2, checked_at = now() WHERE id = $1", row.id, head.commit);
  if (head.commit === row.commit && row.build === BUILD) return undefined;
  const folder = scratchFolder();
  try {
    return await publish(sql, row, head, folder, signal);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function publish(sql: Sql, row: Row, head: Head, folder: string, signal: AbortSignal): Promise<Published> {
  const [root, index, source] = [join(folder, "tree"), join(folder, "index"), join(folder, "source")];
  const commit = await checkOut(row, root, signal);
  const session = new Session(root, { progress: () => signal.throwIfAborted(), warn: () => undefined });
  try {
    if (row.build === BUILD) {
      await download(sql, row.id, "index", index);
      await session.importIndex(index);
    }
    const { catalogue, parsed } = await session.run(async (context, { parsed }) => {
      await packSource(context, source);
      return { parsed, catalogue: await catalogueOf(context, commit === head.commit ? head : { commit, tags: [] }) };
    });
    await session.exportIndex(index);
    await sql.transaction(async () => {
      await sql.all(
        `UPDATE rpgraph.repositories SET commit = $2, head = $2, build = $3, files = $4, serves = $5, error = NULL,
           published_at = now() WHERE id = $1`,
        ...[row.id, commit, BUILD, catalogue.files, catalogue.tables.routes.length > 0],
      );
      await upload(sql, row.id, "index", index);
      await upload(sql, row.id, "source", source);
      await writeCatalogue(sql, row.id, catalogue);
    });
    return { name: row.name, commit, parsed };
  } finally {
    await session.close();
  }
}
