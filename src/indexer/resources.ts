// Keeps the nodes and search terms of the text files that are not source.
import { lstatSync } from "node:fs";
import { join, posix } from "node:path";
import { roleOf } from "../languages/roles.ts";
import { categoryOf } from "../resources/catalog.ts";
import { resourcePhrase, unsearchedReason } from "../resources/describe.ts";
import type { StoredResource } from "../store/resources.ts";
import type { Store } from "../store/store.ts";
import { documentTerms } from "../words/terms.ts";
import { decode } from "../workspace/decode.ts";
import type { Content } from "../workspace/read.ts";
import { containsSecret, hasSecretValues, withoutValues } from "../workspace/secrets.ts";
import { isBinary } from "../workspace/skip.ts";
import type { ChangedFiles, Context } from "./context.ts";
import type { Differences } from "./detect.ts";
import { blobId } from "./read-files.ts";

type Reading = { key: string; text: string } | { skipped: string };

export function updateResources({ root, store }: Context, differences: Differences): ChangedFiles {
  const { suspects, resources = [], gone, content } = differences;
  // What an update that failed left behind.
  store.files.resources.postings.discard();
  const files: ChangedFiles = { changed: [], removed: [] };
  const remove = (path: string, reason?: string): void => {
    store.files.resources.setSkipped(path, reason);
    const old = store.files.resources.get(path);
    if (!old) return;
    store.files.resources.remove(old);
    store.nodes.remove(old.n);
    files.removed.push(path);
  };
  for (const path of gone) remove(path);
  // The settings can turn a resource into a source file.
  if (differences.before) for (const { path } of suspects) remove(path);
  for (const { path, stamp } of resources) {
    store.files.setStamp(path, stamp);
    const reading = read(path, isLink(root, path) ? { skipped: "a link" } : content(path));
    if ("skipped" in reading) remove(path, reading.skipped);
    else if (store.files.resources.get(path)?.key !== reading.key) {
      save(store, path, reading.key, reading.text);
      files.changed.push(path);
    }
  }
  store.files.resources.postings.flush();
  return files;
}

/** A link could give a file of secrets a harmless name. */
function isLink(root: string, path: string): boolean {
  try {
    return lstatSync(join(root, path)).isSymbolicLink();
  } catch {
    return false;
  }
}

function read(path: string, content: Content): Reading {
  if ("skipped" in content) return content;
  const text = decode(content.bytes);
  if (isBinary(text)) return { skipped: "binary" };
  if (hasSecretValues(path)) {
    // Not even a hash of the values is kept: a short one could be guessed from it.
    const names = withoutValues(text);
    return { key: blobId(Buffer.from(names)), text: names };
  }
  return containsSecret(text) ? { skipped: "holds a private key or a secret" } : { key: blobId(content.bytes), text };
}

function save(store: Store, path: string, key: string, text: string): void {
  const old = store.files.resources.get(path);
  if (old) store.files.resources.remove(old);
  store.files.resources.setSkipped(path, undefined);
  const n = old?.n ?? store.nodes.highestNumber() + 1;
  const [category, role] = [categoryOf(path), roleOf(path)];
  const lineCount = Math.max(1, text.split("\n").length - Number(text.endsWith("\n")));
  const unsearched = unsearchedReason(text, category, role, lineCount);
  const phrase = resourcePhrase(path, text, category, unsearched);
  const outline = { doc: unsearched ? "" : phrase, lineCount, entries: [] };
  const resource: StoredResource = { n, path, category, role, key, unsearched: unsearched ?? null };
  store.files.resources.add(resource, documentTerms(unsearched ? "" : text, outline, []));
  const name = posix.basename(path);
  store.nodes.put(n, [
    { n, localId: "", name, kind: "resource", parent: undefined, lines: [1, lineCount], hash: key, derived: [phrase] },
  ]);
}
