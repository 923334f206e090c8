import { type FindHoles, isFunction, lineEndOf, NOT_IMPLEMENTED, nodeAt } from "../../syntax/skeleton.ts";

// It needs no header, and suits a `.h` file of either language.
const TRAP = `__builtin_trap(); /* ${NOT_IMPLEMENTED} */`;

/** Where `#if` chooses between two headers, the body begins after their `#endif`. Otherwise 0. */
function afterHeaders(body: string): number {
  let depth = 0;
  for (const match of body.matchAll(/^[ \t]*#[ \t]*(if|endif).*/gm)) {
    depth += match[1] === "if" ? 1 : -1;
    if (depth < 0) return match.index + match[0].length;
  }
  return 0;
}

/** A macro stays whole: its text is part of the code that uses it. */
export const holes: FindHoles = (entry, root) => {
  if (!isFunction(entry) || !entry.body || nodeAt(root, entry.body).type === "preproc_arg") return [];
  const { text } = root.source;
  const skipped = afterHeaders(text.slice(...entry.body));
  const opening = skipped > 0 ? lineEndOf(text) : "{ ";
  return [{ span: [entry.body[0] + skipped, entry.body[1]], stub: `${opening}${TRAP} }` }];
};
