// The plaintext of a channel: a row of sections, each a row of zstd frames.
import { compress, decompress, init } from "@bokuweb/zstd-wasm";
import type { z } from "zod";
import { ByteWriter } from "../../graph/bytes.ts";
import { RpgraphError } from "../../graph/errors.ts";
import { parseJson } from "../../models/json.ts";

/** The most that a pack, a section or all restored files may take. */
export const MAX_BYTES = 2 ** 30;
export const MAX_FILE_BYTES = 2 ** 27;
const FRAME_BYTES = 16 * 2 ** 20;
const FRAME_MAGIC = 0xfd2fb528;

export function malformed(problem: string): RpgraphError {
  return new RpgraphError("bad_pack", `The pack is malformed: ${problem}. Ask its author to make it again.`);
}

let loading: Promise<void> | undefined;

/** Must have finished before a section is written or read. */
export function loadZstd(): Promise<void> {
  loading ??= init();
  return loading;
}

/** Reads bytes that nobody vouches for: whatever is out of range is an error. */
export class Reader {
  private readonly bytes: Buffer;
  private position = 0;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

  number(): number {
    let value = 0;
    for (let scale = 1; scale <= 2 ** 28; scale *= 128) {
      const byte = this.bytes[this.position++];
      if (byte === undefined) break;
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw malformed("a number is cut short or too large");
  }

  take(length: number): Buffer {
    if (length > this.bytes.length - this.position) throw malformed("a part is shorter than it declares");
    this.position += length;
    return this.bytes.subarray(this.position - length, this.position);
  }

  /** A count, and then that many items of at least one byte each. */
  list<T>(read: () => T): T[] {
    const count = this.number();
    if (count > this.bytes.length - this.position) throw malformed("a list is shorter than it declares");
    return Array.from({ length: count }, read);
  }

  /** An index into a list, and the item there. */
  pick<T>(items: readonly T[]): T {
    const item = items[this.number()];
    if (item === undefined) throw malformed("it refers to a part that it lacks");
    return item;
  }
}

export function writeSection(data: Uint8Array | string, level: number): Uint8Array {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  if (bytes.length > MAX_BYTES) throw tooLarge();
  const out = new ByteWriter();
  out.number(Math.ceil(bytes.length / FRAME_BYTES));
  for (let at = 0; at < bytes.length; at += FRAME_BYTES) {
    const frame = compress(bytes.subarray(at, at + FRAME_BYTES), level);
    out.number(frame.length);
    out.copy(frame, 0, frame.length);
  }
  return out.finish();
}

export function tooLarge(): RpgraphError {
  return new RpgraphError(
    "too_large",
    "A pack holds at most 256 MiB of source, and 16 MiB in one file. Leave some out with `exclude` in the settings.",
  );
}

/** The size that a frame's header declares, which is what the decoder would allocate. */
function declaredSize(frame: Buffer): number {
  if (frame.length < 10 || frame.readUInt32LE(0) !== FRAME_MAGIC) return Infinity;
  const descriptor = frame.readUInt8(4);
  const isSingleSegment = (descriptor & 32) !== 0;
  const at = isSingleSegment ? 5 : 6;
  if (descriptor & 3) return Infinity;
  if (descriptor >> 6 === 0) return isSingleSegment ? frame.readUInt8(at) : Infinity;
  if (descriptor >> 6 === 1) return frame.readUInt16LE(at) + 256;
  return descriptor >> 6 === 2 ? frame.readUInt32LE(at) : Infinity;
}

export function readSection(reader: Reader): Buffer {
  const frames = reader.list(() => reader.take(reader.number()));
  if (frames.length > MAX_BYTES / FRAME_BYTES || frames.some((frame) => declaredSize(frame) > FRAME_BYTES)) {
    throw malformed("a section declares a size over the limit");
  }
  try {
    return Buffer.concat(frames.map((frame) => decompress(frame)));
  } catch {
    throw malformed("a section cannot be decompressed");
  }
}

export function textOf(bytes: Buffer): string {
  if (bytes.length > MAX_BYTES / 4) throw malformed("a text is over the size limit");
  return bytes.toString();
}

export function readJson<T>(reader: Reader, schema: z.ZodType<T>): T {
  const result = schema.safeParse(parseJson(textOf(readSection(reader))));
  if (!result.success) throw malformed("a list of its contents has the wrong shape");
  return result.data;
}
