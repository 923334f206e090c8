import { type Term, textTerms } from "../words/terms.ts";
import { type Anchors, findAnchors } from "./anchors.ts";
import type { Corpus } from "./corpus.ts";
import type { Field } from "./hits.ts";
import type { Issue } from "./issue.ts";
import { Matches, type Weights } from "./matches.ts";
import { weighTerms, withSynonyms } from "./query-terms.ts";
import { raise, type Sparse, top } from "./sparse.ts";
import { type Spread, spread } from "./spread.ts";
import { templateDiscount } from "./template.ts";

/** An issue asks for the code to change, a behaviour for the function that has it, and a question for a topic's code. */
export type Task = "issue" | "behaviour" | "question";

export type View = "title" | "all";

/** Everything that is known of a text before any candidate is looked at. */
export interface Evidence {
  issue: Issue;
  matches: Matches;
  anchors: Anchors;
  weights: Record<View, Weights>;
  /** BM25, as a share of the best score in production code. */
  scores: Record<View, Record<Field, Float32Array>>;
  /** A first, rough score from the words alone. */
  rough: Float32Array;
  /** What the text names or traces, and what that uses in one step and in two. */
  named: Sparse;
  usedByNamed: Spread;
  twoFromNamed: Spread;
  usesNamed: Spread;
  /** The neighbours of the best matches. */
  usedByMatches: Spread;
  usesMatches: Spread;
  /** What the tests that match best use. */
  tested: Spread;
  bestTests: Sparse;
}

const SHORT_TEXT = 16;
const FIELDS: Field[] = ["text", "name", "features", "doc", "group", "file", "path"];
const BEST_MATCHES = 20;

function scoreFields(matches: Matches, weights: Weights): Record<Field, Float32Array> {
  return Object.fromEntries(FIELDS.map((field) => [field, matches.score(weights, field)])) as Record<
    Field,
    Float32Array
  >;
}

function roughScores({ layout }: Corpus, { title, all }: Evidence["scores"]): Float32Array {
  const rough = new Float32Array(all.text.length);
  for (let document = 0; document < rough.length; document++) {
    const file = layout.fileOf[document] ?? 0;
    if (all.text[document] === 0 && all.features[document] === 0 && document !== file) continue;
    const named = (title.name[document] ?? 0) + (all.name[document] ?? 0) + (title.features[document] ?? 0);
    const own = (all.text[document] ?? 0) + 0.5 * (title.text[document] ?? 0) + 0.2 * named;
    const paths = (title.path[file] ?? 0) + (all.path[file] ?? 0);
    const group = all.group[layout.groupOf[document] ?? 0] ?? 0;
    rough[document] = own + 0.6 * (all.file[file] ?? 0) + 0.3 * (title.file[file] ?? 0) + 0.15 * paths + 0.2 * group;
  }
  return rough;
}

/** The best documents, with values that fall off quickly from 1. */
function leaders(rough: Float32Array, allows: (document: number) => boolean): Sparse {
  const best = top(rough, BEST_MATCHES, allows);
  const most = rough[best[0] ?? 0] ?? 1;
  return new Map(best.map((document) => [document, ((rough[document] ?? 0) / most) ** 4]));
}

/** A class has few edges of its own, so the members that match best stand in for it. */
function withMembers({ documents, layout }: Corpus, named: Sparse, rough: Float32Array): Sparse {
  const seeds = new Map(named);
  for (const owner of top(named, 8)) {
    const members = layout.documentsIn(layout.fileOf[owner] ?? 0).filter((each) => documents.parent[each] === owner);
    const best = top(new Map(members.map((member) => [member, rough[member] ?? 0])), 2);
    for (const member of best) raise(seeds, member, 0.5 * (named.get(owner) ?? 0));
  }
  return seeds;
}

/** A word that the text also writes as code, outside its code blocks, is meant. */
function discountTemplate(weights: Weights, { mentions }: Issue, matches: Matches): void {
  const asCode = mentions.filter(({ isCode, place }) => isCode && place !== "code");
  const meant = new Set(asCode.flatMap(({ parts }) => parts.flatMap((part) => textTerms(part).slice(-1))));
  for (const [term, weight] of weights) {
    if (!meant.has(term)) weights.set(term, weight * templateDiscount(term, matches.rarity(term)));
  }
}

export function gatherEvidence(corpus: Corpus, issue: Issue, task: Task): Evidence {
  const { layout } = corpus;
  const matches = new Matches(corpus);
  const isSource = (document: number): boolean => layout.roleOf(document) === "source";
  const all = weighTerms([
    [issue.title, 3],
    [issue.prose, 1],
    [issue.code, 0.7],
  ]);
  const weights = { title: weighTerms([[issue.title, 1]]), all: all.size <= SHORT_TEXT ? withSynonyms(all) : all };
  if (task === "issue") for (const view of Object.values(weights)) discountTemplate(view, issue, matches);
  const scores = {
    title: scoreFields(matches, weights.title),
    all: scoreFields(matches, weights.all),
  };
  const rough = roughScores(corpus, scores);
  const anchors = findAnchors(corpus, issue, matches);
  const named: Sparse = new Map();
  for (const values of [anchors.frames, anchors.lines, anchors.names.title]) {
    for (const [document, value] of values) raise(named, document, value);
  }
  for (const [document, value] of anchors.names.prose) raise(named, document, 0.7 * value);
  for (const [document, value] of anchors.names.code) raise(named, document, 0.5 * value);
  const bestMatches = leaders(rough, isSource);
  const bestTests = leaders(rough, (document) => layout.roleOf(document) === "test");
  const usedByNamed = spread(corpus, withMembers(corpus, named, rough), "out");
  return {
    issue,
    matches,
    anchors,
    weights,
    scores,
    rough,
    named,
    usedByNamed,
    twoFromNamed: spread(corpus, usedByNamed.values, "out"),
    usesNamed: spread(corpus, named, "in"),
    usedByMatches: spread(corpus, bestMatches, "out"),
    usesMatches: spread(corpus, bestMatches, "in"),
    tested: spread(corpus, bestTests, "out"),
    bestTests,
  };
}

/** How much a term tells of the text: 0 if the text does not have it. */
export function worthOf({ weights, matches }: Evidence, term: Term): number {
  const weight = weights.all.get(term);
  return weight ? weight * matches.rarity(term) : 0;
}

/** The documents worth a close look: the best by words, and those that the text or the edges point at. */
export function chooseCandidates(
  { layout }: Corpus,
  evidence: Evidence,
  size: number,
  allows: (document: number) => boolean,
): number[] {
  const { rough, anchors, named, usedByNamed, twoFromNamed, usedByMatches, tested } = evidence;
  const isSource = (document: number): boolean => layout.roleOf(document) === "source" && allows(document);
  const share = (part: number): number => Math.ceil(size * part);
  const pointedFiles = new Set([...anchors.paths.keys(), ...anchors.modules.keys()]);
  for (const document of top(named, 10)) pointedFiles.add(layout.fileOf[document] ?? 0);
  const chosen = [
    ...top(rough, size, isSource),
    ...top(rough, share(0.05), allows),
    ...top(rough, share(0.3), (document) => pointedFiles.has(layout.fileOf[document] ?? 0) && isSource(document)),
    ...top(anchors.paths, share(0.05), allows),
    ...top(named, share(0.2), allows),
    ...[usedByNamed, twoFromNamed, usedByMatches, tested].flatMap(({ values }) => top(values, share(0.12), isSource)),
  ];
  return [...new Set(chosen)].sort((a, b) => a - b);
}
