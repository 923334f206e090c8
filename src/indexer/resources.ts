// Keeps the nodes, search terms and facts of the text files that are not source.
import { lstatSync } from "node:fs";
import { join, posix } from "node:path";
import { roleOf } from "../languages/roles.ts";
import { readTemplate } from "../languages/templates.ts";
import { resourceKey } from "../link/resources.ts";
import { type Category, categoryOf } from "../resources/catalog.ts";
import { resourcePhrase, unsearchedReason } from "../resources/describe.ts";
import { settingNames, templateNames } from "../resources/names.ts";
import type { ResourceFacts } from "../store/resources.ts";
import type { Store } from "../store/store.ts";
import { documentTerms } from "../words/terms.ts";
import { decode } from "../workspace/decode.ts";
import type { Content } from "../workspace/read.ts";
import { containsSecret, hasSecretValues, withoutValues } from "../workspace/secrets.ts";
import { isBinary } from "../workspace/skip.ts";
import type { ChangedFiles, Context } from "./context.ts";
import type { Differences } from "./detect.ts";
import { blobId } from "./read-files.ts";
import type { Relinker } from "./relink.ts";

type Reading = { key: string; text: string } | { skipped: string };

export async function updateResources(
  { root, store }: Context,
  differences: Differences,
  relinker: Relinker,
): Promise<ChangedFiles> {
  const { suspects, resources = [], gone, content } = differences;
  const table = store.files.resources;
  // What an update that failed left behind.
  table.postings.discard();
  const files: ChangedFiles = { changed: [], removed: [] };
  const remove = async (path: string, reason?: string): Promise<void> => {
    table.setSkipped(path, reason);
    const old = table.get(path);
    if (!old) return;
    await relinker.replaceResource(path, old.n, table.facts(old), undefined);
    table.remove(old);
    store.nodes.remove(old.n);
    files.removed.push(path);
  };
  for (const path of gone) await remove(path);
  // The settings can turn a resource into a source file.
  if (differences.before) for (const { path } of suspects) await remove(path);
  for (const { path, stamp } of resources) {
    store.files.setStamp(path, stamp);
    const reading = read(path, isLink(root, path) ? { skipped: "a link" } : content(path));
    if ("skipped" in reading) await remove(path, reading.skipped);
    else if (table.get(path)?.key !== reading.key) {
      await save(store, relinker, path, reading.key, reading.text);
      files.changed.push(path);
    }
  }
  table.postings.flush();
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

async function save(store: Store, relinker: Relinker, path: string, key: string, text: string): Promise<void> {
  const table = store.files.resources;
  const old = table.get(path);
  const before = old && table.facts(old);
  if (old) table.remove(old);
  table.setSkipped(path, undefined);
  const n = old?.n ?? store.nodes.highestNumber() + 1;
  const [category, role] = [categoryOf(path), roleOf(path)];
  const lineCount = Math.max(1, text.split("\n").length - Number(text.endsWith("\n")));
  const unsearched = unsearchedReason(text, category, role, lineCount);
  const searched = unsearched ? "" : text;
  const phrase = resourcePhrase(path, text, category, unsearched);
  const facts = await factsOf(path, searched, category);
  const language = facts.code?.language ?? null;
  const terms = documentTerms(searched, { doc: unsearched ? "" : phrase, lineCount, entries: [] }, []);
  table.add({ n, path, category, role, key, unsearched: unsearched ?? null, language }, terms, facts);
  const name = posix.basename(path);
  store.nodes.put(n, [
    { n, localId: "", name, kind: "resource", parent: undefined, lines: [1, lineCount], hash: key, derived: [phrase] },
  ]);
  await relinker.replaceResource(path, n, before, facts);
}

async function factsOf(path: string, text: string, category: Category): Promise<ResourceFacts> {
  const file = { path, text, names: templateNames(path, category) };
  // A mention in prose is no use of code.
  const code = text && category !== "docs" ? await readTemplate(file) : undefined;
  const settings = settingNames(path, text, category).map((name) => `setting ${name}`);
  return { names: [...file.names.map((name) => `template ${name}`), ...settings].map(resourceKey), code };
}
