import { type FindHoles, indentAt, isFunction, lineEndOf, NOT_IMPLEMENTED } from "../../syntax/skeleton.ts";

/** A body is all that lies between the parameters and `end`. */
export const holes: FindHoles = (entry, { source: { text } }) => {
  if (!isFunction(entry) || !entry.body) return [];
  const newLine = lineEndOf(text) + indentAt(text, entry.span[0]);
  return [{ span: entry.body, stub: `${newLine}  error("${NOT_IMPLEMENTED}")${newLine}` }];
};
