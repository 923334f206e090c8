import { at } from "../graph/collections.ts";
import { DamagedCache } from "../store/database.ts";
import type { StoredFile } from "../store/files.ts";
import { type Described, type Parse, unpackJson } from "../store/parses.ts";
import type { Store } from "../store/store.ts";
import { type FileRows, fileRows } from "./file-rows.ts";

/** Writes a file's nodes and search terms. A node keeps its number while its ID lives, so edges into it stay valid. */
export function saveFile(
  store: Store,
  { path, language, key }: Pick<StoredFile, "path" | "language" | "key">,
  old: StoredFile | undefined,
  parse: Parse,
  prepared?: FileRows,
): StoredFile {
  const next = store.nodes.highestNumber() + 1;
  const { rows, numbers } = old
    ? renumber(store, old, parse, next)
    : number(prepared ?? fileRows(path, unpackJson(parse.outline)), next);
  const { role, title, broken, generated } = rows;
  const file: StoredFile = { n: at(numbers, 0), path, language, role, key, title, broken, generated };
  store.files.put(file);
  store.parses.put(key, parse);
  store.nodes.put(file.n, rows.nodes, old ? 0 : next);
  store.postings.add(numbers, parse.terms, path);
  return file;
}

interface Numbered {
  rows: FileRows;
  numbers: number[];
}

function number(rows: FileRows, first: number): Numbered {
  return { rows, numbers: Array.from({ length: rows.count }, (_, index) => first + index) };
}

function renumber(store: Store, old: StoredFile, parse: Parse, firstFree: number): Numbered {
  const outline = unpackJson<Described>(parse.outline);
  const known = withdraw(store, old, new Set(localIdsOf(outline)));
  let next = firstFree;
  const numbers = localIdsOf(outline).map((localId) => known.get(localId) ?? next++);
  return { rows: fileRows(old.path, outline, numbers), numbers };
}

export function removeFile(store: Store, file: StoredFile): void {
  withdraw(store, file, new Set());
  store.links.remove(file.n);
  store.relations.remove(file.n);
  store.files.remove(file.path);
}

function localIdsOf({ entries }: Described): string[] {
  return ["", ...entries.map((entry) => entry.localId)];
}

/** Takes out a file's search terms, and its nodes but those in `kept`. Returns the numbers that its nodes had. */
function withdraw(store: Store, file: StoredFile, kept: Set<string>): Map<string, number> {
  const numbers = store.nodes.numbers(file.n);
  const parse = store.parses.get(file.key);
  if (!parse) throw new DamagedCache(`the parse of ${file.path} is missing`);
  const documents = localIdsOf(unpackJson(parse.outline)).map((localId) => numbers.get(localId) ?? 0);
  store.postings.remove(documents, parse.terms, file.path);
  for (const [localId, n] of numbers) {
    if (kept.has(localId)) continue;
    store.postings.setPhrases(n, []);
    store.nodes.remove(n);
  }
  return numbers;
}
