import type { Draft } from "../../syntax/builder.ts";
import {
  call,
  type Expr,
  generic,
  index,
  instance,
  lambda,
  library,
  member,
  UNKNOWN,
  union,
} from "../../syntax/expr.ts";
import { WHOLE } from "../../syntax/facts.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { readCallee, readExpression } from "./expressions.ts";
import { firstPart, keyName, stringValue } from "./nodes.ts";
import type { Reader } from "./reader.ts";

const PRIMITIVES = new Set(["string", "number", "boolean"]);

function primitive(name: string): Expr {
  return PRIMITIVES.has(name) ? library(name.charAt(0).toUpperCase() + name.slice(1)) : UNKNOWN;
}

/** A value of the type. Records a use of each name in it. */
export function readType(reader: Reader, node: SyntaxNode | undefined): Expr {
  if (!node) return UNKNOWN;
  const each = (nodes: SyntaxNode[]): Expr[] => nodes.map((part) => readType(reader, part));
  switch (node.type) {
    case "predefined_type":
      return primitive(node.text);
    case "literal_type":
      return primitive(firstPart(node)?.type ?? "");
    case "type_identifier":
      return reader.typeVariables.get(node.text) ?? instance(readTypeName(reader, node));
    case "nested_type_identifier":
    case "member_expression":
      return instance(readTypeName(reader, node));
    case "generic_type":
      return readGenericType(reader, node);
    case "this_type":
      return reader.receiver.value;
    case "array_type":
      return library("Array", each(node.parts));
    case "tuple_type":
      return library("tuple", each(node.parts));
    case "required_parameter":
    case "optional_parameter":
      return readType(reader, node.field("type"));
    case "type_query":
      return readExpression(reader, firstPart(node));
    case "function_type":
    case "method_signature":
    case "call_signature":
    case "constructor_type":
    case "construct_signature":
      return readFunctionType(reader, node);
    case "object_type":
      return readObjectType(reader, node);
    case "lookup_type": {
      const [object = UNKNOWN] = each(node.parts);
      const key = stringValue(firstPart(node.parts[1]));
      return key === undefined ? index(object) : member(object, key);
    }
    case "conditional_type":
      each(node.parts.slice(0, 2));
      return union(each(node.parts.slice(2)));
    case "infer_type":
      reader.typeVariables = new Map(reader.typeVariables).set(firstPart(node)?.text ?? "", UNKNOWN);
      return UNKNOWN;
    case "type_predicate":
      readType(reader, node.field("type"));
      return library("Boolean");
    case "index_type_query":
    case "template_literal_type":
      each(node.parts);
      return library("String");
    default:
      return union(each(node.parts));
  }
}

function readGenericType(reader: Reader, node: SyntaxNode): Expr {
  const name = node.field("name");
  const typeArguments = readTypeArguments(reader, node);
  const [first = UNKNOWN] = typeArguments;
  if (name?.text === "ReturnType") return call(first);
  if (name?.text === "InstanceType") return instance(first);
  return instance(readTypeName(reader, name), typeArguments);
}

export function readTypeArguments(reader: Reader, node: SyntaxNode): Expr[] {
  return node.child("type_arguments")?.parts.map((part) => readType(reader, part)) ?? [];
}

/** The type itself, not a value of it. */
function readTypeName(reader: Reader, node: SyntaxNode | undefined): Expr {
  return node ? reader.builder.use(typeName(reader, node), node) : UNKNOWN;
}

function typeName(reader: Reader, node: SyntaxNode): Expr {
  if (node.type === "type_identifier") return readCallee(reader, node);
  const [object, property] = node.parts;
  return member(readExpression(reader, object), property?.text ?? "");
}

/** A type after `extends` or `implements`. The `inherits` edge stands for the use of its name. */
export function readBaseType(reader: Reader, node: SyntaxNode): Expr {
  return instance(
    typeName(reader, node.type === "generic_type" ? (node.field("name") ?? node) : node),
    readTypeArguments(reader, node),
  );
}

/** Reads with a node's type parameters in scope. Without a definition to own them, they stand for their bounds. */
export function withTypeParameters<T>(reader: Reader, node: SyntaxNode, draft: Draft | undefined, read: () => T): T {
  const parameters = node.field("type_parameters")?.parts ?? [];
  if (parameters.length === 0) return reader.with("typeVariables", reader.typeVariables, read);
  const names = parameters.map((parameter) => parameter.field("name")?.text ?? "");
  if (draft) draft.traits.generics = [...new Set([...(draft.traits.generics ?? []), ...names])];
  const variables = new Map(reader.typeVariables);
  for (const name of names) variables.set(name, draft ? generic(draft.value, name) : UNKNOWN);
  return reader.with("typeVariables", variables, () => {
    for (const parameter of parameters) {
      const name = parameter.field("name")?.text ?? "";
      const constraint = readType(reader, parameter.field("constraint"));
      const fallback = readType(reader, parameter.field("value"));
      const bound = constraint === UNKNOWN ? fallback : constraint;
      variables.set(name, draft ? generic(draft.value, name, bound) : bound);
    }
    return read();
  });
}

function readFunctionType(reader: Reader, node: SyntaxNode): Expr {
  return withTypeParameters(reader, node, undefined, () => {
    const parameters = node.field("parameters")?.parts ?? [];
    const types = parameters.map((parameter) => readType(reader, parameter.field("type")));
    const hasReceiver = parameters[0]?.field("pattern")?.type === "this";
    const result = readType(reader, node.field("return_type") ?? node.field("type"));
    return lambda(result, hasReceiver ? types.slice(1) : types);
  });
}

/** The type that `{ [key: string]: T }` or `{ [K in U]: T }` amounts to. */
export function readIndexSignature(reader: Reader, node: SyntaxNode): Expr {
  const mapped = node.child("mapped_type_clause");
  readType(reader, mapped?.field("type") ?? node.field("index_type"));
  const variables = new Map(reader.typeVariables).set(mapped?.field("name")?.text ?? "", library("String"));
  return reader.with("typeVariables", variables, () => {
    readType(reader, mapped?.field("alias"));
    return library("Record", [library("String"), readType(reader, node.field("type"))]);
  });
}

function readObjectType(reader: Reader, node: SyntaxNode): Expr {
  const parts: Expr[] = [];
  const members: [string, Expr][] = [];
  for (const part of node.parts) {
    if (part.type === "index_signature") parts.push(readIndexSignature(reader, part));
    else if (part.type === "call_signature" || part.type === "construct_signature") parts.push(readType(reader, part));
    else {
      if (part.field("name")?.type === "computed_property_name") readExpression(reader, part.field("name"));
      const value = readType(reader, part.type === "property_signature" ? part.field("type") : part);
      members.push([keyName(part.field("name")) ?? WHOLE, value]);
    }
  }
  if (members.length === 0) return union(parts);
  const scope = reader.builder.newScope();
  for (const [name, value] of members) scope.bind(name, value);
  return union([scope.value, ...parts]);
}
