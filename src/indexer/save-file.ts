import { posix } from "node:path";
import { at } from "../graph/collections.ts";
import { fileFeatures, fileTitle } from "../hierarchy/features.ts";
import type { LanguageName } from "../languages/registry.ts";
import { roleOf } from "../languages/roles.ts";
import { DamagedCache } from "../store/database.ts";
import type { StoredFile } from "../store/files.ts";
import type { NewNode } from "../store/nodes.ts";
import { type Described, type Parse, unpackJson } from "../store/parses.ts";
import type { Store } from "../store/store.ts";

/** Writes a file's nodes and search terms. A node keeps its number while its ID lives, so edges into it stay valid. */
export function saveFile(store: Store, path: string, language: LanguageName, key: string, parse: Parse): StoredFile {
  const outline = unpackJson<Described>(parse.outline);
  const old = store.files.get(path);
  let highest = store.nodes.highestNumber();
  const known = old ? withdraw(store, old, new Set(localIdsOf(outline))) : undefined;
  const numbers = localIdsOf(outline).map((localId) => known?.get(localId) ?? ++highest);
  const n = at(numbers, 0);

  const title = fileTitle(path, outline);
  const file: StoredFile = { n, path, language, role: roleOf(path), key, title, broken: Number(outline.broken) };
  store.files.put(file);
  store.parses.put(key, parse);
  const own: NewNode = {
    n,
    localId: "",
    name: posix.basename(path),
    kind: "file",
    parent: undefined,
    lines: [1, outline.lineCount],
    hash: outline.hash,
    derived: fileFeatures(path, outline, outline.features),
  };
  const definitions = outline.entries.map(({ localId, name, kind, parent, lines, hash, isConstructor }, i): NewNode => {
    const derived = at(outline.features, i);
    return {
      n: at(numbers, i + 1),
      localId,
      name,
      kind,
      parent: numbers[parent + 1],
      lines,
      hash,
      derived,
      isConstructor,
    };
  });
  store.nodes.put(n, [own, ...definitions]);
  store.postings.add(numbers, parse.terms, path);
  return file;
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
