// Keeps the nodes, search terms and facts of the text files that are not source.
import { lstatSync } from "node:fs";
import { join, posix } from "node:path";
import { packNodes } from "../store/nodes.ts";
import { unpackFacts } from "../store/parses.ts";
import type { Store } from "../store/store.ts";
import { decode } from "../workspace/decode.ts";
import { cellText, isNotebook } from "../workspace/notebooks.ts";
import type { Content } from "../workspace/read.ts";
import { containsSecret, hasSecretValues, withoutValues } from "../workspace/secrets.ts";
import { isBinary } from "../workspace/skip.ts";
import type { ChangedFiles, Context } from "./context.ts";
import type { Differences } from "./detect.ts";
import type { ParsedResource } from "./parse-resource.ts";
import type { Pool } from "./pool.ts";
import { blobId, TOO_LARGE } from "./read-files.ts";
import type { Relinker } from "./relink.ts";

type Reading = { key: string; text: string } | { skipped: string };
/** Undefined if it is unchanged. */
type Outcome = (ParsedResource & { key: string }) | { skipped: string } | undefined;

export async function updateResources(
  { root, store }: Context,
  differences: Differences,
  relinker: Relinker,
  pool: Pool,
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
  const parse = async ({ path }: { path: string }): Promise<Outcome> => {
    const reading = read(path, isLink(root, path) ? { skipped: "a link" } : content(path));
    if ("skipped" in reading) return reading;
    if (table.get(path)?.key === reading.key) return undefined;
    const parsed = await pool.run("resource", { path, text: reading.text });
    return parsed ? { ...parsed, key: reading.key } : { skipped: TOO_LARGE };
  };
  for await (const [{ path, stamp }, outcome] of pool.inOrder(resources, parse)) {
    store.files.setStamp(path, stamp);
    if (outcome && "skipped" in outcome) await remove(path, outcome.skipped);
    else if (outcome) {
      await save(store, relinker, path, outcome);
      files.changed.push(path);
    }
  }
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
  const shown = isNotebook(path) ? cellText(text) : text;
  if (containsSecret(shown)) return { skipped: "holds a private key or a secret" };
  return { key: blobId(content.bytes), text: shown };
}

async function save(
  store: Store,
  relinker: Relinker,
  path: string,
  { key, resource, contents, lineCount, phrase }: ParsedResource & { key: string },
): Promise<void> {
  const table = store.files.resources;
  const old = table.get(path);
  const before = old && table.facts(old);
  if (old) table.remove(old);
  table.setSkipped(path, undefined);
  const n = old?.n ?? store.nodes.highestNumber() + 1;
  table.add({ ...resource, n, path, key }, contents);
  const name = posix.basename(path);
  store.nodes.put(
    n,
    packNodes([
      {
        n,
        localId: "",
        name,
        kind: "resource",
        parent: undefined,
        lines: [1, lineCount],
        hash: key,
        derived: [phrase],
      },
    ]),
  );
  const { language } = resource;
  const code = language && contents.facts ? { language, facts: unpackFacts(contents.facts) } : undefined;
  await relinker.replaceResource(path, n, before, { names: contents.names, code });
}
