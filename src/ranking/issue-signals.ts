// The signals that only a report needs, since it is long, quotes code, and asks for a fault rather than a topic.
import { ensure } from "../graph/collections.ts";
import { textTerms } from "../words/terms.ts";
import type { Corpus } from "./corpus.ts";
import type { Evidence } from "./evidence.ts";
import type { Mention } from "./issue.ts";
import { byFile, damped, dense, MAX_LINES_READ, type Signal, sparse } from "./signals.ts";
import { add, type Sparse } from "./sparse.ts";
import { Walk } from "./walk.ts";

const MAX_NAMES = 200;
/** A name this rare, or rarer, counts in full. */
const TELLING_RARITY = 5;
const BRANCH = /^[ \t]*(?:\} )?(?:if|elif|else|elsif|unless|for|while|case|when|except|catch)\b/gm;
/** These mostly hold docs, whose examples are not what the definition does. */
const LONG_STRING = /"""[\s\S]*?(?:"""|$)/g;

function walkSignals(corpus: Corpus, { rough, named, bestTests }: Evidence): Record<string, Signal> {
  const walk = new Walk(corpus, rough);
  const fromNamed = walk.from(new Map([...named].map(([document, value]) => [document, value ** 2])), 4);
  const fromTests = walk.from(bestTests, 3);
  return {
    "edge.belowNamed": damped(sparse(fromNamed), 0.02),
    "edge.belowTests": damped(sparse(fromTests), 0.02),
    "edge.fileBelowTests": damped(byFile(corpus, fromTests, add), 0.08),
  };
}

/** BM25 with the text's terms weighed in other ways, which lets the fit correct how much each kind counts. */
function termSignals({ layout }: Corpus, { issue, weights, matches }: Evidence): Record<string, Signal> {
  const rare = new Map([...weights.all].map(([term, weight]) => [term, weight * matches.rarity(term) ** 2]));
  // A compound name counts once for each of its words and once whole.
  const wholes = new Set(
    issue.mentions.flatMap(({ parts }) => parts.flatMap((part) => textTerms(part).slice(2).slice(-1))),
  );
  const compounds = new Map([...weights.all].filter(([term]) => wholes.has(term)));
  const byCompounds = dense(matches.score(compounds, "text"));
  return {
    "rare.file": dense(matches.score(rare, "file"), layout.fileOf),
    "rare.path": dense(matches.score(rare, "path"), layout.fileOf),
    compounds: (document) => (byCompounds(document) * compounds.size) / (compounds.size + 2),
  };
}

function codeSignals(corpus: Corpus, evidence: Evidence, candidates: number[]): Record<string, Signal> {
  const { issue, weights, matches } = evidence;
  const codes = new Map<number, string>();
  const codeOf = (document: number): string =>
    ensure(codes, document, () => corpus.ownText(document, MAX_LINES_READ).replace(LONG_STRING, ""));
  const spellings = new Map<number, Set<string>>();
  const spells = (document: number, name: string): boolean =>
    ensure(spellings, document, () => new Set(codeOf(document).match(/[A-Za-z_$][\w$]+/g))).has(name);
  /** Names letter for letter, which stems lose. The fewer candidates have one, the more it tells. */
  const spelt = (place: Mention["place"]): Signal => {
    const names = issue.mentions.flatMap((mention) => (mention.isCode && mention.place === place ? mention.parts : []));
    const sums: Sparse = new Map();
    for (const name of [...new Set(names)].slice(0, MAX_NAMES)) {
      const term = textTerms(name).at(-1);
      if (term === undefined || !weights.all.has(term)) continue;
      const holders = candidates.filter((each) => matches.holds(term, "text", each) && spells(each, name));
      const worth = Math.min(1, matches.rarity(term) / TELLING_RARITY) / Math.sqrt(holders.length);
      for (const document of holders) add(sums, document, worth);
    }
    return (document) => Math.log1p(2 * (sums.get(document) ?? 0));
  };
  return {
    speltInProse: spelt("prose"),
    speltInCode: spelt("code"),
    branches: (document) => Math.log1p(codeOf(document).match(BRANCH)?.length ?? 0) / 3,
  };
}

export function issueSignals(corpus: Corpus, evidence: Evidence, candidates: number[]): Record<string, Signal> {
  return {
    ...walkSignals(corpus, evidence),
    ...termSignals(corpus, evidence),
    ...codeSignals(corpus, evidence, candidates),
  };
}
