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
  keyText,
  memberForm,
  wrapper,
} from "../../syntax/wiring/dialect.ts";

const argumentOf = (node: SyntaxNode): Argument[] =>
  node.type === "pair" ? entry(node.field("key"), node.field("value")) : [{ node }];

/** A block is the argument with the keyword `&`. */
function asCall(node: SyntaxNode): Form | undefined {
  const [receiver, name, block] = [node.field("receiver"), node.field("method"), node.field("block")];
  if (name?.text === "freeze") return wrapper(receiver);
  const args = node.field("arguments")?.parts.flatMap(argumentOf) ?? [];
  return { kind: "call", receiver, name, args: block ? [...args, { keyword: "&", node: block }] : args };
}

function asFunction(node: SyntaxNode): FunctionForm {
  return { parameters: (node.field("parameters")?.parts ?? []).map((each) => ({ name: each.field("name") ?? each })) };
}

export const dialect: Dialect = {
  calls: { call: asCall },
  annotations: {},
  values: {
    ...forTypes("identifier constant instance_variable self", asName),
    scope_resolution: (node) => memberForm(node.field("scope"), node.field("name")) ?? wrapper(node.field("name")),
    ...forTypes("string bare_string bare_symbol delimited_symbol", asString),
    ...forTypes("simple_symbol hash_key_symbol", (node): Form => ({ kind: "string", parts: [keyText(node) ?? ""] })),
    ...forTypes("binary operator_assignment", joinedBy("+")),
    ...forTypes("array string_array symbol_array", asList),
    hash: (node) => ({ kind: "map", entries: node.parts.flatMap(argumentOf) }),
    parenthesized_statements: (node) => wrapper(node.parts.at(-1)),
  },
  functions: forTypes("method singleton_method block do_block lambda", asFunction),
  assignments: {
    assignment: (node) => assignment(node.field("left"), node.field("right")),
    operator_assignment: (node) => assignment(node.field("left"), node.child("+=") ? node : node.field("right")),
  },
  returns: { return: (node) => node.parts[0]?.parts[0] },
};
