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

function asCall(node: SyntaxNode): Form {
  const list = node.field("arguments");
  const args = (list?.type === "arguments" ? list.parts : []).map((each) => ({ node: each }));
  const callee = node.field("function") ?? node.field("constructor");
  const converted = callee?.field("property")?.text === "toString" ? callee.fields("object") : undefined;
  const isUrl = node.type === "new_expression" && callee?.text === "URL";
  return { kind: "call", callee, args, gives: isUrl ? args.map((each) => each.node).reverse() : converted };
}

function entryOf(part: SyntaxNode): Argument[] {
  if (part.type === "pair") return entry(part.field("key"), part.field("value"));
  return part.type === "spread_element" ? [] : entry(part.field("name") ?? part, part);
}

function asFunction(node: SyntaxNode): FunctionForm {
  const body = node.field("body");
  const parameters = (node.field("parameters")?.parts ?? node.fields("parameter")).map((each) => ({
    name: each.field("pattern") ?? each.field("left") ?? each,
    type: each.field("type")?.parts[0],
  }));
  return { parameters, result: body?.type === "statement_block" ? undefined : body };
}

export const dialect: Dialect = {
  calls: forTypes("call_expression new_expression", asCall),
  calledName(call) {
    const callee = call.field("function");
    if (callee?.type === "member_expression") return callee.field("property");
    return callee?.type === "identifier" ? callee : undefined;
  },
  annotations: { decorator: (node) => wrapper(node.parts[0]) },
  values: {
    ...forTypes("identifier shorthand_property_identifier property_identifier type_identifier this", asName),
    member_expression: (node) => memberForm(node.field("object"), node.field("property")),
    ...forTypes("string template_string", asString),
    ...forTypes("binary_expression augmented_assignment_expression", joinedBy("+")),
    array: asList,
    object: (node) => ({ kind: "map", entries: node.parts.flatMap(entryOf) }),
    ...forTypes(
      "parenthesized_expression await_expression non_null_expression as_expression satisfies_expression",
      (node) => wrapper(node.parts[0]),
    ),
    assignment_expression: (node) => wrapper(node.field("right")),
  },
  functions: forTypes("function_declaration function_expression arrow_function method_definition", asFunction),
  assignments: {
    ...forTypes("variable_declarator public_field_definition field_definition", (node) =>
      assignment(node.field("name") ?? node.field("property"), node.field("value")),
    ),
    assignment_expression: (node) => assignment(node.field("left"), node.field("right")),
    augmented_assignment_expression: (node) => assignment(node.field("left"), node),
    export_statement: (node) => node.fields("value").map((value) => ({ value })),
  },
  loops: { for_in_statement: (node) => [node.child("of") && node.field("left"), node.field("right")] },
  returns: {
    return_statement: (node) => node.parts[0],
    arrow_function: (node) => asFunction(node).result,
  },
};
