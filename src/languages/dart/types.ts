// The grammar has no node for a type: `p.Box<T>?` is five siblings. A type is therefore given by the first of them.
import { type Expr, instance, lambda, library, memberPath, UNKNOWN } from "../../syntax/expr.ts";
import type { NominalReader, TypeParameter } from "../../syntax/nominal.ts";
import { neighbor } from "../../syntax/tokens/rules.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

export function startsType(node: SyntaxNode): boolean {
  if (node.type === "type_identifier") return neighbor(node, -1)?.type !== ".";
  return /^(function|record|void)_type$/.test(node.type);
}

export const typeIn = (node: SyntaxNode | undefined): SyntaxNode | undefined => node?.children.find(startsType);

export const typesIn = (node: SyntaxNode | undefined): SyntaxNode[] => node?.children.filter(startsType) ?? [];

/** The class that a type names, and its type arguments. */
export function typeName(reader: NominalReader, first: SyntaxNode): [Expr, Expr[]] {
  const names: string[] = [];
  let next = neighbor(first);
  for (let name = next && neighbor(next); next?.type === "." && name?.type === "type_identifier"; ) {
    names.push(name.text);
    next = neighbor(name);
    name = next && neighbor(next);
  }
  const args = next?.type === "type_arguments" ? typesIn(next).map((each) => reader.type(each)) : [];
  return [memberPath(reader.stored(first.text), names), args];
}

/** The type arguments before the brackets of a call, which are hidden from the grammar. */
export function maskedTypes(reader: NominalReader, brackets: SyntaxNode): Expr[] {
  const before = neighbor(brackets, -1);
  const text = brackets.source.text.slice(before?.end ?? brackets.start, brackets.start);
  const tokens = text.startsWith("<") ? (text.match(/[\w$.]+|[<>]/g) ?? []) : [];
  const readList = (): Expr[] => {
    const types: Expr[] = [];
    tokens.shift();
    for (let name = tokens.shift(); name && name !== ">"; name = tokens.shift()) {
      const [first = "", ...rest] = name.split(".");
      const args = tokens[0] === "<" ? readList() : [];
      const named = (): Expr => reader.builder.use(memberPath(reader.stored(first), rest), brackets);
      types.push(reader.generics.get(name) ?? instance(named(), args));
    }
    return types;
  };
  return readList();
}

export function typeValue(reader: NominalReader, node: SyntaxNode): Expr {
  if (node.type === "void_type") return UNKNOWN;
  if (node.type === "function_type") return functionType(reader, node, node.child("parameter_type_list"));
  if (node.type === "record_type") return library("tuple", listedTypes(reader, node));
  const known = reader.generics.get(node.text);
  if (known) return known;
  const [name, args] = typeName(reader, node);
  return instance(reader.builder.use(name, node), args);
}

/** `holder` has the result type as a child. */
export function functionType(reader: NominalReader, holder: SyntaxNode, parameters: SyntaxNode | undefined): Expr {
  return lambda(reader.type(typeIn(holder)), listedTypes(reader, parameters));
}

function listedTypes(reader: NominalReader, list: SyntaxNode | undefined): Expr[] {
  return (list?.parts ?? []).flatMap((each) => {
    if (/^(optional|named)_\w+s$/.test(each.type)) return listedTypes(reader, each);
    return [reader.type(typeIn(each.child("typed_identifier") ?? each))];
  });
}

export function typeParameters(node: SyntaxNode): TypeParameter[] {
  return (node.child("type_parameters")?.parts ?? []).map((each) => ({
    name: each.child("type_identifier")?.text ?? "",
    bound: typeIn(each.child("type_bound")),
  }));
}
