// Spreads the marks of a search or an overlay upwards, so that each cell shows what it holds.
import type { MarkGroup, Marks } from "../protocol.ts";
import type { Model } from "./model.ts";
import { trail } from "./tree.ts";

export interface Light {
  tone: MarkGroup["tone"];
  /** The marks of that tone at or below the item. */
  count: number;
}

/** The light on each item that holds a mark, by ID. */
export function lightsOf({ groups }: Marks, { tree, definitions, routes, holderOf }: Model): Map<string, Light> {
  const lights = new Map<string, Light>();
  for (const { tone, marks } of groups) {
    for (const { id } of marks) {
      // A route lights the code that answers it, since one file often declares them all.
      const lit = routes.get(id)?.handlers[0] ?? id;
      const item = definitions?.get(lit) ?? tree.items.get(holderOf(lit));
      if (item?.kind === "resource") continue;
      for (const holder of new Set([id, ...(item ? trail(item).map((each) => each.id) : [])])) {
        const light = lights.get(holder) ?? { tone, count: 0 };
        if (light.tone === tone) light.count++;
        lights.set(holder, light);
      }
    }
  }
  return lights;
}
