// In a folder of clones, a name alone suggests a use only between clones that have something to do with each other.
import { cloneOf } from "../../graph/clones.ts";
import { ANY_CLONE } from "../../link/clones.ts";
import type { Store } from "../../store/store.ts";

/** Whether code at one path could use that at another. A library also calls the objects that its users hand to it. */
export function cloneTies(store: Store): (user: string, used: string) => boolean {
  return store.memo("clone ties", (): ReturnType<typeof cloneTies> => {
    const clones = store.clones();
    if (clones.length < 2) return () => true;
    const pairOf = (...paths: string[]): string =>
      paths
        .map((path) => cloneOf(clones, path))
        .sort()
        .join("\0");
    const pairs = new Set(store.links.filePairs().map((pair) => pairOf(...pair)));
    const inDoubt = new Set(
      store.links.unresolvedNamed(ANY_CLONE).map(({ source }) => pairOf(store.nodes.at(source).path)),
    );
    return (user, used) => pairOf(user) === pairOf(used) || inDoubt.has(pairOf(user)) || pairs.has(pairOf(user, used));
  });
}
