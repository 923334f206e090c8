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

const BRACES = /\{[\w:?]*\}/;

/** The grammar leaves the arguments of a macro or an attribute as tokens. Each is taken for its last token. */
function tokenArguments(tree: SyntaxNode | undefined): Argument[] {
  const args: SyntaxNode[][] = [[]];
  for (const token of tree?.children.slice(1, -1) ?? []) {
    if (token.type === ",") args.push([]);
    else args.at(-1)?.push(token);
  }
  return args.flatMap((tokens) => entry(tokens[1]?.type === "=" ? tokens[0] : undefined, tokens.at(-1)));
}

function asCall(node: SyntaxNode): Form | undefined {
  const callee = node.field("function");
  const args = (node.field("arguments")?.parts ?? []).map((each) => ({ node: each }));
  const passesOn =
    args.length === 0 && /^(clone|to_string|to_owned|as_str|into|unwrap)$/.test(callee?.field("field")?.text ?? "");
  return passesOn ? wrapper(callee?.field("value")) : { kind: "call", callee, args };
}

function asMacro(node: SyntaxNode): Form | undefined {
  const [template, ...args] = tokenArguments(node.child("token_tree")).map((each) => each.node);
  return node.field("macro")?.text === "format" && template
    ? { kind: "format", template, placeholder: BRACES, args }
    : undefined;
}

function asFunction(node: SyntaxNode): FunctionForm {
  const declared = node.field("parameters")?.parts.filter((each) => each.type !== "self_parameter") ?? [];
  return { parameters: declared.map((each) => ({ name: each.field("pattern") ?? each, type: each.field("type") })) };
}

export const dialect: Dialect = {
  calls: { call_expression: asCall },
  annotations: {
    attribute: (node) => ({ kind: "call", callee: node.parts[0], args: tokenArguments(node.field("arguments")) }),
  },
  values: {
    ...forTypes("identifier type_identifier self crate super", asName),
    ...forTypes("field_expression scoped_identifier scoped_type_identifier", (node) =>
      memberForm(node.parts[0], node.parts.at(-1)),
    ),
    ...forTypes("string_literal raw_string_literal", asString),
    binary_expression: joinedBy("+"),
    macro_invocation: asMacro,
    ...forTypes("array_expression tuple_expression", asList),
    ...forTypes("parenthesized_expression await_expression try_expression generic_function generic_type", (node) =>
      wrapper(node.parts[0]),
    ),
    ...forTypes("reference_expression reference_type", (node) => wrapper(node.parts.at(-1))),
  },
  functions: forTypes("function_item closure_expression", asFunction),
  assignments: {
    ...forTypes("let_declaration const_item static_item", (node) =>
      assignment(node.field("pattern") ?? node.field("name"), node.field("value")),
    ),
    assignment_expression: (node) => assignment(node.field("left"), node.field("right")),
  },
  returns: {
    return_expression: (node) => node.parts[0],
    function_item: (node) => node.field("body")?.parts.at(-1),
  },
};
