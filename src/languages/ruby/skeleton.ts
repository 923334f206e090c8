import { type FindHoles, indentAt, isFunction, lineEndOf, NOT_IMPLEMENTED, nodeAt } from "../../syntax/skeleton.ts";

const RAISE = `raise(NotImplementedError, "${NOT_IMPLEMENTED}")`;

/** The hole runs from the header to `end`, since the grammar puts the first comments outside the body. */
export const holes: FindHoles = (entry, root) => {
  if (!isFunction(entry) || !entry.body) return [];
  const method = nodeAt(root, entry.span);
  const [header, end] = [method.field("parameters") ?? method.field("name"), method.child("end")];
  if (!header || !end) return [{ span: entry.body, stub: RAISE }];
  const { text } = root.source;
  const newLine = lineEndOf(text) + indentAt(text, method.start);
  return [{ span: [header.end, end.start], stub: `${newLine}  ${RAISE}${newLine}` }];
};
