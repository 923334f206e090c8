import { RpgraphError } from "../graph/errors.ts";
import type { Context } from "../indexer/query-context.ts";
import type { Documents } from "../store/documents.ts";
import { Vectors } from "../store/vectors.ts";
import { cosine, quantize } from "../words/embeddings.ts";
import type { Issue } from "./issue.ts";
import type { Sparse } from "./sparse.ts";

const MAX_QUERY = 500;

/** What is embedded for an issue. */
export function gistOf({ title, prose }: Issue): string {
  return `${title}\n${prose}`.trim().slice(0, MAX_QUERY);
}

/** How alike in meaning the text and each embedded document are. Empty while embeddings are off. */
export async function likenessTo({ store, warn }: Context, documents: Documents, issue: Issue): Promise<Sparse> {
  const vectors = new Vectors(store);
  const model = vectors.model();
  const likeness: Sparse = new Map();
  if (!model) return likeness;
  try {
    const embed = await (await import("../models/embedding.ts")).loadEmbedder(model);
    const query = quantize(await embed(gistOf(issue), "query"));
    for (const [node, vector] of vectors.all()) likeness.set(documents.ofNode(node), cosine(query, vector));
  } catch (error) {
    if (!(error instanceof RpgraphError)) throw error;
    warn(`${error.message} This answer is ranked without embeddings.`);
  }
  return likeness;
}
