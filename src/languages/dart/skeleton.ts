import { type FindHoles, isFunction, NOT_IMPLEMENTED } from "../../syntax/skeleton.ts";

const THROW = `throw UnimplementedError("${NOT_IMPLEMENTED}");`;

/** The span of an arrow body runs from any `async` to the semicolon. */
export const holes: FindHoles = (entry, { source }) => {
  if (!isFunction(entry) || !entry.body) return [];
  const [start, end] = entry.body;
  if (source.text[start] === "{") return [{ span: entry.body, stub: `{ ${THROW} }` }];
  return [{ span: [source.text.indexOf("=>", start), end], stub: `=> ${THROW}` }];
};
