// Reads and stamps files of a repository that is not trusted.
import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { resolve, sep } from "node:path";
import { decode } from "./decode.ts";
import { cellText, isNotebook } from "./notebooks.ts";
import { errorCode, pathWithin } from "./paths.ts";
import { hasSecretValues, withoutValues } from "./secrets.ts";

export interface Stamp {
  /** Changes with the size, either time or the inode. */
  key: string;
  size: number;
  /** The later of the modification and change times, in milliseconds. */
  changedAt: number;
}

export type Content = { bytes: Buffer } | { skipped: string };

const MAX_TEXT_BYTES = 64 * 1024 * 1024;
const MAY_BE_MISSING = { throwIfNoEntry: false };
// Without O_NONBLOCK, opening a FIFO waits for a writer. Windows has neither.
const OPEN_FLAGS = constants.O_RDONLY | (constants.O_NONBLOCK ?? 0);

/** Undefined if the file is gone. A link that leads nowhere has its own stamp, so that it is reported as skipped. */
export function stampOf(root: string, path: string): Stamp | undefined {
  return stampAt(root + sep + path);
}

export function stampAt(file: string): Stamp | undefined {
  const stats = statsOf(file, statSync) ?? statsOf(file, lstatSync);
  if (!stats) return undefined;
  const { size, mtimeMs, ctimeMs, ino } = stats;
  // Whole numbers print several times faster than fractions, and this runs for every file before every query.
  const key = `${size}:${wholeTime(mtimeMs)}:${wholeTime(ctimeMs)}:${ino}`;
  return { key, size, changedAt: Math.max(mtimeMs, ctimeMs) };
}

function wholeTime(milliseconds: number): string {
  return `${Math.floor(milliseconds / 1e6)}.${Math.floor((milliseconds % 1e6) * 1000)}`;
}

function statsOf(file: string, stat: typeof statSync): Stats | undefined {
  try {
    return stat(file, MAY_BE_MISSING);
  } catch {
    return undefined;
  }
}

/**
 * Whether a second change could still leave this stamp as it is, because the file system's clock had not moved on by
 * `readAt`, a time from before the content was read. Such a stamp proves nothing: look at the content next time.
 */
export function isRacy(stamp: Stamp, readAt: number): boolean {
  const tick = stamp.changedAt % 1000 === 0 ? 2000 : 50;
  return stamp.changedAt + tick > readAt;
}

/** The bytes of a regular file inside `root`, or why there are none. Never throws and never blocks. */
export function readSource(root: string, path: string, maxBytes: number): Content {
  try {
    const real = realpathSync.native(resolve(root, path));
    if (!real.startsWith(root + sep) && pathWithin(realpathSync.native(root), real) === undefined) {
      return { skipped: "link that leaves the root" };
    }
    return readRegular(real, maxBytes);
  } catch (error) {
    return unreadable(error);
  }
}

/** As `readSource`, for a file anywhere. Only for paths that the user chose, never those that a repository names. */
export function readRegular(file: string, maxBytes: number = MAX_TEXT_BYTES): Content {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, OPEN_FLAGS);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return { skipped: "not a regular file" };
    if (stats.size > maxBytes) return { skipped: `oversized: ${stats.size} bytes, and the limit is ${maxBytes}` };
    // Not from the shared pool, so that the bytes can be handed to a worker.
    const bytes = Buffer.allocUnsafeSlow(stats.size);
    let length = 0;
    while (length < bytes.length) {
      const count = readSync(descriptor, bytes, length, bytes.length - length, length);
      if (count === 0) break;
      length += count;
    }
    return { bytes: bytes.subarray(0, length) };
  } catch (error) {
    return unreadable(error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** The first bytes of a regular file, which is no link. */
export function readStart(root: string, path: string, length: number): Uint8Array | undefined {
  let descriptor: number | undefined;
  try {
    if (!lstatSync(root + sep + path).isFile()) return undefined;
    descriptor = openSync(root + sep + path, OPEN_FLAGS);
    const bytes = Buffer.alloc(length);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, 0));
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** A file of secrets comes without its values, and a notebook as its cells. */
export function readText(root: string, path: string): string | undefined {
  const text = textOf(readSource(root, path, MAX_TEXT_BYTES));
  if (text === undefined) return undefined;
  return hasSecretValues(path) ? withoutValues(text) : isNotebook(path) ? cellText(text) : text;
}

export function textOf(content: Content): string | undefined {
  return "bytes" in content ? decodeLines(content.bytes) : undefined;
}

/** A file's text. Where all its lines end in a lone CR they get LF, by which lines are counted. No offset changes. */
export function decodeLines(bytes: Uint8Array): string {
  const text = decode(bytes);
  return text.includes("\n") ? text : text.replaceAll("\r", "\n");
}

const CAUSES: Record<string, string> = {
  EACCES: "permission denied",
  EPERM: "permission denied",
  ELOOP: "link loop",
  ENOENT: "missing, or a broken link",
};

/** Why a file was skipped, for a message that already says that it cannot be read. */
export function causeOf({ skipped }: { skipped: string }): string {
  return skipped.replace(/^unreadable: /, "");
}

export function unreadable(error: unknown): { skipped: string } {
  const code = errorCode(error) ?? "unknown cause";
  return { skipped: `unreadable: ${CAUSES[code] ?? code}` };
}
