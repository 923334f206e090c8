import { bodyHole, type FindHoles, type Hole, isFunction, NOT_IMPLEMENTED, nodeAt } from "../../syntax/skeleton.ts";

const FAIL = `fatalError("${NOT_IMPLEMENTED}")`;

/** A computed property or a subscript has one body, or one for each accessor. So have a property's observers. */
export const holes: FindHoles = (entry, root) => {
  if (entry.kind === "class") return [];
  const node = nodeAt(root, entry.span);
  const holder = node.child("computed_property") ?? node.child("willset_didset_block");
  if (!holder) return isFunction(entry) && entry.body ? [bodyHole(root, entry.body, FAIL)] : [];
  return (holder.child("statements") ? [holder] : holder.parts).flatMap((accessor): Hole[] => {
    const start = accessor.child("{")?.start;
    return start === undefined ? [] : [bodyHole(root, [start, accessor.end], FAIL)];
  });
};
