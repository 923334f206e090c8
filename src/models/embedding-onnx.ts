import { existsSync } from "node:fs";
import { join } from "node:path";
import { RpgraphError } from "../graph/errors.ts";
import { loadPeers } from "../workspace/peers.ts";
import type { Embedder } from "./embedding.ts";
import { pool, type Recipe } from "./embedding-recipe.ts";

/** The part of the optional peer that is used here. */
interface Transformers {
  pipeline(
    task: "feature-extraction",
    folder: string,
    options: { dtype: string; local_files_only: true; session_options: object },
  ): Promise<(text: string, options: { pooling: "none" }) => Promise<{ data: Float32Array; dims: number[] }>>;
}

const PEER = "@huggingface/transformers";
/** Idle threads would otherwise spin between texts, and take the cores from all else. */
const SESSION = { extra: { session: { intra_op: { allow_spinning: "0" } } } };

export async function loadRuntime(): Promise<Transformers> {
  const [runtime] = (await loadPeers<[Transformers]>(PEER)) ?? [];
  if (runtime) return runtime;
  throw new RpgraphError(
    "embeddings",
    `This embedding model needs the package ${PEER}. Run \`npm install -g ${PEER}\` or install it beside rpgraph, or name a static Model2Vec model, which needs nothing more.`,
  );
}

/** A sentence-transformers model in ONNX form. */
export async function onnxEmbedder(runtime: Transformers, folder: string, recipe: Recipe): Promise<Embedder> {
  const dtype = existsSync(join(folder, "onnx", "model_quantized.onnx")) ? "q8" : "fp32";
  const extract = await runtime.pipeline("feature-extraction", folder, {
    dtype,
    local_files_only: true,
    session_options: SESSION,
  });
  // No batches: a quantised model scales by the whole batch, so a text's vector would depend on its company.
  return async (text, role) => {
    const { data, dims } = await extract(recipe.prefixes[role] + text, { pooling: "none" });
    return pool(data, dims.at(-1) ?? data.length, recipe.pooling ?? "mean");
  };
}
