import { sumTies, type Tie } from "../../graph/strongest.ts";
import { isApart, type Places, prefix } from "../../hierarchy/places.ts";
import type { Store } from "../../store/store.ts";

/** The dependencies among the nodes of one level, as feature paths. Code that is set apart takes no part. */
export function tiesAt(store: Store, places: Places, level: number): Tie[] {
  return sumTies(
    store.links.filePairs().flatMap(([user, used]): [string, string][] => {
      const [from, to] = [places.get(user), places.get(used)];
      return from && to && !isApart(from) && !isApart(to) ? [[prefix(from, level), prefix(to, level)]] : [];
    }),
  );
}
