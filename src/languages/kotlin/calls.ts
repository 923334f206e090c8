import { call, deferred, type Expr, instance, library, member, UNKNOWN, union } from "../../syntax/expr.ts";
import type { Argument, NominalReader, Passed } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { RECEIVER_POSITION, typeArguments, typeIn } from "./types.ts";

/** The standard scope functions: how the block sees the subject, and whether the call gives the subject back. */
const SCOPE_FUNCTIONS = new Map([
  ["apply", { asReceiver: true, keeps: true }],
  ["run", { asReceiver: true, keeps: false }],
  ["also", { asReceiver: false, keeps: true }],
  ["let", { asReceiver: false, keeps: false }],
  ["use", { asReceiver: false, keeps: false }],
  ["takeIf", { asReceiver: false, keeps: true }],
  ["takeUnless", { asReceiver: false, keeps: true }],
]);

/** The standard builders, with the receiver of each one's block. */
const BUILDERS = new Map([
  ["buildString", "StringBuilder"],
  ["buildList", "MutableList"],
  ["buildSet", "MutableSet"],
  ["buildMap", "MutableMap"],
]);

export function argumentsOf(node: SyntaxNode): Argument[] {
  return (node.child("value_arguments")?.parts ?? []).map((each) => {
    const value = each.parts.at(-1) ?? each;
    const named = each.child("=") ? (each.parts[0]?.text ?? "") : "";
    return { node: value, keyword: value.type === "spread_expression" ? "*" : named };
  });
}

export function readCall(reader: NominalReader, outer: SyntaxNode): Expr {
  const block = outer.child("annotated_lambda")?.child("lambda_literal");
  // `f(x) { }` is parsed as a call of a call.
  const first = outer.children[0];
  const joined = first?.type === "call_expression" && block && !outer.child("value_arguments");
  const node = joined ? first : outer;
  const target = node.children[0];
  return target ? callOf(reader, target, typeArguments(reader, node), argumentsOf(node), block) : UNKNOWN;
}

/** The grammar reads `f<T>(x)` and `f<T> { }` as two comparisons, which no valid code chains. */
export function readMisparsedCall(reader: NominalReader, node: SyntaxNode): Expr | undefined {
  const [left, right] = node.parts;
  const [target, type] = left?.parts ?? [];
  const [argument] = right?.type === "parenthesized_expression" ? right.parts : [];
  const block = right?.type === "lambda_literal" ? right : undefined;
  if (!node.child(">") || !left?.child("<") || !target || !(argument || block)) return undefined;
  const types = [reader.generics.get(type?.text ?? "") ?? instance(reader.read(type))];
  return callOf(reader, target, types, argument ? [{ node: argument, keyword: "" }] : [], block);
}

function callOf(reader: NominalReader, head: SyntaxNode, types: Expr[], args: Argument[], block?: SyntaxNode): Expr {
  // The grammar reads `!f(x)` as `(!f)(x)`.
  const target = head.type === "unary_expression" ? (head.parts[0] ?? head) : head;
  const site = target.type === "navigation_expression" ? (target.children.at(-1) ?? target) : target;
  const object = site === target ? undefined : reader.read(target.children[0]);
  const standard = block && readStandard(reader, site.text, object, args, block);
  if (standard) return standard;
  if (block) args.push({ node: block, keyword: "" });
  const callee = object ? reader.select(object, site.text) : bareCallee(reader, target);
  return reader.invoke(types.length > 0 ? instance(callee, types) : callee, args, site);
}

/** A local variable hides a function only if it can be called. */
function bareCallee(reader: NominalReader, node: SyntaxNode): Expr {
  if (node.type !== "identifier") return reader.read(node);
  const stored = reader.stored(node.text);
  if (!reader.builder.isLocal(node.text)) return stored;
  const local = reader.builder.name(node.text);
  return deferred(() => (/^(instance|library)$/.test(local.later?.().op ?? "") ? stored : local));
}

function readStandard(
  reader: NominalReader,
  name: string,
  object: Expr | undefined,
  args: Argument[],
  block: SyntaxNode,
): Expr | undefined {
  const result = (value: Expr): Expr => value.operands[0] ?? UNKNOWN;
  if (name === "with" && !object && args.length === 1) {
    return result(readLambda(reader, block, () => UNKNOWN, reader.read(args[0]?.node)));
  }
  if (name === "lazy" && !object) {
    for (const { node } of args) reader.read(node);
    return library("Lazy", [result(readLambda(reader, block, () => UNKNOWN))]);
  }
  if (args.length > 0) return undefined;
  const built = object ? undefined : BUILDERS.get(name);
  if (built) {
    readLambda(reader, block, () => UNKNOWN, library(built));
    return library(built === "StringBuilder" ? "String" : built);
  }
  const scope = SCOPE_FUNCTIONS.get(name);
  if (!scope) return undefined;
  const subject = object ?? reader.container.receiver;
  const passed: Passed = (position) => (position === 0 && !scope.asReceiver ? subject : UNKNOWN);
  const value = readLambda(reader, block, passed, scope.asReceiver ? subject : undefined);
  return scope.keeps ? subject : result(value);
}

export function readLambda(reader: NominalReader, node: SyntaxNode, passed: Passed, receiver?: Expr): Expr {
  const { builder, container } = reader;
  const list = node.child("lambda_parameters");
  const implicit = receiver ?? passed(RECEIVER_POSITION);
  const read = (): Expr =>
    reader.lambda(() => {
      if (!list && !receiver) builder.declare("it", passed(0));
      for (const [position, each] of list?.parts.entries() ?? []) declare(reader, each, passed(position));
      return union(node.parts.flatMap((each) => (each === list ? [] : reader.read(each))).slice(-1));
    });
  if (implicit === UNKNOWN) return read();
  return reader.contain({ ...container, receiver: receiver ?? container.receiver }, () =>
    builder.within([implicit], read),
  );
}

/** Binds a variable, or the names of a destructuring declaration. */
export function declare(reader: NominalReader, node: SyntaxNode | undefined, value: Expr): void {
  if (node?.type === "multi_variable_declaration") {
    for (const [position, each] of node.parts.entries()) {
      // `(val a, val b = c)` takes its parts by name. Rewritten, it begins inside its first word.
      const byName = !/^[([]/.test(node.text);
      const renamed = /^\s*=\s*(\w+)/.exec(node.source.text.slice(each.end, node.end))?.[1];
      const name = renamed ?? each.child("identifier")?.text ?? "";
      declare(reader, each, byName ? member(value, name) : call(member(value, `component${position + 1}`)));
    }
    return;
  }
  const name = node?.child("identifier");
  const type = typeIn(node);
  if (name) reader.builder.declare(name.text, type ? reader.type(type) : value);
}
