import { createHash } from "node:crypto";
import type { LanguageName } from "../languages/registry.ts";
import type { Parse } from "../store/parses.ts";
import type { Store } from "../store/store.ts";
import { type Content, decodeLines } from "../workspace/read.ts";
import { skipReason } from "../workspace/skip.ts";
import type { Context } from "./context.ts";
import type { Differences, Suspect } from "./detect.ts";
import { ParsePool } from "./pool.ts";

export type Reading =
  | { state: "unchanged" }
  | { state: "skipped"; reason: string }
  | { state: "parsed" | "cached"; key: string; parse: Parse };

/** Content goes by git's blob ID, so that a commit's tree shows which files differ from the index without reading any. */
export function blobKey(language: LanguageName, blobId: string): string {
  return `${language}:${blobId}`;
}

export function blobId(bytes: Uint8Array): string {
  return createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

export function parseKey(language: LanguageName, bytes: Uint8Array): string {
  return blobKey(language, blobId(bytes));
}

/** Reads and parses files side by side, and yields them in order, so that the index does not depend on timing. */
export async function* readFiles(
  context: Context,
  { suspects, content }: Differences,
): AsyncGenerator<[Suspect, Reading]> {
  const readable = suspects.filter(({ size }) => size <= context.settings.maxFileBytes);
  const pool = new ParsePool(readable.reduce((sum, { size }) => sum + size, 0));
  const underWay: Promise<Reading>[] = [];
  try {
    for (const [done, suspect] of suspects.entries()) {
      for (const next of suspects.slice(done + underWay.length, done + pool.capacity)) {
        underWay.push(readFile(context.store, pool, next, content(next.path)));
        // A failure is thrown when its turn comes.
        underWay.at(-1)?.catch(() => undefined);
      }
      context.progress({ stage: "parsing", done, total: suspects.length });
      yield [suspect, await (underWay.shift() as Promise<Reading>)];
    }
  } finally {
    pool.close();
  }
}

async function readFile(
  store: Store,
  pool: ParsePool,
  { path, language }: Suspect,
  content: Content,
): Promise<Reading> {
  if ("skipped" in content) return { state: "skipped", reason: content.skipped };
  const key = parseKey(language, content.bytes);
  if (store.files.get(path)?.key === key) return { state: "unchanged" };
  const text = decodeLines(content.bytes);
  const reason = skipReason(path, content.bytes, text);
  if (reason) return { state: "skipped", reason };
  const cached = store.parses.get(key);
  if (cached) return { state: "cached", key, parse: cached };
  const outcome = await pool.parse({ language, text });
  return "skipped" in outcome
    ? { state: "skipped", reason: outcome.skipped }
    : { state: "parsed", key, parse: outcome };
}
