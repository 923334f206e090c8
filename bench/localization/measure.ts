import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serialize } from "node:v8";
import { byEdges, type Companion } from "../../src/ranking/companions.ts";
import { Corpus } from "../../src/ranking/corpus.ts";
import { gatherEvidence } from "../../src/ranking/evidence.ts";
import { type History, readHistory } from "../../src/ranking/history.ts";
import { readIssue } from "../../src/ranking/issue.ts";
import { Matches } from "../../src/ranking/matches.ts";
import { measureIssue } from "../../src/ranking/rank-issue.ts";
import { kinshipOf } from "../../src/ranking/second-pass.ts";
import type { Signals } from "../../src/ranking/signals.ts";
import { add, top } from "../../src/ranking/sparse.ts";
import { Store } from "../../src/store/store.ts";
import { textTerms } from "../../src/words/terms.ts";
import { type Case, cloneName, snapshotOf } from "./cases.ts";

export interface Candidate {
  path: string;
  /** Its row number in the index. */
  node: number;
  /** The function that the benchmark takes it for; none for a file or a variable. */
  counted?: string;
  /** The files that its edges would bring along, if it had the whole share; none for a file. */
  ties?: Companion[];
}

export interface Measured {
  candidates: Candidate[];
  signals: Signals;
  kinship: { files: number[]; groups: number[]; uses: number[][] };
  /** The earlier commits that changed a candidate's file. */
  history: History;
  sources: Set<string>;
  bm25: { files: string[]; functions: string[] };
}

/** A nested function counts as the function around it, and a constructor as its class. */
function countedAs(corpus: Corpus, document: number): string | undefined {
  if (/file|variable/.test(corpus.kind(document))) return undefined;
  let outer = document;
  for (let above = document; corpus.kind(above) !== "file"; above = corpus.documents.parent[above]) {
    if (/function|method/.test(corpus.kind(above))) outer = above;
  }
  return corpus
    .node(outer)
    .id.replace(/#\d+/g, "")
    .replace(/\.__init__$/, "");
}

/** Stemmed BM25 of the whole text against each production file, and against each function's text. */
function plainBm25(corpus: Corpus, text: string): Measured["bm25"] {
  const weights = new Map<number, number>();
  for (const term of textTerms(text)) add(weights, term, 1);
  const matches = new Matches(corpus);
  const isSource = (document: number): boolean => corpus.layout.roleOf(document) === "source";
  return {
    files: top(matches.score(weights, "file"), 10, isSource).map((file) => corpus.layout.pathOf(file)),
    functions: top(matches.score(weights, "text"), 60, isSource).flatMap((each) => countedAs(corpus, each) ?? []),
  };
}

export function signalsFile(cache: string, { set, id }: Case): string {
  return join(cache, "signals", `${set}-${id}`);
}

/** Measures a case's candidates on the index of its commit, and saves them in the cache. */
async function measure(
  index: { root: string; store: Store },
  each: Case,
  clones: string,
  cache: string,
): Promise<void> {
  const history = await readHistory(join(clones, cloneName(each.repo)), each.commit);
  const corpus = new Corpus(index);
  const evidence = gatherEvidence(corpus, readIssue(each.text), "issue");
  const { candidates: documents, signals } = measureIssue(corpus, evidence);
  const paths = new Set(documents.map((one) => corpus.layout.pathOf(one)));
  const kinship = kinshipOf(corpus, documents);
  const measured: Measured = {
    candidates: documents.map((one) => ({
      path: corpus.layout.pathOf(one),
      node: corpus.documents.node[one],
      counted: countedAs(corpus, one),
      ties: corpus.kind(one) === "file" ? undefined : byEdges(corpus, { document: one, share: 1 }),
    })),
    signals,
    kinship: { ...kinship, uses: documents.map((_, index) => kinship.uses(index)) },
    history: history.filter((changed) => changed.some((path) => paths.has(path))),
    sources: new Set(
      corpus.documents.paths.filter((_, file) => corpus.layout.roleOf(corpus.documents.starts[file]) === "source"),
    ),
    bm25: plainBm25(corpus, each.text),
  };
  mkdirSync(join(cache, "signals"), { recursive: true });
  writeFileSync(signalsFile(cache, each), serialize(measured));
}

export async function measureSnapshot(each: Case, clones: string, cache: string): Promise<void> {
  const folder = snapshotOf(cache, each);
  const store = await Store.open(join(folder, "index.db"), () => undefined);
  await store.read(() => measure({ root: join(folder, "files"), store }, each, clones, cache));
  store.close();
}
