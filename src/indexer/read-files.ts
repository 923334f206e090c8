import { createHash } from "node:crypto";
import type { LanguageName } from "../languages/registry.ts";
import type { Parse } from "../store/parses.ts";
import type { Store } from "../store/store.ts";
import { type Content, decodeLines } from "../workspace/read.ts";
import { skipReason } from "../workspace/skip.ts";
import type { Context } from "./context.ts";
import type { Differences, UnprovenFile } from "./detect.ts";
import type { Prepared } from "./parse-file.ts";
import type { Pool } from "./pool.ts";

export type Reading =
  | { state: "unchanged" }
  | { state: "skipped"; reason: string }
  | { state: "parsed" | "cached"; key: string; parse: Parse; prepared?: Prepared };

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

export const TOO_LARGE = "needs too much memory to parse";

/** How much there is to parse, and which suspects need not be read again. */
export interface Survey {
  bytes: number;
  unchanged: Set<string>;
}

/** After a switch of branches, and in a new worktree, many files have new stamps and few have new content. */
export function survey({ store, settings }: Context, { before, suspects, content }: Differences): Survey {
  const found: Survey = { bytes: 0, unchanged: new Set() };
  for (const { path, language, size } of suspects) {
    const read = before && content(path);
    const key = read && "bytes" in read ? parseKey(language, read.bytes) : undefined;
    if (key && store.files.get(path)?.key === key) found.unchanged.add(path);
    else if (size <= settings.maxFileBytes && !(key && store.parses.has(key))) found.bytes += size;
  }
  return found;
}

/** Reads and parses files side by side, and yields them in order. */
export function readFiles(
  { store }: Context,
  { suspects, content }: Differences,
  { unchanged }: Survey,
  pool: Pool,
): AsyncGenerator<[UnprovenFile, Reading]> {
  return pool.inOrder(suspects, async (suspect) =>
    unchanged.has(suspect.path) ? { state: "unchanged" } : readFile(store, pool, suspect, content(suspect.path)),
  );
}

async function readFile(
  store: Store,
  pool: Pool,
  { path, language }: UnprovenFile,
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
  const outcome = (await pool.run("source", { path, language, text })) ?? { skipped: TOO_LARGE };
  return "skipped" in outcome ? { state: "skipped", reason: outcome.skipped } : { state: "parsed", key, ...outcome };
}
