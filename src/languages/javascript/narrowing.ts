import { instance, memberPath } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { dottedName, firstPart } from "./nodes.ts";
import type { Reader } from "./reader.ts";

/** Narrows local variables by the `instanceof` tests that must have passed if `condition` came out as `holds`. */
export function narrow(reader: Reader, condition: SyntaxNode | undefined, holds: boolean): void {
  if (!condition) return;
  const operator = condition.field("operator")?.type;
  const [left, right] = [condition.field("left"), condition.field("right")];
  if (condition.type === "parenthesized_expression") narrow(reader, firstPart(condition), holds);
  else if (operator === "!") narrow(reader, condition.field("argument"), !holds);
  else if (operator === (holds ? "&&" : "||")) {
    narrow(reader, left, holds);
    narrow(reader, right, holds);
  } else if (operator === "instanceof" && holds && left?.type === "identifier") {
    const [name, ...path] = dottedName(right) ?? [];
    if (name) reader.builder.narrow(left.text, instance(memberPath(reader.builder.name(name), path)));
  }
}
