import type { SyntaxNode } from "../../syntax/tree.ts";
import {
  type AssignmentForm,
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

const VERB = /%[#+\d.]*[sdvq]/;

function asCall(node: SyntaxNode): Form {
  const callee = node.field("function");
  const given = node.field("arguments")?.parts ?? [];
  const [template, ...args] = given;
  if (template && callee?.text === "fmt.Sprintf") return { kind: "format", template, placeholder: VERB, args };
  return { kind: "call", callee, args: given.map((each) => ({ node: each })), gives: urlOf(callee, given) };
}

function urlOf(callee: SyntaxNode | undefined, args: SyntaxNode[]): (string | SyntaxNode)[] | undefined {
  if (callee?.field("field")?.text === "String" && args.length === 0) return callee.fields("operand");
  const builds = callee?.field("operand")?.text === "url" && /\.(Parse|JoinPath)$/.test(callee.text);
  return builds ? args.flatMap((each, i) => (i > 0 ? ["/", each] : [each])) : undefined;
}

function asLiteral(body: SyntaxNode): Form {
  const keyed = body.childrenOf("keyed_element");
  if (keyed.length === 0) return asList(body);
  return { kind: "map", entries: keyed.flatMap((each) => entry(each.field("key"), each.field("value"))) };
}

function asFunction(node: SyntaxNode): FunctionForm {
  const parameters = (node.field("parameters")?.parts ?? []).flatMap((each) =>
    (each.field("name") ? each.fields("name") : [each]).map((name) => ({ name, type: each.field("type") })),
  );
  return { parameters };
}

function pairs(targets: SyntaxNode[] = [], values: SyntaxNode | undefined): AssignmentForm[] {
  return targets.flatMap((target, i) => assignment(target, values?.parts[i]));
}

export const dialect: Dialect = {
  calls: { call_expression: asCall },
  annotations: {},
  values: {
    ...forTypes("identifier type_identifier package_identifier", asName),
    selector_expression: (node) => memberForm(node.field("operand"), node.field("field")),
    qualified_type: (node) => memberForm(node.field("package"), node.field("name")),
    ...forTypes("interpreted_string_literal raw_string_literal", asString),
    ...forTypes("binary_expression assignment_statement", joinedBy("+")),
    literal_value: asLiteral,
    composite_literal: (node) => asLiteral(node.field("body") ?? node),
    ...forTypes("parenthesized_expression literal_element unary_expression pointer_type expression_list", (node) =>
      wrapper(node.parts[0]),
    ),
  },
  functions: forTypes("function_declaration method_declaration func_literal", asFunction),
  assignments: {
    ...forTypes("short_var_declaration assignment_statement", (node) =>
      node.child("+=")
        ? assignment(node.field("left")?.parts[0], node)
        : pairs(node.field("left")?.parts, node.field("right")),
    ),
    ...forTypes("var_spec const_spec", (node) => pairs(node.childrenOf("identifier"), node.field("value"))),
  },
  loops: {
    for_statement: (node) => [
      node.child("range_clause")?.field("left")?.parts[1],
      node.child("range_clause")?.field("right"),
    ],
  },
  returns: { return_statement: (node) => node.parts[0] },
};
