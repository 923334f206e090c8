import { type Expr, instance, lambda, memberPath, UNKNOWN } from "../../syntax/expr.ts";
import type { NominalReader, TypeParameter } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

/** In a function type such as `T.() -> R`, the receiver is kept as a parameter that comes after all real ones. */
export const RECEIVER_POSITION = 7;

const TYPES = new Set(["user_type", "nullable_type", "function_type", "parenthesized_type", "non_nullable_type"]);

export const isType = (node: SyntaxNode): boolean => TYPES.has(node.type);

export const typeIn = (node: SyntaxNode | undefined): SyntaxNode | undefined => node?.children.find(isType);

/** The class that a type names. */
export function typeName(reader: NominalReader, node: SyntaxNode): Expr {
  const [first, ...rest] = node.childrenOf("identifier").map((each) => each.text);
  return first ? memberPath(reader.builder.name(first), rest) : UNKNOWN;
}

export function typeArguments(reader: NominalReader, node: SyntaxNode): Expr[] {
  return node.child("type_arguments")?.parts.map((each) => reader.type(typeIn(each))) ?? [];
}

export function typeValue(reader: NominalReader, node: SyntaxNode): Expr {
  if (node.type === "function_type") return functionType(reader, node);
  if (node.type !== "user_type") return reader.type(typeIn(node));
  return (
    reader.generics.get(node.text) ??
    instance(reader.builder.use(typeName(reader, node), node), typeArguments(reader, node))
  );
}

function functionType(reader: NominalReader, node: SyntaxNode): Expr {
  const list = node.child("function_type_parameters")?.parts ?? [];
  const parameters = list.map((each) => reader.type(isType(each) ? each : typeIn(each)));
  if (node.child(".") && parameters.length <= RECEIVER_POSITION) {
    while (parameters.length < RECEIVER_POSITION) parameters.push(UNKNOWN);
    parameters.push(reader.type(typeIn(node)));
  }
  return lambda(reader.type(node.children.findLast(isType)), parameters);
}

export function typeParameters(node: SyntaxNode): TypeParameter[] {
  const constraints = node.child("type_constraints")?.parts ?? [];
  return (node.child("type_parameters")?.parts ?? []).map((each) => {
    const name = each.child("identifier")?.text ?? "";
    return { name, bound: typeIn(each) ?? typeIn(constraints.find((one) => one.child("identifier")?.text === name)) };
  });
}
