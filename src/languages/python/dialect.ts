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

const PERCENT = /%(?:\(\w+\))?[sdir]/;
const BRACES = /\{\w*\}/;

const argumentOf = (node: SyntaxNode): Argument[] =>
  node.type === "keyword_argument" ? entry(node.field("name"), node.field("value")) : [{ node }];

function asCall(node: SyntaxNode): Form {
  const callee = node.field("function");
  const args = node.field("arguments")?.parts.flatMap(argumentOf) ?? [];
  const template = callee?.field("attribute")?.text === "format" ? callee.field("object") : undefined;
  const gives = (callee?.field("attribute") ?? callee)?.text === "urljoin" ? args.map((each) => each.node) : undefined;
  if (!template) return { kind: "call", callee, args, gives };
  return { kind: "format", template, placeholder: BRACES, args: args.map((each) => each.node) };
}

function asOperation(node: SyntaxNode): Form | undefined {
  const [template, right] = [node.field("left"), node.field("right")];
  if (!template || !right || !node.child("%")) return joinedBy("+")(node);
  return { kind: "format", template, placeholder: PERCENT, args: right.type === "tuple" ? right.parts : [right] };
}

function asFunction(node: SyntaxNode): FunctionForm {
  const nameOf = (each: SyntaxNode): SyntaxNode => each.field("name") ?? each.parts[0] ?? each;
  const parameters = (node.field("parameters")?.parts ?? [])
    .filter((each) => !each.type.endsWith("_separator"))
    .map((each) => ({ name: nameOf(each), type: each.field("type")?.parts[0] }));
  // A call passes the receiver apart from its arguments.
  return { parameters: /^(self|cls)$/.test(parameters[0]?.name.text ?? "") ? parameters.slice(1) : parameters };
}

export const dialect: Dialect = {
  calls: { call: asCall },
  calledName(call) {
    const callee = call.field("function");
    return callee?.type === "identifier"
      ? callee
      : callee?.type === "attribute"
        ? callee.field("attribute")
        : undefined;
  },
  annotations: { decorator: (node) => wrapper(node.parts[0]) },
  values: {
    identifier: asName,
    attribute: (node) => memberForm(node.field("object"), node.field("attribute")),
    string: asString,
    concatenated_string: (node) => ({ kind: "string", parts: node.parts }),
    ...forTypes("binary_operator augmented_assignment", asOperation),
    ...forTypes("list tuple set", asList),
    dictionary: (node) => ({
      kind: "map",
      entries: node.parts.flatMap((pair) => entry(pair.field("key"), pair.field("value"))),
    }),
    ...forTypes("parenthesized_expression await", (node) => wrapper(node.parts[0])),
    assignment: (node) => wrapper(node.field("right")),
  },
  functions: forTypes("function_definition lambda", asFunction),
  assignments: {
    assignment: (node) => assignment(node.field("left"), node.field("right")),
    augmented_assignment: (node) => assignment(node.field("left"), node),
    as_pattern: (node) => assignment(node.field("alias")?.parts[0], node.parts[0]),
  },
  loops: { for_statement: (node) => [node.field("left"), node.field("right")] },
  returns: forTypes("return_statement yield", (node) => node.parts[0]),
};
