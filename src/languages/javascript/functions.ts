import type { DefinitionSpec, Draft } from "../../syntax/builder.ts";
import {
  argument,
  awaited,
  call,
  type Expr,
  expectedBy,
  lambda,
  library,
  parameter,
  self,
  UNKNOWN,
  union,
} from "../../syntax/expr.ts";
import type { Parameter } from "../../syntax/facts.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { readDecorators, readExpression } from "./expressions.ts";
import { documentedTypes } from "./jsdoc.ts";
import { firstPart, header } from "./nodes.ts";
import type { Frame, Hint, Reader, Receiver } from "./reader.ts";
import { readStatements } from "./statements.ts";
import { readType, withTypeParameters } from "./types.ts";
import { bindPattern } from "./variables.ts";

const NO_RECEIVER: Receiver = { value: UNKNOWN };

export interface FunctionContext extends Hint {
  /** The signatures that stand before the implementation. */
  overloads?: SyntaxNode[];
  documented?: Map<string, Expr>;
}

/** Defines and reads a named function. `spec.node` is the whole statement or member around `node`. */
export function defineFunction(
  reader: Reader,
  node: SyntaxNode,
  spec: DefinitionSpec,
  context: FunctionContext = {},
): Draft {
  const body = node.field("body");
  const isConstructor = spec.kind === "function" && isConstructorFunction(reader, node, spec.name);
  const kind = isConstructor ? "class" : spec.kind;
  const draft = reader.builder.define({ body, signature: header(spec.node, body), ...spec, kind });
  if (!body) draft.traits.declaration = true;
  if (isConstructor) reader.builder.addConstructor(draft, draft);
  const receiver = isConstructor ? { value: self(draft.value), owner: draft } : context.receiver;
  reader.builder.inside(draft, () => {
    for (const each of [...(context.overloads ?? []), node])
      readFunction(reader, each, { ...context, receiver }, draft);
  });
  return draft;
}

/** A function that is written to be called with `new`. */
function isConstructorFunction(reader: Reader, node: SyntaxNode, name: string): boolean {
  if (node.type === "arrow_function") return false;
  if (reader.constructors.has(name)) return true;
  const setsField = (statement: SyntaxNode): boolean =>
    firstPart(statement)?.field("left")?.field("object")?.type === "this";
  return /^[A-Z]/.test(name) && (node.field("body")?.children.some(setsField) ?? false);
}

/** Reads a function's parameters and body into `draft`, and gives the function as an anonymous value. */
export function readFunction(reader: Reader, node: SyntaxNode, context: FunctionContext, draft?: Draft): Expr {
  const receiver = node.type === "arrow_function" ? reader.receiver : (context.receiver ?? NO_RECEIVER);
  const read = (): Expr => {
    const value = draft?.value ?? UNKNOWN;
    const ownName = node.type === "function_expression" ? node.field("name") : undefined;
    if (ownName) reader.builder.bind(ownName.text, value);
    const documented = documentedTypes(reader, node);
    const ownReceiver = documented?.get("this");
    if (ownReceiver) reader.receiver = { value: ownReceiver };
    const parameters = readParameters(reader, node, { ...context, documented }, draft);
    const result = union([readResult(reader, node, context), documented?.get("return") ?? UNKNOWN]);
    if (draft) {
      draft.traits.parameters = mergeParameters(draft.traits.parameters ?? [], parameters);
      if (draft.entry.kind !== "class") reader.builder.yields(draft, result);
    }
    return lambda(result);
  };
  return withTypeParameters(reader, node, draft, () =>
    reader.with("receiver", receiver, () => reader.block("function", read)),
  );
}

/** A function with overloads accepts what any of them accepts. */
function mergeParameters(earlier: Parameter<Expr>[], later: Parameter<Expr>[]): Parameter<Expr>[] {
  if (earlier.length === 0) return later;
  const longer = earlier.length > later.length ? earlier : later;
  return longer.map((each, i) => ({ ...each, type: union([earlier[i]?.type ?? UNKNOWN, later[i]?.type ?? UNKNOWN]) }));
}

function readResult(reader: Reader, node: SyntaxNode, { expected }: FunctionContext): Expr {
  const annotation = node.field("return_type");
  const declared = readType(reader, annotation);
  const frame: Frame = { results: [], expected: annotation ? awaited(declared) : expected && call(expected) };
  const body = node.field("body");
  reader.with("frame", frame, () => {
    if (body?.type === "statement_block") readStatements(reader, body);
    else frame.results.push(readExpression(reader, body, { expected: frame.expected }));
  });
  if (annotation) return declared;
  if (node.child("*")) return library("Generator");
  const result = union(frame.results);
  return node.child("async") ? library("Promise", [awaited(result)]) : result;
}

/** What a parameter without a type holds: what its function's place in the code says, or else what callers pass. */
function untypedParameter(
  reader: Reader,
  { before, expected }: Hint,
  draft: Draft | undefined,
  position: number,
): Expr {
  if (before) return argument(before, position);
  const passed = draft ? parameter(draft.value, position) : UNKNOWN;
  return expected && reader.isTyped ? expectedBy(call(expected, Array(position).fill(UNKNOWN))) : passed;
}

function readParameters(reader: Reader, node: SyntaxNode, context: FunctionContext, draft?: Draft): Parameter<Expr>[] {
  const parameters: Parameter<Expr>[] = [];
  for (const each of node.field("parameters")?.parts ?? node.fields("parameter")) {
    const pattern = each.field("pattern") ?? each.field("left") ?? each;
    const annotation = each.field("type");
    const type = annotation && readType(reader, annotation);
    if (pattern.type === "this") {
      reader.receiver = { value: type ?? UNKNOWN };
      continue;
    }
    readDecorators(reader, each.childrenOf("decorator"));
    const initialNode = each.field("value") ?? each.field("right");
    const initial = initialNode && readExpression(reader, initialNode, { expected: type });
    const rest = pattern.type === "rest_pattern";
    // Nothing checks a comment's types, so they add to what the code shows and do not replace it.
    const documented = context.documented?.get(`param ${pattern.text}`) ?? UNKNOWN;
    const given = (): Expr =>
      union([documented, untypedParameter(reader, context, draft, parameters.length), initial ?? UNKNOWN]);
    const value = type ?? (rest ? library("Array") : given());
    bindPattern(reader, pattern, value, (name, part) => {
      if (type) reader.builder.declare(name.text, part);
      else reader.builder.bind(name.text, part);
    });
    const { owner } = reader.receiver;
    if (owner && (each.child("accessibility_modifier") ?? each.child("readonly"))) {
      reader.builder.addMember(owner, pattern.text, value);
    }
    const optional = initial !== undefined || each.type === "optional_parameter";
    const name = pattern.type === "identifier" ? pattern.text : "";
    parameters.push({ name, type, initial, ...(optional && { optional }), ...(rest && { rest }) });
  }
  return parameters;
}
