import { type Expr, instance, library, member, UNKNOWN } from "../../syntax/expr.ts";
import type { NominalReader, TypeParameter } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

/** The class that a type names. */
export function typeName(reader: NominalReader, node: SyntaxNode | undefined): Expr {
  if (!node) return UNKNOWN;
  if (node.type === "type_identifier") return simpleType(reader, node.text);
  if (node.type === "generic_type") return typeName(reader, node.parts[0]);
  if (node.type === "annotated_type") return typeName(reader, node.parts.at(-1));
  if (node.type !== "scoped_type_identifier") return UNKNOWN;
  return member(typeName(reader, node.parts[0]), node.parts.at(-1)?.text ?? "");
}

/** A constant may have the name of an imported type, as in `URL URL`. */
function simpleType(reader: NominalReader, name: string): Expr {
  const { builder } = reader;
  const mayBeConstant = builder.file.bindings.has(name) && name === name.toUpperCase();
  return mayBeConstant ? reader.stored(name, builder.file) : builder.name(name);
}

export function typeArguments(reader: NominalReader, node: SyntaxNode | undefined): Expr[] {
  return node?.child("type_arguments")?.parts.map((each) => reader.type(each)) ?? [];
}

export function typeValue(reader: NominalReader, node: SyntaxNode): Expr {
  switch (node.type) {
    case "type_identifier":
      // `val` is Lombok's.
      if (node.text === "var" || node.text === "val") return UNKNOWN;
      return reader.generics.get(node.text) ?? instance(reader.builder.use(typeName(reader, node), node));
    case "scoped_type_identifier":
    case "generic_type":
      return instance(reader.builder.use(typeName(reader, node), node), typeArguments(reader, node));
    case "array_type":
      return arrayOf(reader.type(node.field("element")), node.field("dimensions"));
    case "annotated_type":
      return reader.type(node.parts.at(-1));
    case "wildcard":
      return reader.type(node.parts.at(-1));
    case "integral_type":
    case "floating_point_type":
    case "boolean_type":
    case "void_type":
      return library(node.text);
    default:
      return UNKNOWN;
  }
}

export function arrayOf(type: Expr, dimensions: SyntaxNode | undefined): Expr {
  return dimensions?.childrenOf("[").reduce((inner) => library("Array", [inner]), type) ?? type;
}

export function typeParameters(node: SyntaxNode): TypeParameter[] {
  return (node.child("type_parameters")?.parts ?? []).map((each) => ({
    name: each.child("type_identifier")?.text ?? "",
    bound: each.child("type_bound")?.parts[0],
  }));
}

/** The member that holds the type of a record's component, for patterns. */
export const componentKey = (position: number): string => `<component>${position}`;
