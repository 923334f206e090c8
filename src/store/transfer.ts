// Carries an index to another checkout. What tied it to the old one is dropped, so the next update reads every file
// again, and parses and links only those whose content differs.
import { randomUUID } from "node:crypto";
import { createReadStream, createWriteStream, existsSync, linkSync, renameSync, rmSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { backup, DatabaseSync } from "@photostructure/sqlite";
import { messageOf, RpgraphError } from "../graph/errors.ts";
import type { Database } from "./database.ts";
import { BUILD } from "./location.ts";

/** The first line of an exported index. A gzip stream of the database follows, whose checksum shows any damage. */
const FORMAT = "rpgraph-index 1 ";
const HEADER = Buffer.from(`${FORMAT}${BUILD}\n`);

const DETACH = `
  UPDATE stamps SET stamp = '';
  UPDATE meta SET value = json_set(value, '$.context', '', '$.inputs', json('{"folders":[],"files":[]}')) WHERE key = 'listing';
  UPDATE meta SET value = (SELECT json_group_object(one.key, json_set(one.value, '$[0]', '')) FROM json_each(meta.value) one)
    WHERE key = 'manifests';
  DELETE FROM meta WHERE key = 'settings';
`;

/** An export holds nothing of code that is gone, and cannot make its reader download a model. */
const FORGET = `
  PRAGMA secure_delete = ON;
  DELETE FROM parses WHERE key NOT IN (SELECT key FROM files);
  DELETE FROM dropped_parses;
  DELETE FROM meta WHERE key = 'embeddings';
`;

/** Runs `work` with the name of a file beside `target`, which is gone afterwards. */
async function withTemporary<T>(target: string, work: (file: string) => Promise<T>): Promise<T> {
  const file = `${target}.${randomUUID()}.tmp`;
  try {
    return await work(file);
  } finally {
    for (const each of [file, `${file}-wal`, `${file}-shm`]) if (existsSync(each)) rmSync(each);
  }
}

/** Runs statements on a database that no one else has open. False if it holds no finished index. */
function rewrite(file: string, statements: string): boolean {
  const db = new DatabaseSync(file);
  try {
    db.exec(`PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY; ${statements}`);
    return db.prepare("SELECT 1 FROM meta WHERE key = 'listing'").get() !== undefined;
  } finally {
    db.close();
  }
}

/** Where another process has put an index there meanwhile, that one stays. */
function install(file: string, target: string): void {
  if (!existsSync(target)) linkSync(file, target);
}

/** Makes `target` a copy of an index that may be in use. False if that index is not finished. */
export function copyIndex(source: string, target: string): Promise<boolean> {
  return withTemporary(target, async (copy) => {
    const db = new DatabaseSync(source);
    try {
      await backup(db, copy, { rate: 1_000_000_000 });
    } finally {
      db.close();
    }
    const isFinished = rewrite(copy, DETACH);
    if (isFinished) install(copy, target);
    return isFinished;
  });
}

export async function exportIndex(db: Database, file: string): Promise<void> {
  try {
    await withTemporary(file, async (copy) => {
      db.prepare("VACUUM INTO ?").run(copy);
      rewrite(copy, FORGET + DETACH);
      await withTemporary(file, async (packed) => {
        const out = createWriteStream(packed, { flush: true });
        out.write(HEADER);
        await pipeline(createReadStream(copy), createGzip({ level: 1 }), out);
        renameSync(packed, file);
      });
    });
  } catch (error) {
    const message = `Could not write ${file}, and left it as it was: ${messageOf(error)}. Check that its folder exists and has room.`;
    throw new RpgraphError("write_failed", message, { cause: error });
  }
}

/**
 * Unpacks an exported index beside `current`. Only once it has proved whole is `makeRoom` called, which gives the name
 * that it gets. Throws an error that says why it cannot be used.
 */
export async function importIndex(file: string, current: string, makeRoom: () => string): Promise<void> {
  const handle = await open(file);
  try {
    const { buffer } = await handle.read(Buffer.alloc(HEADER.length), 0, HEADER.length, null);
    if (!buffer.equals(HEADER)) {
      throw new Error(buffer.includes(FORMAT) ? "another build of rpgraph wrote it" : "it is no exported index");
    }
    // Not named as a database is, since making room removes those.
    await withTemporary(join(dirname(current), "import"), async (copy) => {
      const unpack = pipeline(handle.createReadStream({ autoClose: false }), createGunzip(), createWriteStream(copy));
      await unpack.catch((error: NodeJS.ErrnoException) => {
        throw error.code?.startsWith("Z_") ? new Error("it is damaged") : error;
      });
      if (!rewrite(copy, FORGET + DETACH)) throw new Error("it is damaged");
      install(copy, makeRoom());
    });
  } finally {
    await handle.close();
  }
}
