import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { ensure } from "../../src/graph/collections.ts";
import { openRepository } from "../../src/index.ts";
import { textsToEmbed } from "../../src/indexer/embed.ts";
import { loadEmbedder, modelName } from "../../src/models/embedding.ts";
import { readIssue } from "../../src/ranking/issue.ts";
import { gistOf } from "../../src/ranking/likeness.ts";
import { rerank } from "../../src/ranking/ranking.ts";
import { Store } from "../../src/store/store.ts";
import { cosine, quantize } from "../../src/words/embeddings.ts";
import { snapshotOf } from "./cases.ts";
import type { Answer, Sample } from "./fit.ts";

const RERANKED = 30;
const WEIGHT = 2.5;

type Scores = Map<Sample, number[]>;

/** Tries a model as a reranker, which `locate` itself does not use. Only the candidates that are reranked get embedded. */
export async function withEmbeddings(scores: Scores, model: string, cache: string): Promise<Scores> {
  const embed = await loadEmbedder(modelName(model));
  const file = join(cache, "vectors", encodeURIComponent(model));
  const vectors: Map<string, Int8Array> = existsSync(file) ? deserialize(readFileSync(file)) : new Map();
  const vectorOf = async (text: string, role: "query" | "document"): Promise<Int8Array> => {
    if (!vectors.has(text)) vectors.set(text, quantize(await embed(text, role)));
    return vectors.get(text);
  };
  const reranked: Scores = new Map();
  for (const [sample, own] of scores) {
    const store = await Store.open(join(snapshotOf(cache, sample), "index.db"), () => undefined);
    const query = await vectorOf(gistOf(readIssue(sample.text)), "query");
    const texts = new Map<string, Map<number, string>>();
    const likeness = own.map((): number | undefined => undefined);
    for (const index of [...own.keys()].sort((a, b) => own[b] - own[a]).slice(0, RERANKED)) {
      const { path, node } = sample.candidates[index];
      const text = ensure(texts, path, () => textsToEmbed(store, path)).get(node);
      if (text) likeness[index] = cosine(query, await vectorOf(text, "document"));
    }
    store.close();
    reranked.set(sample, rerank(own, likeness, WEIGHT));
  }
  mkdirSync(join(cache, "vectors"), { recursive: true });
  writeFileSync(file, serialize(vectors));
  return reranked;
}

/** The agent starts from the committed weights, so this is not cross-validated. It takes nested functions as they come. */
export async function askAgent(samples: Sample[], cache: string): Promise<Map<Sample, Answer>> {
  const answers = new Map<Sample, Answer>();
  let tokens = 0;
  for (const sample of samples) {
    const repository = await openRepository(join(snapshotOf(cache, sample), "files"));
    const found = await repository.locateWithAgent(sample.text, { limit: 10 });
    await repository.close();
    tokens += found.tokens;
    const functions = found.functions.map(({ id }) => id.replace(/\.__init__$/, ""));
    answers.set(sample, { files: found.files.map(({ id }) => id), functions });
  }
  console.error(`The agent used ${Math.round(tokens / samples.length)} tokens a case.`);
  return answers;
}
