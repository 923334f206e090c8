import type { SyntaxNode } from "../../syntax/tree.ts";

const MAX_VALUE = 80;
const FUNCTIONS = new Set(["arrow_function", "function_expression", "generator_function"]);
const WRAPPERS = new Set(["parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression"]);

export const isFunction = (node: SyntaxNode | undefined): boolean => FUNCTIONS.has(node?.type ?? "");

export function firstPart(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.children.find((child) => child.isNamed && !child.isComment);
}

/** An expression without its parentheses and type assertions. */
export function unwrap(node: SyntaxNode): SyntaxNode {
  const inner = WRAPPERS.has(node.type) ? firstPart(node) : undefined;
  return inner ? unwrap(inner) : node;
}

/** The content of a string literal, or of a template without substitutions. */
export function stringValue(node: SyntaxNode | undefined): string | undefined {
  const isPlain = node?.type === "string" || (node?.type === "template_string" && !node.child("template_substitution"));
  return isPlain ? node.text.slice(1, -1) : undefined;
}

/** The name of a property. A computed one keeps its brackets, unless it is more than a dotted name. */
export function keyName(key: SyntaxNode | undefined): string | undefined {
  if (key?.type !== "computed_property_name") return stringValue(key) ?? key?.text;
  const inner = firstPart(key);
  return stringValue(inner) ?? (inner && dottedName(inner) ? `[${dottedName(inner)?.at(-1)}]` : undefined);
}

/** The names in `a.b.c`. */
export function dottedName(node: SyntaxNode | undefined): string[] | undefined {
  if (node?.type === "identifier" || node?.type === "this") return [node.text];
  if (node?.type !== "member_expression") return undefined;
  const names = dottedName(node.field("object"));
  return names && [...names, node.field("property")?.text ?? ""];
}

export function decoratorName(decorator: SyntaxNode): string {
  const value = firstPart(decorator);
  return dottedName(value?.field("function") ?? value)?.join(".") ?? "";
}

/** The text from the end of a definition's decorators to its body. */
export function header(node: SyntaxNode, body: SyntaxNode | undefined): string {
  const start = node.children.find((child) => child.type !== "decorator" && !child.isComment)?.start ?? node.start;
  return node.source.text.slice(start, body?.start ?? node.end).replace(/[;,]$/, "");
}

/** A variable's declaration, with as much of its value as fits in a short line. */
export function variableHeader(node: SyntaxNode, value: SyntaxNode | undefined): string {
  const [line = ""] = value?.text.slice(0, MAX_VALUE + 1).split(/\r?\n/) ?? [];
  const isWhole = line.length <= MAX_VALUE && line.length === (value ? value.end - value.start : 0);
  return header(node, value) + (isWhole ? line : `${[...line].slice(0, MAX_VALUE - 1).join("")}…`);
}

/** The specifier in `require("x")`. */
export function requiredModule(node: SyntaxNode): string | undefined {
  if (node.type !== "call_expression" || node.field("function")?.text !== "require") return undefined;
  return stringValue(firstPart(node.field("arguments")));
}
