import { RpgraphError } from "../../graph/errors.ts";
import { fileId } from "../../graph/ids.ts";
import { type Context, checkCount } from "../../indexer/query-context.ts";
import { companionsOf, filesOf, withCompanions } from "../../ranking/companions.ts";
import { Corpus } from "../../ranking/corpus.ts";
import { gatherEvidence, worthOf } from "../../ranking/evidence.ts";
import { historyOf } from "../../ranking/history.ts";
import { readIssue } from "../../ranking/issue.ts";
import { rankIssue } from "../../ranking/rank-issue.ts";
import { Reasons } from "../../ranking/reasons.ts";
import { publicNode, type StoredNode } from "../../store/nodes.ts";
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
  const evidence = gatherEvidence(corpus, readIssue(plainText(text)), "issue");
  // Embeddings do not pay on whole issues; see docs/locate.md.
  const byWords = rankIssue(corpus, evidence);
  const handlers = await handlersIn(context, corpus, text);
  const ranked = raiseHandlers(byWords, handlers, evidence.issue.frames.length > 0);
  const reasons = new Reasons(corpus, evidence);
  const reasonFor = (document: number): string => {
    const route = handlers.get(document);
    return route ? `handles ${route.label}` : reasons.of(document);
  };
  const located = (node: StoredNode, share: number, reason: string): Located => ({
    ...publicNode(node),
    reason,
    score: Number(share.toFixed(3)),
  });
  const companions = companionsOf(corpus, ranked, await historyOf(context));
  const isSource = ({ path }: { path: string }): boolean => context.store.files.get(path)?.role === "source";
  const bestReason = (best: number): string => {
    const { localId } = corpus.node(best);
    return `${localId && `${localId}: `}${reasonFor(best)}`;
  };
  const files = withCompanions(filesOf(corpus, ranked), companions.filter(isSource))
    .slice(0, limit)
    .flatMap(({ path, share, best, reason }) => {
      const node = context.store.nodes.get(fileId(path));
      return node ? located(node, share, reason ?? bestReason(best ?? 0)) : [];
    });
  const functions = ranked
    .filter(({ document }) => !/file|variable/.test(corpus.kind(document)))
    .slice(0, limit)
    .map(({ document, share }) => located(corpus.node(document), share, reasonFor(document)));
  if (options.source) {
    const cited = [...evidence.issue.frames.toSorted((a, b) => a.depth - b.depth), ...evidence.issue.locations];
    const nameOf = (path = ""): string => path.slice(path.lastIndexOf("/") + 1);
    addSource(context, functions.length > 0 ? functions : files, {
      worth: (term) => worthOf(evidence, term),
      lines: (node) => cited.flatMap(({ path, line }) => (line && nameOf(path) === nameOf(node.path) ? line : [])),
    });
  }
  const resources = locateResources(context, text, evidence.weights.all, functions, companions, limit);
  return { files, functions, resources };
}
