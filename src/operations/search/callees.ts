// Where several definitions share the name that was sought, tells which of them each call runs.
import type { Store } from "../../store/store.ts";
import type { SearchMatch } from "./search.ts";

/** Gives each call its `callee`, if the graph ties that line to exactly one of the definitions. */
export function markCallees(store: Store, results: SearchMatch[]): void {
  const has = ({ snippets }: SearchMatch, wanted: string): boolean =>
    snippets?.some(({ kind }) => kind === wanted) ?? false;
  const definitions = new Map(
    results.filter((each) => has(each, "definition")).map(({ id }) => [store.nodes.get(id)?.n, id]),
  );
  if (definitions.size < 2) return;
  for (const result of results.filter((each) => has(each, "call"))) {
    const edges = store.links.from(store.nodes.get(result.id)?.n ?? 0);
    const calls = edges.filter(({ kind, target }) => kind === "invokes" && definitions.has(target));
    result.snippets = result.snippets?.map((snippet) => {
      const [call, other] = calls.filter(({ sites }) => sites.includes(snippet.line));
      return snippet.kind === "call" && call && !other ? { ...snippet, callee: definitions.get(call.target) } : snippet;
    });
  }
}
