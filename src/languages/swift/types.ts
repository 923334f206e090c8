import { classOf, type Expr, instance, lambda, library, memberPath, UNKNOWN, union } from "../../syntax/expr.ts";
import type { NominalReader, TypeParameter } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

export const isType = ({ type }: SyntaxNode): boolean =>
  /^(user|optional|array|dictionary|function|tuple|opaque|existential|protocol_composition)_type$|^metatype$/.test(
    type,
  );

export const typeIn = (node: SyntaxNode | undefined): SyntaxNode | undefined => node?.children.find(isType);

export const nameOf = (node: SyntaxNode | undefined): string => node?.text.replaceAll("`", "") ?? "";

export const pathOf = (node: SyntaxNode): string[] => node.childrenOf("type_identifier").map(nameOf);

export function typeArguments(reader: NominalReader, node: SyntaxNode): Expr[] {
  return (
    node
      .childrenOf("type_arguments")
      .at(-1)
      ?.children.filter(isType)
      .map((each) => reader.type(each)) ?? []
  );
}

/** The class that a type names. */
export function typeName(reader: NominalReader, node: SyntaxNode, path: string[] = pathOf(node)): Expr {
  const [first, ...rest] = path;
  if (!first) return UNKNOWN;
  const known = first === "Self" ? reader.container.receiver : reader.generics.get(first);
  return memberPath(known ? classOf(known) : reader.builder.name(first), rest);
}

/** An optional has the members of what it wraps, since code must unwrap it before it can use any. */
export function typeValue(reader: NominalReader, node: SyntaxNode): Expr {
  const inner = (): Expr[] => node.children.filter(isType).map((each) => reader.type(each));
  switch (node.type) {
    case "user_type":
      return namedType(reader, node, pathOf(node));
    case "array_type":
      return library("Array", inner());
    case "dictionary_type":
      return library("Dictionary", inner());
    case "tuple_type": {
      const items = itemsOf(reader, node);
      return items.length === 1 ? (items[0] ?? UNKNOWN) : library("tuple", items);
    }
    case "function_type":
      return lambda(reader.type(node.children.findLast(isType)), itemsOf(reader, node.field("params")));
    case "metatype":
      return classOf(union(inner()));
    default:
      return union(inner());
  }
}

function itemsOf(reader: NominalReader, tuple: SyntaxNode | undefined): Expr[] {
  return tuple?.parts.map((each) => reader.type(isType(each) ? each : typeIn(each))) ?? [];
}

function namedType(reader: NominalReader, node: SyntaxNode, path: string[]): Expr {
  if (path.length > 1 && path.at(-1) === "Type") return classOf(namedType(reader, node, path.slice(0, -1)));
  const [name = ""] = path;
  const known = name === "Self" ? reader.container.receiver : reader.generics.get(name);
  if (known && path.length === 1) return known;
  return instance(reader.builder.use(typeName(reader, node, path), node), typeArguments(reader, node));
}

/** The clauses after `where`, each as the name that it constrains and the type that it demands. */
export function constraintsOf(node: SyntaxNode): TypeParameter[] {
  const clauses = node.child("type_constraints")?.childrenOf("type_constraint") ?? [];
  return clauses.map(({ parts: [clause] }) => ({
    name: nameOf(clause?.field("constrained_type")),
    bound: typeIn(clause),
  }));
}

export function typeParameters(node: SyntaxNode): TypeParameter[] {
  const constraints = constraintsOf(node);
  return (node.child("type_parameters")?.childrenOf("type_parameter") ?? []).map((each) => {
    const name = nameOf(each.parts[0]);
    return { name, bound: typeIn(each) ?? constraints.find((one) => one.name === name)?.bound };
  });
}
