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

function argumentOf(node: SyntaxNode): Argument[] {
  const value = /argument$/.test(node.type) ? node.parts.at(-1) : node;
  if (value?.type === "assignment_expression") return entry(value.field("left"), value.field("right"));
  return entry(value !== node && node.parts.length > 1 ? node.parts[0] : undefined, value);
}

/** What an object initializer sets counts as keyword arguments. */
function asCall(node: SyntaxNode): Form {
  const callee = node.field("function") ?? node.field("type") ?? node.field("name");
  const lists = [
    node.child("argument_list"),
    node.child("attribute_argument_list"),
    node.child("initializer_expression"),
  ];
  const args = lists.flatMap((list) => list?.parts.flatMap(argumentOf) ?? []);
  if (callee?.text === "nameof") return { kind: "string", parts: [args[0]?.node.text.replace(/^.*\./, "") ?? ""] };
  return { kind: "call", callee, args };
}

function asFunction(node: SyntaxNode): FunctionForm {
  const list = node.field("parameters");
  const nodes = list?.type === "implicit_parameter" ? [list] : (list?.parts ?? []);
  return { parameters: nodes.map((each) => ({ name: each.field("name") ?? each, type: each.field("type") })) };
}

const plainName = (node: SyntaxNode | undefined): SyntaxNode | undefined =>
  node?.type === "generic_name" ? node.parts[0] : node;

export const dialect: Dialect = {
  calls: forTypes("invocation_expression object_creation_expression implicit_object_creation_expression", asCall),
  annotations: { attribute: asCall },
  values: {
    ...forTypes("identifier implicit_parameter this", asName),
    ...forTypes("member_access_expression qualified_name", (node) =>
      memberForm(node.children[0], plainName(node.field("name"))),
    ),
    string_literal: asString,
    interpolated_string_expression: asString,
    verbatim_string_literal: (node) => ({ kind: "string", parts: [node.text.slice(2, -1)] }),
    ...forTypes("binary_expression assignment_expression", joinedBy("+")),
    ...forTypes("initializer_expression element_binding_expression collection_expression", asList),
    ...forTypes("parenthesized_expression await_expression generic_name typeof_expression argument", (node) =>
      wrapper(node.parts[0]),
    ),
    ...forTypes("cast_expression implicit_array_creation_expression array_creation_expression", (node) =>
      wrapper(node.parts.at(-1)),
    ),
  },
  functions: forTypes(
    "method_declaration constructor_declaration local_function_statement lambda_expression",
    asFunction,
  ),
  assignments: {
    variable_declarator: (node) => assignment(node.field("name"), node.child("=") && node.parts.at(-1)),
    assignment_expression: (node) => assignment(node.field("left"), node.child("=") ? node.field("right") : node),
  },
  returns: forTypes("return_statement arrow_expression_clause", (node) => node.parts[0]),
};
