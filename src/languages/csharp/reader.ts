import type { DraftScope } from "../../syntax/builder.ts";
import { type Expr, instance, lambda, library, member, namespace, UNKNOWN } from "../../syntax/expr.ts";
import { NominalReader } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

/** `List` and `List<T>` are different types, so a generic type's key holds its number of parameters. */
export const typeKey = (name: string, arity: number): string => (arity > 0 ? `${name}\`${arity}` : name);

export const simpleName = (node: SyntaxNode): string => (node.child("identifier") ?? node).text;

export const keyOf = (node: SyntaxNode): string => {
  const list = node.child("type_argument_list");
  return typeKey(simpleName(node), list ? list.childrenOf(",").length + 1 : 0);
};

/** Reads C#'s types. They are sought in scopes of their own, because a property often has its type's name. */
export abstract class TypeReader extends NominalReader {
  types: DraftScope = this.builder.file;
  /** The enclosing namespace. */
  space = "";
  /** The type that the current member returns. */
  result: Expr = UNKNOWN;

  /** The `extension` block whose members are being read. */
  extension: SyntaxNode | undefined;

  type(node: SyntaxNode | undefined): Expr {
    switch (node?.type) {
      case "identifier":
      case "generic_name":
      case "qualified_name":
      case "alias_qualified_name":
        return this.generics.get(node.text) ?? this.named(node);
      case "predefined_type":
        return library(node.text);
      case "array_type":
        return library("Array", [this.type(node.field("type"))]);
      case "tuple_type":
        return library(
          "tuple",
          node.parts.map((each) => this.type(each.field("type"))),
        );
      case "nullable_type":
      case "ref_type":
      case "scoped_type":
      case "pointer_type":
        return this.type(node.field("type"));
      default:
        return UNKNOWN;
    }
  }

  /** The class or namespace that a name stands for. */
  typeName(node: SyntaxNode | undefined): Expr {
    const name = node?.field("name");
    if (node?.type === "qualified_name" && name) return member(this.typeName(node.field("qualifier")), keyOf(name));
    if (node?.type === "alias_qualified_name" && name) return member(namespace(""), keyOf(name));
    return node ? this.stored(keyOf(node), this.types) : UNKNOWN;
  }

  typeArguments(node: SyntaxNode): Expr[] {
    return (node.field("name") ?? node).child("type_argument_list")?.parts.map((each) => this.type(each)) ?? [];
  }

  private named(node: SyntaxNode): Expr {
    const types = this.typeArguments(node);
    const name = node.type === "generic_name" ? simpleName(node) : "";
    if (name === "Func") return lambda(types.at(-1) ?? UNKNOWN, types.slice(0, -1));
    if (name === "Action") return lambda(UNKNOWN, types);
    if (name === "Predicate") return lambda(library("bool"), types);
    if (name === "Expression" && types[0]?.op === "lambda") return types[0];
    return instance(this.builder.use(this.typeName(node), node), types);
  }
}
