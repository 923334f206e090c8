// Works out which model to call, at which server and with which key.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf, RpgraphError } from "../graph/errors.ts";
import { readRegular, textOf } from "../workspace/read.ts";
import { userConfigDir } from "../workspace/write.ts";
import { type ModelOptions, PROVIDER_NAMES, type ProviderName } from "./options.ts";

export interface ModelSettings extends Required<Omit<ModelOptions, "apiKey">> {
  apiKey: string | undefined;
  /** Where the key came from, or where it should be put. */
  keySource: string;
  /** The provider runs on the user's own hardware. */
  isLocal: boolean;
}

interface Provider {
  baseUrl: string;
  /** The start of its usual variables, `..._API_KEY` and `..._BASE_URL`. A provider without one runs locally. */
  variable?: string;
}

const PROVIDERS: Record<ProviderName, Provider> = {
  openai: { baseUrl: "https://api.openai.com/v1", variable: "OPENAI" },
  anthropic: { baseUrl: "https://api.anthropic.com", variable: "ANTHROPIC" },
  openrouter: { baseUrl: "https://openrouter.ai/api/v1", variable: "OPENROUTER" },
  ollama: { baseUrl: "http://127.0.0.1:11434/v1" },
  "llama.cpp": { baseUrl: "http://127.0.0.1:8080/v1" },
  vllm: { baseUrl: "http://127.0.0.1:8000/v1" },
};
const HOSTED_CONTEXT = 64_000;
/** Ollama cuts a longer prompt without saying so, unless it was set up for more. */
const LOCAL_CONTEXT = 4096;
/** In seconds. */
const DEFAULT_TIMEOUT = 300;
const MAX_TIMEOUT = 3600;

function usage(message: string): RpgraphError {
  return new RpgraphError("usage", message);
}

async function readUserFile(path: string): Promise<ModelOptions> {
  if (!existsSync(path)) return {};
  const [{ parse }, z, { validate }] = await Promise.all([
    import("smol-toml"),
    import("zod/mini"),
    import("../workspace/explain.ts"),
  ]);
  const text = textOf(readRegular(path));
  if (text === undefined) throw new RpgraphError("bad_settings", `Cannot read ${path}. Repair or remove it.`);
  let table: unknown;
  try {
    table = parse(text);
  } catch (error) {
    throw new RpgraphError("bad_settings", `${path}: ${messageOf(error).split("\n")[0]}. Correct it and try again.`);
  }
  const [name, count] = [z.optional(z.string()), z.optional(z.number())];
  const schema = z.strictObject({
    version: z.optional(z.literal(1)),
    provider: z.optional(z.enum(PROVIDER_NAMES)),
    model: name,
    base_url: name,
    context: count,
    concurrency: count,
    timeout: count,
    max_tokens: count,
  });
  const { base_url, max_tokens, ...rest } = validate(schema, table, path);
  return { ...rest, baseUrl: base_url, maxTokens: max_tokens };
}

function providerOf({
  provider,
  model,
  baseUrl,
}: {
  provider?: string;
  model?: string;
  baseUrl?: string;
}): ProviderName {
  if (!provider) return !baseUrl && model?.startsWith("claude") ? "anthropic" : "openai";
  const known = PROVIDER_NAMES.find((name) => name === provider.toLowerCase());
  if (!known) throw usage(`${JSON.stringify(provider)} is not a provider. Choose from ${PROVIDER_NAMES.join(", ")}.`);
  return known;
}

function checkedUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw usage("The base URL must read like http://127.0.0.1:8080/v1, with no password or query. Correct --base-url.");
  }
  return url.href.replace(/\/+$/, "").replace(/\/(chat\/completions|messages|responses)$/, "");
}

function within(flag: string, value: number, least: number, most: number = Infinity): number {
  if (value >= least && value <= most) return value;
  throw usage(`${flag} must be ${most === Infinity ? `at least ${least}` : `from ${least} to ${most}`}.`);
}

/** The window that a run would assume, for an estimate, which needs neither a model nor a key. */
export async function contextWindow(options: ModelOptions): Promise<number> {
  return (await resolveModel({ ...options, model: "any", apiKey: "any" })).context;
}

/** The options, then the environment, then the user's own file. Nothing in a repository has a say. */
export async function resolveModel(options: ModelOptions = {}): Promise<ModelSettings> {
  const { env } = process;
  const file = join(userConfigDir(), "model.toml");
  const saved = await readUserFile(file);
  const layers = [
    options,
    { provider: env.RPGRAPH_PROVIDER, model: env.RPGRAPH_MODEL, baseUrl: env.RPGRAPH_BASE_URL },
    saved,
  ];
  const named = layers.find((layer) => layer.provider)?.provider;
  // One provider's key must not go to the server that was set for another.
  const fitting = layers.filter((layer) => !layer.provider || providerOf(layer) === providerOf({ provider: named }));
  const model = fitting.find((layer) => layer.model)?.model;
  const chosenUrl = fitting.find((layer) => layer.baseUrl)?.baseUrl;
  if (!model) {
    throw new RpgraphError(
      "no_model",
      `No model is chosen. Pass --provider and --model, set RPGRAPH_PROVIDER and RPGRAPH_MODEL, or write them in ${file}.`,
    );
  }
  const provider = providerOf({ provider: named, model, baseUrl: chosenUrl });
  const { variable, baseUrl: usualUrl } = PROVIDERS[provider];
  const baseUrl = checkedUrl(chosenUrl || (variable && env[`${variable}_BASE_URL`]) || usualUrl);
  const keySource = env.RPGRAPH_API_KEY || !variable ? "RPGRAPH_API_KEY" : `${variable}_API_KEY`;
  const apiKey = (options.apiKey ?? env[keySource])?.trim() || undefined;
  if (!apiKey && variable && baseUrl === usualUrl) {
    throw new RpgraphError("bad_key", `${provider} needs a key. Set ${keySource}, or choose another --provider.`);
  }
  if (apiKey && /[^!-~]/.test(apiKey)) {
    throw new RpgraphError("bad_key", `${keySource} holds a space or a character that no key has. Copy it again.`);
  }
  const limits = fitting.includes(saved) ? saved : { maxTokens: saved.maxTokens };
  return {
    provider,
    model,
    baseUrl,
    apiKey,
    keySource,
    isLocal: !variable,
    context: within(
      "--context",
      options.context ?? limits.context ?? (variable ? HOSTED_CONTEXT : LOCAL_CONTEXT),
      2000,
    ),
    concurrency: within("--concurrency", options.concurrency ?? limits.concurrency ?? (variable ? 4 : 1), 1, 64),
    timeout: within("--timeout", options.timeout ?? limits.timeout ?? DEFAULT_TIMEOUT, 0.01, MAX_TIMEOUT),
    maxTokens: within("--max-tokens", options.maxTokens ?? limits.maxTokens ?? Infinity, 1),
  };
}
