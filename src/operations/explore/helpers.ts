// Tells the helpers that much of a repository calls from the steps of one flow.
import type { Store } from "../../store/store.ts";

const CALLING_FILES = 8;

/** Whether it is a function that many files call, tests aside. */
export function isHelper(store: Store, id: string): boolean {
  const node = store.nodes.get(id);
  if (node?.kind !== "function" && node?.kind !== "method") return false;
  const calls = store.links.to(node.n).filter(({ kind }) => kind === "invokes");
  const files = new Set<string>();
  return (
    calls.length >= CALLING_FILES &&
    calls.some(({ source }) => {
      const { role, path, kind } = store.nodes.at(source);
      return role !== "test" && kind !== "route" && files.add(path).size >= CALLING_FILES;
    })
  );
}
