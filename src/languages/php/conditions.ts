import { type Expr, instance, UNKNOWN, union } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { BodyReader } from "./code.ts";

export function readBinary(code: BodyReader, node: SyntaxNode): Expr {
  const [left, right] = [node.field("left"), node.field("right")];
  const operator = node.field("operator")?.type;
  if (operator === "??") return union([code.read(left), code.read(right)]);
  if (operator === "&&") code.builder.branch(() => readCondition(code, node));
  else {
    code.read(left);
    if (operator === "instanceof") code.classIn(right);
    else code.read(right);
  }
  return UNKNOWN;
}

/** Reads a condition, and narrows the variables that it tests for the rest of the branch. */
export function readCondition(code: BodyReader, node: SyntaxNode | undefined): Expr {
  if (node?.type === "parenthesized_expression") return readCondition(code, node.parts[0]);
  const operator = node?.type === "binary_expression" && node.field("operator")?.type;
  const [left, right] = [node?.field("left"), node?.field("right")];
  if (operator === "&&") {
    readCondition(code, left);
    return readCondition(code, right);
  }
  if (operator !== "instanceof" || !left || !/^\$\w+(->\w+)?$/.test(left.text)) return code.read(node);
  code.narrow(left, instance(code.classIn(right)));
  return UNKNOWN;
}

export function readConditional(code: BodyReader, node: SyntaxNode): void {
  code.builder.branch(() => {
    readCondition(code, node.field("condition"));
    code.read(node.field("body"));
  });
  for (const alternative of node.fields("alternative")) code.read(alternative);
  // After `if (!$x instanceof T) return;`, the test holds.
  const test = node.field("condition")?.parts[0];
  const leaves = /^(return|throw|continue|break)\b/.test(node.field("body")?.parts.at(-1)?.text ?? "");
  if (leaves && test?.type === "unary_op_expression" && /^![\s(]*\$[\w>-]+ instanceof /.test(test.text))
    readCondition(code, test.parts[0]);
}
