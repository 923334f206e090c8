import { bodyHole, type FindHoles, isFunction, NOT_IMPLEMENTED, nodeAt } from "../../syntax/skeleton.ts";

const THROW = `throw new System.NotImplementedException("${NOT_IMPLEMENTED}")`;

/** Each accessor of a property, indexer or event has a body of its own. */
export const holes: FindHoles = (entry, root) => {
  if (!entry.body || entry.kind === "class") return [];
  const node = nodeAt(root, entry.body);
  if (node.type !== "accessor_list") {
    const isComputed = isFunction(entry) || /=>\s*$/.test(root.source.text.slice(entry.span[0], entry.body[0]));
    return isComputed ? [bodyHole(root, entry.body, `${THROW};`, THROW)] : [];
  }
  return node.parts.flatMap((accessor) => {
    const body = accessor.child("block") ?? accessor.child("arrow_expression_clause")?.parts[0];
    return body ? [bodyHole(root, [body.start, body.end], `${THROW};`, THROW)] : [];
  });
};
