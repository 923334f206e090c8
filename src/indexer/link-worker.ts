// Links files on a worker, from a snapshot of the index.
import { workerData } from "node:worker_threads";
import { ensure } from "../graph/collections.ts";
import { loadRules } from "../languages/registry.ts";
import { AnswerBatch, type PackedAnswers } from "../store/answers.ts";
import { DamagedCache } from "../store/damage.ts";
import { type Content, readSource } from "../workspace/read.ts";
import { type Manifests, readManifest } from "./manifests.ts";
import { type Inputs, type LinkRows, RowLinker } from "./row-linker.ts";
import { type Snapshot, SnapshotReader } from "./snapshot.ts";

/** What each worker is given at its start. */
export interface LinkSetup {
  root: string;
  maxFileBytes: number;
  snapshot: Snapshot;
  listed: Pick<Inputs, "paths" | "clones" | "resources">;
}

export interface LinkedBatch {
  rows: LinkRows[];
  /** The answers that were worked out, and the manifests that were read, since the last batch. */
  answers: PackedAnswers;
  manifests: Manifests;
}

const answers = new AnswerBatch();
let manifests: Manifests = {};
let linker: RowLinker | undefined;

async function start({ root, maxFileBytes, snapshot, listed }: LinkSetup): Promise<RowLinker> {
  const reader = new SnapshotReader(snapshot);
  const texts = new Map<string, string | undefined>();
  const content = (path: string): Content => readSource(root, path, maxFileBytes);
  return new RowLinker({
    ...listed,
    rules: await loadRules(snapshot.languages),
    read: (path) => ensure(texts, path, () => readManifest(root, content, path, manifests)),
    code: (path) => reader.code(path),
    providers: (key) => reader.providers(key),
    answers: {
      get: (key) => reader.answer(key),
      put(key, level, values, lookups) {
        reader.addAnswer(key, values);
        answers.add(key, level, values, lookups);
      },
    },
  });
}

/** Undefined if the index is damaged: the main thread knows what to do about that. */
export async function linkShared(paths: string[]): Promise<LinkedBatch | undefined> {
  linker ??= await start(workerData);
  try {
    const rows = paths.map((path) => (linker as RowLinker).link(path));
    const batch = { rows, answers: answers.take(), manifests };
    manifests = {};
    return batch;
  } catch (error) {
    if (error instanceof DamagedCache) return undefined;
    throw error;
  }
}
