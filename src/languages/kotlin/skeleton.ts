import { bodyHole, type FindHoles, isFunction, NOT_IMPLEMENTED, nodeAt } from "../../syntax/skeleton.ts";

const TODO = `TODO("${NOT_IMPLEMENTED}")`;

/** A property's getter and setter are bodies too. */
export const holes: FindHoles = (entry, root) => {
  if (isFunction(entry) && entry.body) return [bodyHole(root, entry.body, TODO, TODO)];
  if (entry.kind === "class") return [];
  const accessors = nodeAt(root, entry.span).parts.filter(({ type }) => type === "getter" || type === "setter");
  return accessors.flatMap((accessor) => {
    const body = accessor.child("function_body")?.parts[0];
    return body ? [bodyHole(root, [body.start, body.end], TODO, TODO)] : [];
  });
};
