import { type FindHoles, indentAt, isFunction, lineEndOf, NOT_IMPLEMENTED, nodeAt } from "../../syntax/skeleton.ts";
import { docstring } from "./definitions.ts";

const RAISE = `raise NotImplementedError("${NOT_IMPLEMENTED}")`;

/** The docstring stays. So does a body with nothing else but `...`, which only declares the function. */
export const holes: FindHoles = (entry, root) => {
  const definition = isFunction(entry) && entry.nameSpan ? nodeAt(root, entry.nameSpan).parent : undefined;
  const [body, colon] = [definition?.field("body"), definition?.child(":")];
  if (!body || !colon) return [];
  const statements = body.parts;
  const doc = docstring(body) === undefined ? undefined : statements.shift();
  const [first] = statements;
  if (!first || (statements.length === 1 && first.text === "...")) return [];
  const { text } = root.source;
  const before = doc ?? colon;
  const isOnOwnLine = first.line > root.source.lineAt(before.end);
  const gap = isOnOwnLine ? lineEndOf(text) + indentAt(text, first.start) : doc ? "; " : " ";
  return [{ span: [before.end, body.start + body.text.trimEnd().length], stub: gap + RAISE }];
};
