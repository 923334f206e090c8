import { hash } from "node:crypto";
import { RpgraphError } from "../graph/errors.ts";
import type { Store } from "../store/store.ts";
import { Vectors } from "../store/vectors.ts";
import { describe, quantize } from "../words/embeddings.ts";
import type { ChangedFiles, Context, UpdateOptions } from "./context.ts";

/** The text to embed for a production file and for each of its functions and classes, by row number. */
export function textsToEmbed(store: Store, path: string): Map<number, string> {
  const outline = store.files.get(path)?.role === "source" ? store.outline(path) : undefined;
  if (!outline) return new Map();
  const docs = new Map([["", outline.doc], ...outline.entries.map(({ localId, doc }) => [localId, doc] as const)]);
  const nodes = store.nodes.inFile(path).filter(({ kind }) => kind !== "variable");
  return new Map(
    nodes.map(({ n, localId, derived }) => [
      n,
      describe({ path, localId, features: derived, doc: docs.get(localId) ?? "" }),
    ]),
  );
}

async function embedFiles(
  { store, progress, warn }: Context,
  vectors: Vectors,
  model: string,
  paths: string[],
): Promise<void> {
  const missing = new Map<string, string>();
  for (const path of paths) {
    vectors.untie(path);
    for (const [node, text] of textsToEmbed(store, path)) {
      const key = hash("sha256", `${model}\0${text}`, "base64").slice(0, 16);
      vectors.tie(node, path, key);
      if (!vectors.has(key)) missing.set(key, text);
    }
  }
  if (missing.size === 0) return;
  const { loadEmbedder } = await import("../models/embedding.ts");
  const embed = await loadEmbedder(model, {
    warn,
    onBytes: (done, total) => progress({ stage: `downloading ${model}`, done, total }),
  });
  let done = 0;
  for (const [key, text] of missing) {
    vectors.put(key, quantize(await embed(text, "document")));
    progress({ stage: "embedding", done: ++done, total: missing.size });
  }
}

/** Turns embeddings on or off as asked, and while they are on keeps them up to date. */
export async function embedChanged(context: Context, files: ChangedFiles, options: UpdateOptions): Promise<void> {
  const vectors = new Vectors(context.store);
  const asked = options.embeddings;
  const before = vectors.model();
  if (asked === false) return vectors.setModel(undefined);
  const keeps = asked === undefined || (asked === true && before !== undefined);
  const model = keeps ? before : (await import("../models/embedding.ts")).modelName(asked);
  if (model === undefined) return;
  if (model !== before) vectors.setModel(model);
  try {
    const paths = model === before ? [...files.removed, ...files.changed] : context.store.files.paths();
    await embedFiles(context, vectors, model, paths);
    vectors.prune();
  } catch (error) {
    // A model that has gone missing must not take every command down with it.
    if (asked || !(error instanceof RpgraphError)) throw error;
    vectors.setModel(undefined);
    context.warn(`${error.message} Embeddings are off until you run \`rpgraph index --embeddings\` again.`);
  }
}
