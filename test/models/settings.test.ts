import { expect, test } from "vitest";
import { resolveModel } from "../../src/models/settings.ts";
import { folder } from "../workspace/folder.ts";
import { isolate } from "./server.ts";

const saved = (text) => ({ XDG_CONFIG_HOME: folder({ "rpgraph/model.toml": text }) });

test("options come before the environment, and that before the user's file", async () => {
  isolate({ ...saved('provider = "ollama"\nmodel = "a"\ncontext = 9000\nconcurrency = 3'), RPGRAPH_MODEL: "b" });
  expect(await resolveModel({ concurrency: 2 })).toMatchObject({ model: "b", context: 9000, concurrency: 2 });
  expect(await resolveModel({ model: "c" })).toMatchObject({ provider: "ollama", model: "c" });
});

test("a key never goes to the server of another provider", async () => {
  const file = saved('provider = "vllm"\nmodel = "a"\nbase_url = "http://gpu.example/v1"');
  isolate({ ...file, OPENAI_API_KEY: "o", ANTHROPIC_API_KEY: "k" });
  expect(await resolveModel()).toMatchObject({ baseUrl: "http://gpu.example/v1", apiKey: undefined });
  const chosen = await resolveModel({ provider: "anthropic", model: "b" });
  expect(chosen).toMatchObject({ baseUrl: "https://api.anthropic.com", apiKey: "k" });
});

test("a key alone chooses no model", async () => {
  isolate({ OPENAI_API_KEY: "o" });
  await expect(resolveModel()).rejects.toMatchObject({ code: "no_model" });
});

test.each([
  [{ model: "claude-x" }, "", /Set ANTHROPIC_API_KEY/],
  [{ model: "a", provider: "olama" }, "", /not a provider/],
  [{ model: "a", baseUrl: "localhost:8080" }, "", /base URL must read like/],
  [{ model: "a", provider: "ollama", concurrency: 0 }, "", /--concurrency must be from 1/],
  [{ model: "a", apiKey: "two\nlines" }, "", /Copy it again/],
  [{}, 'modle = "a"', /Did you mean "model"/],
  [{}, "model = ", /model\.toml: .*Correct it/],
])("%j with the file %j is refused", async (options, text, message) => {
  isolate(saved(text));
  await expect(resolveModel(options)).rejects.toThrow(message);
});
