import { existsSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { openRepository } from "../../src/index.ts";
import { project, tempFolder } from "../repo.ts";
import { SHOP } from "./shop.ts";

/** A static model in which the words of each row mean the same. */
const SYNONYMS = [["[UNK]"], ["discount", "rebate"], ["token", "ticket"], ["refund", "reimburse"]];

function modelFiles() {
  const words = SYNONYMS.flat();
  const table = Float32Array.from(words.flatMap((word) => SYNONYMS.map((row) => Number(row.includes(word)))));
  const embeddings = { dtype: "F32", shape: [words.length, SYNONYMS.length], data_offsets: [0, table.byteLength] };
  const header = Buffer.from(JSON.stringify({ embeddings }));
  const vocab = Object.fromEntries(words.map((word, index) => [word, index]));
  const model = { type: "WordPiece", vocab, unk_token: "[UNK]", continuing_subword_prefix: "##" };
  const stages = { normalizer: null, pre_tokenizer: { type: "Whitespace" }, post_processor: null, decoder: null };
  return {
    "config.json": JSON.stringify({ model_type: "model2vec" }),
    "tokenizer.json": JSON.stringify({ model, added_tokens: [], ...stages }),
    "model.safetensors": Buffer.concat([
      Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer),
      header,
      Buffer.from(table.buffer),
    ]),
  };
}

function modelFolder(changes = {}) {
  const folder = tempFolder();
  for (const [name, data] of Object.entries({ ...modelFiles(), ...changes })) writeFileSync(join(folder, name), data);
  return folder;
}

const best = async (repository, text) =>
  (await repository.search(text)).results.find(({ kind }) => kind === "function")?.id;

test("embeddings find a synonym, follow edits at the cost of the edit, and turn off", async () => {
  const { root, write } = await project(SHOP);
  const totals = [];
  const onProgress = ({ stage, done, total }) => stage === "embedding" && done === total && totals.push(total);
  const repository = await openRepository(root, { onProgress });
  onTestFinished(() => repository.close());
  expect(await best(repository, "rebate")).toBeUndefined();
  await repository.index({ embeddings: modelFolder() });
  expect(await best(repository, "rebate")).toBe("shop/cart/prices.py:apply_discount");

  write({ "shop/cart/prices.py": `${SHOP["shop/cart/prices.py"]}\ndef refund(order):\n    pass\n` });
  expect(await best(repository, "reimburse")).toBe("shop/cart/prices.py:refund");
  // The new function, and the file whose features now name it.
  expect(totals).toEqual([11, 2]);
  write({ "shop/cart/prices.py": null });
  expect(await best(repository, "rebate")).toBeUndefined();

  expect((await repository.search("ticket")).total).toBeGreaterThan(0);
  await repository.index({ embeddings: false });
  expect((await repository.search("ticket")).total).toBe(0);
});

test("a model is downloaded once, and one that cannot be had is explained", async () => {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    const data = modelFiles()[request.url.replace("/some/model/resolve/main/", "")];
    response.writeHead(data ? 200 : 403).end(data);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const cache = tempFolder();
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${server.address().port}`);
  vi.stubEnv("XDG_CACHE_HOME", cache);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close();
  });
  const { repository } = await project(SHOP);
  await repository.index({ embeddings: "some/model" });
  expect(requests).toHaveLength(3);
  expect(existsSync(join(cache, "rpgraph/models/some/model/model.safetensors"))).toBe(true);
  await expect(repository.index({ embeddings: "no/model" })).rejects.toThrow(/no\/model could not be downloaded.*403/);
  expect(await best(repository, "rebate")).toBe("shop/cart/prices.py:apply_discount");
});

test("a wrong name or a damaged model is explained", async () => {
  const { repository } = await project(SHOP);
  await expect(repository.index({ embeddings: "../../nowhere" })).rejects.toThrow(/neither a name/);
  await expect(repository.index({ embeddings: tempFolder() })).rejects.toThrow(/has no config.json/);
  const cut = modelFolder({ "model.safetensors": modelFiles()["model.safetensors"].subarray(0, -8) });
  await expect(repository.index({ embeddings: cut })).rejects.toThrow(/cut short/);
});

test("when the model has gone, commands warn and go on without it", async () => {
  const { repository, write, cli } = await project(SHOP);
  const folder = modelFolder();
  await repository.close();
  expect(cli(["index", "--embeddings", folder]).status).toBe(0);
  rmSync(folder, { recursive: true });
  expect(cli(["search", "discount"])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("without embeddings"),
  });
  write({ "shop/new.py": "def refund(): pass\n" });
  expect(cli(["search", "refund"])).toMatchObject({ status: 0, stderr: expect.stringContaining("Embeddings are off") });
});

test("when a rebuilt index has lost its embeddings, search says so until they are turned on or off", async () => {
  const { root, repository, warnings } = await project(SHOP);
  await repository.index({ embeddings: modelFolder() });
  await repository.search("rebate");
  expect(warnings).toEqual([]);
  await repository.close();
  // Without this file the index is taken for another build's.
  rmSync(join(root, ".rpgraph/cache/.gitignore"));
  await repository.search("rebate");
  expect(warnings).toEqual([expect.stringContaining("rpgraph index --embeddings")]);
  await repository.index({ embeddings: false });
  await repository.search("rebate");
  expect(warnings).toHaveLength(1);
});

test("an ONNX model without its runtime names the package to install", async () => {
  const { cli } = await project(SHOP);
  const folder = modelFolder({ "config.json": JSON.stringify({ model_type: "bert" }) });
  const advice = "npm install -g @huggingface/transformers";
  const env = { ...process.env, npm_config_prefix: tempFolder() };
  expect(cli(["index", "--embeddings", folder], { env })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(advice),
  });
});
