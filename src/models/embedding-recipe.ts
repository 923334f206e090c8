// How a sentence-transformers model wants to be used, as its own files say: its pooling, and what goes before a text.
//
// The pooling is in `1_Pooling/config.json`, and the prefixes are the `prompts` of `config_sentence_transformers.json`. A
// conversion that lacks those files takes them from the model that its `config.json` names as its origin. If neither has
// a pooling file, rpgraph warns and takes the mean.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const POOLING_FILE = "1_Pooling/config.json";
export const RECIPE_FILES = [POOLING_FILE, "modules.json", "config_sentence_transformers.json"];

const POOLINGS = ["mean", "cls", "max", "lasttoken"] as const;
export type Pooling = (typeof POOLINGS)[number];
/** The older form of the file has a flag for each. Dividing by the root of the length gives the mean's direction. */
const FLAGGED: Record<string, string> = {
  cls_token: "cls",
  mean_tokens: "mean",
  mean_sqrt_len_tokens: "mean",
  max_tokens: "max",
};

export interface Recipe {
  /** Undefined if the model does not say. */
  pooling: Pooling | undefined;
  prefixes: { query: string; document: string };
}

export function readJson<T>(folder: string, file: string): T | undefined {
  const path = join(folder, file);
  return existsSync(path) ? (JSON.parse(readFileSync(path, "utf8")) ?? undefined) : undefined;
}

function poolingOf(config: Record<string, unknown>): Pooling {
  const flagged = Object.keys(config)
    .filter((key) => key.startsWith("pooling_mode_") && config[key] === true)
    .map((key) => key.slice("pooling_mode_".length));
  const modes = config.pooling_mode ? [config.pooling_mode].flat() : flagged.map((flag) => FLAGGED[flag] ?? flag);
  const pooling = POOLINGS.find((known) => modes.length === 1 && modes[0] === known);
  if (!pooling) throw new Error(`its pooling (${modes.join(" and ") || "none"}) is not one of ${POOLINGS.join(", ")}`);
  return pooling;
}

/** Throws for a model whose vectors would come out wrong. */
export function readRecipe(folder: string): Recipe {
  const modules = readJson<{ type: string }[]>(folder, "modules.json") ?? [];
  const extra = modules.find(({ type }) => !/\.(Transformer|Pooling|Normalize)$/.test(type));
  if (extra) throw new Error(`it has a layer of the type ${extra.type}, which its ONNX form leaves out`);
  const config = readJson<Record<string, unknown>>(folder, POOLING_FILE);
  const pooling = config && poolingOf(config);
  type Prompts = { prompts?: Record<string, string>; default_prompt_name?: string };
  const { prompts, default_prompt_name } = readJson<Prompts>(folder, "config_sentence_transformers.json") ?? {};
  const prefix = (...names: string[]): string =>
    [...names, default_prompt_name ?? ""].map((name) => prompts?.[name]).find((text) => text !== undefined) ?? "";
  const prefixes = { query: prefix("query"), document: prefix("document", "passage", "corpus") };
  if (config?.include_prompt === false && pooling !== "lasttoken" && (prefixes.query || prefixes.document)) {
    throw new Error("it pools without the tokens of its prompt");
  }
  return { pooling, prefixes };
}

/** One vector from those of a text's tokens, which lie end to end. Its scale does not matter. */
export function pool(tokens: Float32Array, width: number, pooling: Pooling): Float32Array {
  if (pooling === "cls") return tokens.slice(0, width);
  if (pooling === "lasttoken") return tokens.slice(-width);
  const pooled = tokens.slice(0, width);
  for (let index = width; index < tokens.length; index++) {
    const [sofar = 0, value = 0] = [pooled[index % width], tokens[index]];
    pooled[index % width] = pooling === "max" ? Math.max(sofar, value) : sofar + value;
  }
  return pooled;
}
