// A hash table from text to bytes, in memory that threads share. Entries are only added, by any thread, with no lock.
import { ByteReader } from "../graph/bytes.ts";
import { hashKey } from "../link/lookups.ts";

/** What to send to another thread. */
export interface TableMemory {
  /** The counts below, and then where each entry starts. 0 is a free slot. */
  slots: Uint32Array;
  /** Each entry is the length of its key, the key's code units, the length of its value, and the value. */
  entries: Uint8Array;
}

const [USED_BYTES, USED_SLOTS, FIRST_SLOT] = [0, 1, 2];
const MAX_BYTES = 2 ** 32 - 1;

const sizeOf = (value: number): number => Math.ceil((32 - Math.clz32(value | 1)) / 7);

export class SharedTable {
  readonly memory: TableMemory;
  private readonly reader: ByteReader;
  private readonly slotCount: number;

  constructor(memory: TableMemory) {
    this.memory = memory;
    this.reader = new ByteReader(memory.entries);
    this.slotCount = memory.slots.length - FIRST_SLOT;
  }

  /** Room that is never written takes no memory, so be generous. */
  static withRoom(entries: number, bytes: number): SharedTable {
    const slots = new Uint32Array(new SharedArrayBuffer(4 * (FIRST_SLOT + 2 * entries + 2)));
    slots[USED_BYTES] = 1;
    const room = Math.min(MAX_BYTES, Math.ceil(bytes) + 10 * entries + 1);
    return new SharedTable({ slots, entries: new Uint8Array(new SharedArrayBuffer(room)) });
  }

  get(key: string): Uint8Array | undefined {
    const { reader, memory } = this;
    for (let slot = this.slotOf(key); ; slot = (slot + 1) % this.slotCount) {
      reader.position = Atomics.load(memory.slots, FIRST_SLOT + slot);
      if (reader.position === 0) return undefined;
      if (reader.number() !== key.length) continue;
      let index = 0;
      while (index < key.length && reader.number() === key.charCodeAt(index)) index++;
      if (index === key.length) return memory.entries.subarray(reader.skipBlock(), reader.position);
    }
  }

  /** False if there is no room. Of two values for one key, `get` gives the first. */
  add(key: string, value: Uint8Array): boolean {
    const { slots, entries } = this.memory;
    let size = sizeOf(key.length) + sizeOf(value.length) + value.length;
    for (let index = 0; index < key.length; index++) size += sizeOf(key.charCodeAt(index));
    if (Atomics.add(slots, USED_SLOTS, 1) >= this.slotCount / 2) return false;
    let start: number;
    do {
      start = Atomics.load(slots, USED_BYTES);
      if (start + size > entries.length) return false;
    } while (Atomics.compareExchange(slots, USED_BYTES, start, start + size) !== start);

    let end = this.write(start, key.length);
    for (let index = 0; index < key.length; index++) end = this.write(end, key.charCodeAt(index));
    entries.set(value, this.write(end, value.length));
    // The entry is whole before any slot leads to it.
    let slot = this.slotOf(key);
    while (Atomics.compareExchange(slots, FIRST_SLOT + slot, 0, start) !== 0) slot = (slot + 1) % this.slotCount;
    return true;
  }

  private slotOf(key: string): number {
    return (hashKey(key) >>> 0) % this.slotCount;
  }

  private write(at: number, value: number): number {
    const { entries } = this.memory;
    let end = at;
    let rest = value;
    for (; rest > 127; rest >>>= 7) entries[end++] = (rest & 127) | 128;
    entries[end] = rest;
    return end + 1;
  }
}
