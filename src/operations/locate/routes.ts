// A URL in a report names its route's handler as surely as the handler's own name would.
import type { Context } from "../../indexer/query-context.ts";
import type { Corpus } from "../../ranking/corpus.ts";
import type { StoredRoute } from "../../store/routes.ts";
import { handlersOf } from "../shared/handlers.ts";

/** A text that names more routes than this is a log or a list, and each counts for less. */
const FEW_ROUTES = 4;
/** A stack trace already says where the handler's work went wrong. */
const BESIDE_TRACE = 0.3;

interface Candidate {
  document: number;
  share: number;
}

/** The documents that handle the routes in a text, each with its route. */
export async function handlersIn({ store }: Context, corpus: Corpus, text: string): Promise<Map<number, StoredRoute>> {
  if (!text.includes("/") || store.routes.count() === 0) return new Map();
  const routes = (await import("../shared/urls.ts")).RouteFinder.of(store).inProse(text);
  return new Map(
    routes.flatMap((route) => {
      const handlers = handlersOf(store, route);
      const nodes = handlers.length > 0 ? handlers : [store.nodes.get(route.declaredIn) ?? []].flat();
      const code = nodes.filter(({ kind }) => kind !== "resource");
      return code.map((node): [number, StoredRoute] => [corpus.documents.ofNode(node.n), route]);
    }),
  );
}

/** Each handler gains as much as the best candidate has, and the shares keep their sum. */
export function raiseHandlers(ranked: Candidate[], handlers: Map<number, StoredRoute>, hasTrace: boolean): Candidate[] {
  if (handlers.size === 0) return ranked;
  const gain = (ranked[0]?.share ?? 1) * Math.min(1, FEW_ROUTES / handlers.size) * (hasTrace ? BESIDE_TRACE : 1);
  const shares = new Map([...handlers.keys()].map((document) => [document, gain]));
  for (const { document, share } of ranked) shares.set(document, share + (shares.get(document) ?? 0));
  const sum = 1 + gain * handlers.size;
  return [...shares].map(([document, share]) => ({ document, share: share / sum })).sort((a, b) => b.share - a.share);
}
