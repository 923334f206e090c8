/** A growing buffer of bytes and variable-length integers. */
export class ByteWriter {
  private bytes: Uint8Array;
  length = 0;

  constructor(capacity = 64) {
    this.bytes = new Uint8Array(capacity);
  }

  private reserve(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    const grown = new Uint8Array(2 * (this.length + count));
    grown.set(this.bytes);
    this.bytes = grown;
  }

  /** An unsigned integer of up to 32 bits, seven to a byte. */
  number(value: number): void {
    this.reserve(5);
    let rest = value;
    for (; rest > 127; rest >>>= 7) this.bytes[this.length++] = (rest & 127) | 128;
    this.bytes[this.length++] = rest;
  }

  copy(source: Uint8Array, start: number, end: number): void {
    this.reserve(end - start);
    // Most runs are a few bytes long, for which a view costs more than the loop.
    if (end - start > 64) this.bytes.set(source.subarray(start, end), this.length);
    else for (let index = start; index < end; index++) this.bytes[this.length + index - start] = source[index] ?? 0;
    this.length += end - start;
  }

  /** The bytes so far, in a buffer of their own. */
  finish(): Uint8Array {
    return this.bytes.slice(0, this.length);
  }
}

export class ByteReader {
  readonly bytes: Uint8Array;
  position = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  get done(): boolean {
    return this.position >= this.bytes.length;
  }

  number(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.position++] ?? 0;
      value |= (byte & 127) << shift;
      if (byte < 128) return value >>> 0;
    }
  }

  /** Steps over a block that begins with its length, and returns where the block's content starts. */
  skipBlock(): number {
    const length = this.number();
    this.position += length;
    return this.position - length;
  }
}
