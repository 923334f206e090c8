import { existsSync, statSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { ensure } from "../graph/collections.ts";
import { messageOf, RpgraphError } from "../graph/errors.ts";
import { userCacheDir } from "../workspace/write.ts";
import { downloadAny, downloadIfThere, type OnBytes } from "./embedding-download.ts";
import { POOLING_FILE, RECIPE_FILES, readJson, readRecipe } from "./embedding-recipe.ts";

/** A text's vector, of any length and scale. */
export type Embedder = (text: string, role: "query" | "document") => Promise<Float32Array>;

export interface LoadReporter {
  onBytes?: OnBytes;
  warn?: (message: string) => void;
}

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

interface Config {
  model_type?: string;
  /** The model that this one was converted from. */
  _name_or_path?: string;
}

/** A conversion to ONNX often leaves these files behind with the model that it was made from. */
async function downloadRecipe(model: string, { _name_or_path: origin = "" }: Config, folder: string): Promise<void> {
  const names = HUB_NAME.test(origin) && origin !== model ? [model, origin] : [model];
  for (const file of RECIPE_FILES) await downloadIfThere(names, file, folder);
}

async function load(model: string, { onBytes = () => undefined, warn }: LoadReporter): Promise<Embedder> {
  const isLocal = isAbsolute(model);
  const folder = isLocal ? model : join(userCacheDir(), "models", model);
  const need = async (...files: string[]): Promise<void> => {
    if (!isLocal) await downloadAny(model, files, folder, onBytes);
    else if (!files.some((file) => existsSync(join(folder, file)))) throw new Error(`it has no ${files.join(" or ")}`);
  };
  await need("config.json");
  const config = readJson<Config>(folder, "config.json") ?? {};
  await need("tokenizer.json");
  if ((config.model_type ?? "model2vec") === "model2vec") {
    await need("model.safetensors");
    return (await import("./embedding-static.ts")).staticEmbedder(folder);
  }
  const { loadRuntime, onnxEmbedder } = await import("./embedding-onnx.ts");
  // Before the large download, which is of no use without it.
  const runtime = await loadRuntime();
  // The default model has no such files, and is known to be mean-pooled and to take no prefix.
  if (!isLocal && model !== DEFAULT_MODEL) await downloadRecipe(model, config, folder);
  const recipe = readRecipe(folder);
  if (!recipe.pooling && model !== DEFAULT_MODEL) {
    warn?.(
      `The embedding model ${model} does not say how it is pooled, so the mean is taken. If it needs another pooling, put its ${POOLING_FILE} into ${folder}, and run \`rpgraph index --no-embeddings\` before you turn them on again.`,
    );
  }
  await need("tokenizer_config.json");
  await need(...ONNX_FILES);
  return onnxEmbedder(runtime, folder, recipe);
}

const loaded = new Map<string, Promise<Embedder>>();

/** Loads a model once for the process, and downloads it first if need be. */
export function loadEmbedder(model: string, reporter: LoadReporter = {}): Promise<Embedder> {
  return ensure(loaded, model, () =>
    load(model, reporter).catch((error: unknown) => {
      loaded.delete(model);
      if (error instanceof RpgraphError) throw error;
      const next = "Give a Model2Vec model, or a sentence-transformers model in ONNX form.";
      throw new RpgraphError("embeddings", `The embedding model ${model} cannot be used: ${messageOf(error)}. ${next}`);
    }),
  );
}
