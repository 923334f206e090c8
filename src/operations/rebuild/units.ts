// Decides which definitions are planned on their own, and which go with the function around them.
import { at } from "../../graph/collections.ts";
import type { OutlineEntry, Span } from "../../syntax/outline.ts";
import { hasFunctionBody, isFunction } from "../../syntax/skeleton.ts";

export function covers(outer: Span, inner: Span): boolean {
  return outer[0] <= inner[0] && inner[1] <= outer[1];
}

/**
 * For each definition of a file, the index of the unit that it is planned with: its own, or that of the outermost
 * function around it. Position counts as well as parentage, because a macro or a field can be defined in a body and
 * still belong to the file or the class.
 */
export function unitIndexes(entries: readonly OutlineEntry[]): number[] {
  const around = new Map<number, number>();
  const byStart = [...entries.keys()].sort((a, b) => at(entries, a).span[0] - at(entries, b).span[0] || a - b);
  let open: { index: number; body: Span } | undefined;
  for (const index of byStart) {
    const entry = at(entries, index);
    if (open && covers(open.body, entry.span)) around.set(index, open.index);
    else if (entry.body && hasFunctionBody(entry) && (!open || entry.body[0] >= open.body[1])) {
      open = { index, body: entry.body };
    }
  }
  const unitOf = (index: number): number => {
    const outer = around.get(index);
    if (outer !== undefined) return unitOf(outer);
    for (let { parent } = at(entries, index); parent >= 0; parent = at(entries, parent).parent) {
      if (isFunction(at(entries, parent)) || around.has(parent)) return unitOf(parent);
    }
    return index;
  };
  return entries.map((_, index) => unitOf(index));
}
