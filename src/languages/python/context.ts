import type { Builder, Draft } from "../../syntax/builder.ts";
import type { Expr } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

export interface ClassContext {
  draft: Draft;
  variables: Map<string, Draft>;
  /** What its methods assign to the receiver's attributes. */
  assigned: Map<string, Expr[]>;
  /** What its methods put into collections that the receiver holds. */
  filled: Map<string, Expr[]>;
  /** The attributes that have an annotation, which assignments do not change. */
  declared: Set<string>;
}

export interface FunctionContext {
  /** The name of `self` or `cls`, which nested functions inherit. */
  receiver: string | undefined;
  returned: Expr[];
  yielded: Expr[];
  /** The names in `global` and `nonlocal` statements. */
  outer: Map<string, "global" | "nonlocal">;
}

/** Where in a file the reader is. */
export interface Context {
  builder: Builder;
  level: "module" | "class" | "function";
  /** The nearest class, also from within its methods. */
  owner?: ClassContext;
  routine?: FunctionContext;
  /** The module's variables. */
  variables: Map<string, Draft>;
  /** The type variables seen so far, with their bounds. */
  typeVariables: Map<string, Expr>;
}

/** The last name of `a.b.c`, also when it is called or subscripted. */
export function lastName(node: SyntaxNode | undefined): string {
  if (node?.type === "identifier") return node.text;
  if (node?.type === "attribute") return node.field("attribute")?.text ?? "";
  if (node?.type === "call") return lastName(node.field("function"));
  return node?.type === "subscript" ? lastName(node.field("value")) : "";
}

/** The text between a string's quotes. Undefined for anything else, and for a string with interpolations. */
export function stringValue(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === "concatenated_string") {
    const parts = node.parts.map(stringValue);
    return parts.includes(undefined) ? undefined : parts.join("");
  }
  if (node?.type !== "string" || node.child("interpolation")) return undefined;
  return node.child("string_content")?.text ?? "";
}

export function isPublic(name: string, context: Context): boolean {
  return context.level !== "function" && (!name.startsWith("_") || /^__.+__$/.test(name));
}
