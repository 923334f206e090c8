import type { SyntaxNode } from "../../syntax/tree.ts";
import {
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

function asCall(node: SyntaxNode): Form {
  const args = (node.child("arguments")?.parts ?? []).flatMap((each) => entry(each.field("name"), each.parts.at(-1)));
  const receiver = node.field("object") ?? node.field("scope");
  if (receiver) return { kind: "call", receiver, name: node.field("name"), args };
  const [callee] = node.parts;
  const [template, ...rest] = args.map((each) => each.node);
  if (callee?.text === "sprintf" && template) return { kind: "format", template, placeholder: SPECIFIER, args: rest };
  return { kind: "call", callee, args };
}

function asArray(node: SyntaxNode): Form {
  const entries = node.parts.flatMap((each) => entry(each.child("=>") && each.parts[0], each.parts.at(-1)));
  const isMap = entries.some((each) => each.keyword !== undefined);
  return isMap ? { kind: "map", entries } : { kind: "list", items: entries.map((each) => each.node) };
}

function asFunction(node: SyntaxNode): FunctionForm {
  const parameters = (node.field("parameters")?.parts ?? []).map((each) => ({
    name: each.field("name") ?? each,
    type: each.field("type")?.parts[0],
  }));
  return { parameters, result: node.type === "arrow_function" ? node.field("body") : undefined };
}

const CALLS =
  "function_call_expression member_call_expression nullsafe_member_call_expression scoped_call_expression object_creation_expression";

export const dialect: Dialect = {
  calls: forTypes(CALLS, asCall),
  annotations: { attribute: asCall },
  values: {
    ...forTypes("name variable_name qualified_name relative_scope", asName),
    member_access_expression: (node) => memberForm(node.field("object"), node.field("name")),
    class_constant_access_expression: (node) =>
      node.text.endsWith("::class") ? wrapper(node.parts[0]) : memberForm(node.parts[0], node.parts[1]),
    ...forTypes("string encapsed_string", asString),
    ...forTypes("binary_expression augmented_assignment_expression", joinedBy(".")),
    array_creation_expression: asArray,
    parenthesized_expression: (node) => wrapper(node.parts[0]),
  },
  functions: forTypes("function_definition method_declaration anonymous_function arrow_function", asFunction),
  assignments: {
    ...forTypes("assignment_expression const_element property_element", (node) =>
      assignment(node.parts[0], node.parts[1]),
    ),
    augmented_assignment_expression: (node) => assignment(node.field("left"), node),
  },
  returns: { return_statement: (node) => node.parts[0] },
};
