import type { SyntaxNode } from "../../syntax/tree.ts";
import {
  type Argument,
  asList,
  asName,
  asString,
  assignment,
  type Dialect,
  entry,
  type Form,
  type FunctionForm,
  forTypes,
  joinedBy,
  memberForm,
  wrapper,
} from "../../syntax/wiring/dialect.ts";

const SPECIFIER = /%[sd]/;

const argumentOf = (node: SyntaxNode): Argument[] =>
  node.type === "element_value_pair" ? entry(node.field("key"), node.field("value")) : [{ node }];

const argumentsOf = (node: SyntaxNode): Argument[] => node.field("arguments")?.parts.flatMap(argumentOf) ?? [];

function asCall(node: SyntaxNode): Form {
  const [receiver, name] = [node.field("object"), node.field("name")];
  const given = node.field("arguments")?.parts ?? [];
  const isFormat = name?.text === "formatted" || (name?.text === "format" && receiver?.text === "String");
  const [template, ...args] = name?.text === "formatted" && receiver ? [receiver, ...given] : given;
  if (isFormat && template) return { kind: "format", template, placeholder: SPECIFIER, args };
  return { kind: "call", receiver, name, args: argumentsOf(node) };
}

function asFunction(node: SyntaxNode): FunctionForm {
  const list = node.field("parameters");
  const body = node.field("body");
  const nodes = list?.type === "identifier" ? [list] : (list?.parts ?? []);
  const parameters = nodes.map((each) => ({ name: each.field("name") ?? each, type: each.field("type") }));
  return { parameters, result: node.type === "lambda_expression" && body?.type !== "block" ? body : undefined };
}

export const dialect: Dialect = {
  calls: {
    method_invocation: asCall,
    object_creation_expression: (node) => ({ kind: "call", callee: node.field("type"), args: argumentsOf(node) }),
  },
  annotations: forTypes("annotation marker_annotation", (node) => ({
    kind: "call",
    callee: node.field("name"),
    args: argumentsOf(node),
  })),
  values: {
    ...forTypes("identifier type_identifier this", asName),
    ...forTypes("field_access scoped_identifier scoped_type_identifier method_reference", (node) =>
      memberForm(node.parts[0], node.parts.at(-1)),
    ),
    string_literal: asString,
    ...forTypes("binary_expression assignment_expression", joinedBy("+")),
    ...forTypes("element_value_array_initializer array_initializer", asList),
    ...forTypes("parenthesized_expression generic_type class_literal", (node) => wrapper(node.parts[0])),
    ...forTypes("cast_expression array_creation_expression", (node) => wrapper(node.field("value"))),
  },
  functions: forTypes("method_declaration constructor_declaration lambda_expression", asFunction),
  assignments: {
    variable_declarator: (node) => assignment(node.field("name"), node.field("value")),
    assignment_expression: (node) => assignment(node.field("left"), node.child("=") ? node.field("right") : node),
  },
  returns: { return_statement: (node) => node.parts[0] },
};
