import {
  argument,
  call,
  classOf,
  type Expr,
  element,
  imported,
  index,
  instance,
  lambda,
  library,
  member,
  superOf,
  UNKNOWN,
  union,
} from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { readAnnotation } from "./annotations.ts";
import { fill } from "./assignments.ts";
import { type Context, lastName, stringValue } from "./context.ts";
import { parameterName } from "./definitions.ts";
import { readAttribute, readExpression } from "./expressions.ts";

export function readCall(node: SyntaxNode, context: Context): Expr {
  const { builder } = context;
  const target = node.field("function");
  const list = node.field("arguments");
  const nodes = (list?.type === "argument_list" ? list.parts : list && [list]) ?? [];
  const callee = readCallee(target, context);
  const args: Expr[] = [];
  const keywords: string[] = [];
  for (const each of nodes) {
    const keyword = each.type === "keyword_argument" ? each.field("name")?.text : undefined;
    const value = keyword ? each.field("value") : each;
    const isSpread = each.type.endsWith("_splat");
    const before = value?.type === "lambda" ? call(callee, [...args], keywords) : undefined;
    const read = value && before ? readLambda(value, context, before) : readExpression(value, context);
    args.push(isSpread ? UNKNOWN : read);
    keywords.push(keyword ?? (isSpread ? "*" : ""));
  }
  const name = lastName(target);
  const special = target?.type === "call" ? undefined : readSpecialForm(name, node, nodes, args, context);
  if (special) return special;
  if (target?.type === "attribute") noteInsertion(target.field("object"), name, args, context);
  return builder.invoke(call(callee, args, keywords), target?.field("attribute") ?? node);
}

function readCallee(node: SyntaxNode | undefined, context: Context): Expr {
  if (node?.type === "identifier") return context.builder.name(node.text);
  return node?.type === "attribute" ? readAttribute(node, context) : readExpression(node, context);
}

/** The calls whose meaning is part of the language. */
function readSpecialForm(
  name: string,
  node: SyntaxNode,
  nodes: SyntaxNode[],
  args: Expr[],
  context: Context,
): Expr | undefined {
  const { builder, owner } = context;
  const [first = UNKNOWN, second = UNKNOWN, third = UNKNOWN] = args;
  const callee = node.field("function")?.text;
  switch (callee) {
    case "super":
      return args.length > 0 ? superOf(first) : owner && superOf(owner.draft.value);
    case "type":
      // With three arguments it makes a class, of which only the bases are known.
      return args.length === 1 ? classOf(first) : index(second, 0);
    case "getattr": {
      const attribute = stringValue(nodes[1]);
      // A proxy: the linker looks for its missing members in what `__getattr__` gives.
      if (!attribute && builder.current?.entry.name === "__getattr__") return first;
      return attribute ? union([builder.use(member(first, attribute), node), third]) : undefined;
    }
    case "property":
      return call(first);
    case "typing.cast":
    case "t.cast":
    case "cast":
      if (args.length !== 2 || !nodes[0]) return undefined;
      builder.invoke(call(readCallee(node.field("function"), context), args), node);
      return /^["']|^[\w.]*\b[A-Z]|\[/.test(nodes[0].text) ? readAnnotation(nodes[0], context) : second;
  }
  if (name === "__new__" && args.length > 0) {
    const target = node.field("function");
    if (target?.field("object")?.text === "object") return instance(first);
  }
  const specifier = name === "import_module" ? stringValue(nodes[0]) : undefined;
  return specifier && args.length === 1 ? builder.imports(imported(specifier), node) : undefined;
}

/** An empty collection gets its element type from what is put into it. */
function noteInsertion(holder: SyntaxNode | undefined, method: string, args: Expr[], context: Context): void {
  const [first = UNKNOWN, second = UNKNOWN] = args;
  if (args.length === 1 && (method === "append" || method === "add")) fill(holder, library("list", [first]), context);
  else if (args.length === 1 && method === "extend") fill(holder, library("list", [element(first)]), context);
  else if (method === "insert") fill(holder, library("list", [second]), context);
  else if (method === "setdefault") fill(holder, library("dict", [UNKNOWN, second]), context);
}

/** `before` is the call that receives the lambda. */
export function readLambda(node: SyntaxNode, context: Context, before?: Expr): Expr {
  const { builder } = context;
  const parameters = node.field("parameters")?.parts ?? [];
  const defaults = parameters.map((each) => readExpression(each.field("value"), context));
  return builder.block("function", () => {
    for (const [i, each] of parameters.entries()) {
      const passed = before ? argument(before, i) : UNKNOWN;
      builder.bind(parameterName(each), union([passed, defaults[i] ?? UNKNOWN]));
    }
    return lambda(readExpression(node.field("body"), { ...context, level: "function" }));
  });
}
