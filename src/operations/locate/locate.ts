import { at, groupBy } from "../../graph/collections.ts";
import { RpgraphError } from "../../graph/errors.ts";
import { type Context, checkCount } from "../../indexer/query-context.ts";
import { Corpus } from "../../ranking/corpus.ts";
import { gatherEvidence, worthOf } from "../../ranking/evidence.ts";
import { readIssue } from "../../ranking/issue.ts";
import { fileWorth, rank } from "../../ranking/ranking.ts";
import { Reasons } from "../../ranking/reasons.ts";
import { publicNode } from "../../store/nodes.ts";
import { addSource, type WithSource } from "../shared/source.ts";
import { locateResources } from "./resources.ts";
import { handlersIn, raiseHandlers } from "./routes.ts";

export interface LocateOptions {
  /** The most files, and the most functions. 10 by default. */
  limit?: number;
  /** Gives the best few functions their code and their callers. */
  source?: boolean;
}

export interface Located extends WithSource {
  reason: string;
  /** The ranker's belief, from 0 to 1. It compares candidates, and does not say that any is right. */
  score?: number;
}

export interface LocateResult {
  files: Located[];
  /** Functions, methods and classes. */
  functions: Located[];
  /** Templates, settings, docs and other files that are not source, at most five. */
  resources: Located[];
}

const DEFAULT_LIMIT = 10;

/** Without the colour codes of a piped log, and with the same line ends from any system. */
function plainText(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with one
  return text.replace(/\x1b\[[0-?]*[ -/]*[@-~]/g, "").replace(/\r\n?/g, "\n");
}

/** From an issue's text to the code that must change. */
export async function locate(context: Context, text: string, options: LocateOptions = {}): Promise<LocateResult> {
  const limit = checkCount("limit", options.limit ?? DEFAULT_LIMIT, 1, true);
  if (text.trim() === "")
    throw new RpgraphError("usage", "The text is empty. Give an issue, a question or a stack trace.");
  const corpus = new Corpus(context);
  const evidence = gatherEvidence(corpus, readIssue(plainText(text)));
  // Embeddings do not pay on whole issues; see docs/locate.md.
  const byWords = rank(corpus, evidence, new Map(), "issue", () => true);
  const handlers = await handlersIn(context, corpus, text);
  const ranked = raiseHandlers(byWords, handlers, evidence.issue.frames.length > 0);
  const reasons = new Reasons(corpus, evidence);
  const reasonFor = (document: number): string => {
    const route = handlers.get(document);
    return route ? `handles ${route.label}` : reasons.of(document);
  };
  const located = (document: number, share: number, reason: string): Located => ({
    ...publicNode(corpus.node(document)),
    reason,
    score: Number(share.toFixed(3)),
  });
  const files = [...groupBy(ranked, ({ document }) => at(corpus.layout.fileOf, document))]
    .map(([file, members]) => ({ file, members, share: fileWorth(members.map(({ share }) => share)) }))
    .sort((a, b) => b.share - a.share)
    .slice(0, limit)
    .map(({ file, members, share }) => {
      const { document } = at(members, 0);
      const { localId } = corpus.node(document);
      return located(file, share, `${localId && `${localId}: `}${reasonFor(document)}`);
    });
  const functions = ranked
    .filter(({ document }) => !/file|variable/.test(corpus.kind(document)))
    .slice(0, limit)
    .map(({ document, share }) => located(document, share, reasonFor(document)));
  if (options.source) {
    const cited = [...evidence.issue.frames.toSorted((a, b) => a.depth - b.depth), ...evidence.issue.locations];
    const nameOf = (path = ""): string => path.slice(path.lastIndexOf("/") + 1);
    addSource(context, functions.length > 0 ? functions : files, {
      worth: (term) => worthOf(evidence, term),
      lines: (node) => cited.flatMap(({ path, line }) => (line && nameOf(path) === nameOf(node.path) ? line : [])),
    });
  }
  return { files, functions, resources: locateResources(context, text, evidence.weights.all, functions, limit) };
}
