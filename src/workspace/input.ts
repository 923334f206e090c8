import { closeSync, openSync, readSync, statSync } from "node:fs";
import { type Content, readRegular, unreadable } from "./read.ts";

const CHUNK_BYTES = 1 << 16;

/** The bytes of a file that the user named. It may be a pipe, such as `<(command)`, and then this waits for its end. */
export function readNamed(file: string, maxBytes: number): Content {
  let descriptor: number | undefined;
  try {
    const stats = statSync(file);
    if (stats.isFile() || stats.isDirectory()) return readRegular(file, maxBytes);
    // Standard input may be a socket, which cannot be opened by its name.
    if (file !== "/dev/stdin") descriptor = openSync(file, "r");
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    const chunks: Buffer[] = [];
    for (let size = 0; size <= maxBytes; ) {
      const count = readSync(descriptor ?? 0, buffer);
      if (count === 0) return { bytes: Buffer.concat(chunks) };
      chunks.push(Buffer.from(buffer.subarray(0, count)));
      size += count;
    }
    return { skipped: `oversized: the limit is ${maxBytes} bytes` };
  } catch (error) {
    return unreadable(error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
