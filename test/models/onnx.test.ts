import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadEmbedder } from "../../src/models/embedding.ts";
import { pool, readRecipe } from "../../src/models/embedding-recipe.ts";
import { tempFolder } from "../repo.ts";

const POOLING = "1_Pooling/config.json";
const PROMPTS = "config_sentence_transformers.json";
/** Stands in for the runtime: each word is a token, whose vector is its length and its place. */
const RUNTIME = `exports.pipeline = async () => async (text) => {
  const words = text.split(" ");
  return { data: Float32Array.from(words.flatMap((word, place) => [word.length, place])), dims: [1, words.length, 2] };
};`;
const MODEL = { "tokenizer.json": {}, "tokenizer_config.json": {}, "onnx/model.onnx": "" };

function folderOf(files) {
  const folder = tempFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof content === "string" ? content : JSON.stringify(content));
  }
  return folder;
}

/** A hub that wants a token, and the runtime among npm's global packages, as after `npm link`. */
async function hub(models) {
  const server = createServer((request, response) => {
    const [name, file] = request.url.slice(1).split("/resolve/main/");
    if (request.headers.authorization !== "Bearer hf_mine" || !models[name]) return response.writeHead(401).end();
    response.writeHead(file in models[name] ? 200 : 404).end(JSON.stringify(models[name][file]));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const packages = process.platform === "win32" ? "node_modules" : "lib/node_modules";
  vi.stubEnv("npm_config_prefix", folderOf({ [`${packages}/@huggingface/transformers/index.js`]: RUNTIME }));
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${server.address().port}`);
  vi.stubEnv("HF_TOKEN", "hf_mine\n");
  vi.stubEnv("XDG_CACHE_HOME", tempFolder());
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close();
  });
}

test.each([
  [{ pooling_mode_cls_token: true, pooling_mode_mean_tokens: false }, [1, 8]],
  [{ pooling_mode_mean_tokens: true }, [9, 12]],
  [{ pooling_mode_max_tokens: true }, [5, 8]],
  [{ pooling_mode_lasttoken: true }, [3, 4]],
  [{ pooling_mode: "cls" }, [1, 8]],
])("%j pools as it says", (config, expected) => {
  const { pooling } = readRecipe(folderOf({ [POOLING]: config }));
  expect([...pool(Float32Array.of(1, 8, 5, 0, 3, 4), 2, pooling)]).toEqual(expected);
});

test.each([
  [{ [POOLING]: { pooling_mode_weightedmean_tokens: true } }, /weightedmean/],
  [{ [POOLING]: { pooling_mode_cls_token: true, pooling_mode_mean_tokens: true } }, /cls and mean/],
  [{ "modules.json": [{ type: "sentence_transformers.models.Dense" }] }, /Dense/],
  [{ [POOLING]: { pooling_mode: "mean", include_prompt: false }, [PROMPTS]: { prompts: { query: "q" } } }, /prompt/],
])("a model whose vectors would be wrong is refused: %#", (files, message) => {
  expect(() => readRecipe(folderOf(files))).toThrow(message);
});

test("a gated conversion takes the pooling and prefixes of the model that it was made from", async () => {
  await hub({
    "onnx/copy": { ...MODEL, "config.json": { model_type: "bert", _name_or_path: "maker/first" } },
    "maker/first": { [POOLING]: { pooling_mode_cls_token: true }, [PROMPTS]: { prompts: { query: "question: " } } },
  });
  const warn = vi.fn();
  const embed = await loadEmbedder("onnx/copy", { warn });
  expect([...(await embed("to be", "query"))]).toEqual(["question:".length, 0]);
  expect([...(await embed("to be", "document"))]).toEqual(["to".length, 0]);
  expect(warn).not.toHaveBeenCalled();
});

test("a model that does not say how it is pooled gets the mean, and a warning", async () => {
  await hub({ "onnx/bare": { ...MODEL, "config.json": { model_type: "bert", _name_or_path: "gone/away" } } });
  const warn = vi.fn();
  expect([...(await (await loadEmbedder("onnx/bare", { warn }))("to be", "query"))]).toEqual([4, 1]);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("does not say how it is pooled"));
});

test("a refusal names HF_TOKEN, and never quotes it", async () => {
  await hub({});
  vi.stubEnv("HF_TOKEN", "");
  await expect(loadEmbedder("some/gated")).rejects.toThrow(/401.*set HF_TOKEN/);
  vi.stubEnv("HF_TOKEN", "hf_first\nhalf");
  const { message } = await loadEmbedder("some/gated").catch((error) => error);
  expect(message).toContain("HF_TOKEN holds");
  expect(message).not.toContain("hf_first");
});
