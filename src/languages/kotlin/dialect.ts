import type { SyntaxNode } from "../../syntax/tree.ts";
import {
  type Argument,
  asList,
  asName,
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

function argumentsOf(node: SyntaxNode | undefined): Argument[] {
  const listed = (node?.child("value_arguments")?.parts ?? []).flatMap((each) =>
    entry(each.child("=") && each.parts[0], each.parts.at(-1)),
  );
  return [...listed, ...entry(undefined, node?.child("annotated_lambda")?.child("lambda_literal"))];
}

/** The grammar takes `f(a) { b }` for a call of `f(a)`. Here both nodes are the one call. */
function asCall(node: SyntaxNode): Form | undefined {
  const takesBlock = (outer: SyntaxNode | undefined): boolean =>
    outer?.type === "call_expression" && outer.parts[0]?.type === "call_expression" && !outer.child("value_arguments");
  if (node.position === 0 && takesBlock(node.parent)) return wrapper(node.parent);
  const head = takesBlock(node) ? node.parts[0] : undefined;
  const callee = (head ?? node).parts[0];
  if (/^(arrayOf|listOf)$/.test(callee?.text ?? ""))
    return { kind: "list", items: argumentsOf(node).map((each) => each.node) };
  return { kind: "call", callee, args: [...argumentsOf(head), ...argumentsOf(node)] };
}

function asAnnotation(node: SyntaxNode): Form {
  const invocation = node.child("constructor_invocation");
  return { kind: "call", name: (invocation ?? node).child("user_type")?.parts.at(-1), args: argumentsOf(invocation) };
}

/** The grammar leaves `$name` in a string's text, so it is known only that something stands there. */
function asTemplate(node: SyntaxNode): Form {
  const parts = node.parts.flatMap((part, i): (string | SyntaxNode)[] => {
    if (part.type === "interpolation") return part.parts.slice(0, 1);
    if (part.text === "$") return [part];
    return [node.parts[i - 1]?.text === "$" ? part.text.replace(/^\w+/, "") : part.text];
  });
  return { kind: "string", parts };
}

function asFunction(node: SyntaxNode): FunctionForm {
  const list = node.child("function_value_parameters") ?? node.child("lambda_parameters");
  const declared = list?.parts.filter((each) => /^(parameter|variable_declaration)$/.test(each.type)) ?? [];
  return { parameters: declared.map((each) => ({ name: each.parts[0] ?? each, type: each.parts[1] })) };
}

export const dialect: Dialect = {
  calls: { call_expression: asCall },
  annotations: { annotation: asAnnotation },
  values: {
    ...forTypes("identifier this_expression", asName),
    navigation_expression: (node) =>
      node.text.endsWith("::class") ? wrapper(node.parts[0]) : memberForm(node.parts[0], node.parts.at(-1)),
    ...forTypes("string_literal multiline_string_literal", asTemplate),
    binary_expression: joinedBy("+"),
    collection_literal: asList,
    ...forTypes("parenthesized_expression as_expression user_type", (node) => wrapper(node.parts[0])),
  },
  functions: forTypes("function_declaration lambda_literal anonymous_function", asFunction),
  assignments: {
    property_declaration: (node) =>
      assignment(node.child("variable_declaration")?.parts[0], node.children[(node.child("=")?.position ?? -2) + 1]),
    assignment: (node) => assignment(node.field("left"), node.field("right")),
  },
  returns: {
    return_expression: (node) => node.parts[0],
    function_body: (node) => node.child("=") && node.parts[0],
  },
};
