// All that linking reads of the index, copied to shared memory. Workers cannot see an update's open transaction.
import { ByteReader, ByteWriter } from "../graph/bytes.ts";
import { at } from "../graph/collections.ts";
import type { LanguageName } from "../languages/registry.ts";
import type { StoredCode } from "../store/parses.ts";
import type { Store } from "../store/store.ts";
import { SharedTable, type TableMemory } from "./shared-table.ts";

/** Room for the answers that workers give each other. One that does not fit is merely worked out by each. */
const ANSWERS_PER_FILE = 64;
const BYTES_PER_ANSWER = 400;

export interface Snapshot {
  /** The indexed files and resources, in the order in which the store sorts providers. */
  indexed: string[];
  languages: LanguageName[];
  code: TableMemory;
  providers: TableMemory;
  answers: TableMemory;
}

/** Undefined if the repository is too large for one. */
export function takeSnapshot(store: Store, languages: LanguageName[]): Snapshot | undefined {
  const files = store.links.linkedFiles();
  const sizes = store.links.sizes();
  const pathBytes = files.reduce((sum, [, path]) => sum + 3 * path.length, 0);
  const code = SharedTable.withRoom(files.length, sizes.code + pathBytes + 10 * files.length);
  for (const [, path] of files) {
    const found = store.parses.code(path);
    if (found && !code.add(path, packCode(found, languages))) return undefined;
  }

  const providers = SharedTable.withRoom(sizes.symbols, 2 * sizes.symbolBytes + 5 * sizes.symbols);
  const ranks = new Map(files.map(([n], rank) => [n, rank]));
  for (const { 0: key, 1: numbers } of store.links.allProviders()) {
    const list = new ByteWriter();
    for (const rank of numbers.map((n) => ranks.get(n) ?? 0).sort((a, b) => a - b)) list.number(rank);
    if (!providers.add(key, list.finish())) return undefined;
  }

  const room = ANSWERS_PER_FILE * files.length;
  const answers = SharedTable.withRoom(room, room * BYTES_PER_ANSWER);
  for (const { 0: key, 1: answer } of store.links.allAnswers()) answers.add(key, Buffer.from(answer));
  const indexed = files.map(([, path]) => path);
  return { indexed, languages, code: code.memory, providers: providers.memory, answers: answers.memory };
}

function packCode({ language, facts, nodes }: StoredCode, languages: LanguageName[]): Uint8Array {
  const head = new ByteWriter();
  head.number(languages.indexOf(language));
  head.number(nodes?.length ?? 0);
  return Buffer.concat([head.finish(), nodes ?? new Uint8Array(), facts]);
}

export class SnapshotReader {
  private readonly snapshot: Snapshot;
  private readonly tables: Record<"code" | "providers" | "answers", SharedTable>;

  constructor(snapshot: Snapshot) {
    const table = (name: "code" | "providers" | "answers"): SharedTable => new SharedTable(snapshot[name]);
    this.snapshot = snapshot;
    this.tables = { code: table("code"), providers: table("providers"), answers: table("answers") };
  }

  code(path: string): StoredCode | undefined {
    const bytes = this.tables.code.get(path);
    if (!bytes) return undefined;
    const reader = new ByteReader(bytes);
    const language = at(this.snapshot.languages, reader.number());
    const nodes = bytes.subarray(reader.skipBlock(), reader.position);
    return { language, nodes, facts: bytes.subarray(reader.position) };
  }

  providers(key: string): string[] {
    const paths: string[] = [];
    const bytes = this.tables.providers.get(key);
    if (!bytes) return paths;
    for (const reader = new ByteReader(bytes); !reader.done; ) paths.push(at(this.snapshot.indexed, reader.number()));
    return paths;
  }

  answer(key: string): string | undefined {
    const bytes = this.tables.answers.get(key);
    return bytes && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
  }

  addAnswer(key: string, answer: string): void {
    this.tables.answers.add(key, Buffer.from(answer));
  }
}
