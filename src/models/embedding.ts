import { existsSync, readFileSync, statSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { ensure } from "../graph/collections.ts";
import { messageOf, RpgraphError } from "../graph/errors.ts";
import { userCacheDir } from "../workspace/write.ts";
import { downloadAny, type OnBytes } from "./embedding-download.ts";

/** A text's vector, of any length and scale. */
export type Embedder = (text: string) => Promise<Float32Array>;

const DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2";
const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
const ONNX_FILES = ["onnx/model_quantized.onnx", "onnx/model.onnx"];

/** What a user asked for, as a name on the hub or an absolute folder. A folder must be written as a path. */
export function modelName(asked: true | string): string {
  if (asked === true) return DEFAULT_MODEL;
  // Were `owner/name` tried as a folder first, a cloned repository could supply the model.
  if (HUB_NAME.test(asked)) return asked;
  if (statSync(asked, { throwIfNoEntry: false })?.isDirectory()) return resolve(asked);
  const forms = `a name on huggingface.co, such as ${DEFAULT_MODEL}, nor a folder, such as ./models/mine`;
  throw new RpgraphError("usage", `The embedding model ${JSON.stringify(asked)} is neither ${forms}.`);
}

function isStatic(folder: string): boolean {
  const config = JSON.parse(readFileSync(join(folder, "config.json"), "utf8"));
  return (config.model_type ?? "model2vec") === "model2vec";
}

async function load(model: string, onBytes: OnBytes): Promise<Embedder> {
  const isLocal = isAbsolute(model);
  const folder = isLocal ? model : join(userCacheDir(), "models", model);
  const need = async (...files: string[]): Promise<void> => {
    if (!isLocal) await downloadAny(model, files, folder, onBytes);
    else if (!files.some((file) => existsSync(join(folder, file)))) throw new Error(`it has no ${files.join(" or ")}`);
  };
  await need("config.json");
  await need("tokenizer.json");
  if (isStatic(folder)) {
    await need("model.safetensors");
    return (await import("./embedding-static.ts")).staticEmbedder(folder);
  }
  const { loadRuntime, onnxEmbedder } = await import("./embedding-onnx.ts");
  // Before the large download, which is of no use without it.
  await loadRuntime();
  await need("tokenizer_config.json");
  await need(...ONNX_FILES);
  return onnxEmbedder(folder);
}

const loaded = new Map<string, Promise<Embedder>>();

/** Loads a model once for the process, and downloads it first if need be. */
export function loadEmbedder(model: string, onBytes: OnBytes = () => undefined): Promise<Embedder> {
  return ensure(loaded, model, () =>
    load(model, onBytes).catch((error: unknown) => {
      loaded.delete(model);
      if (error instanceof RpgraphError) throw error;
      const next = "Give a Model2Vec model, or a sentence-transformers model in ONNX form.";
      throw new RpgraphError("embeddings", `The embedding model ${model} cannot be used: ${messageOf(error)}. ${next}`);
    }),
  );
}
