import { awaited, call, type Expr, element, expectedBy, instance, library, UNKNOWN } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { readCallee, readExpression } from "./expressions.ts";
import { importModule } from "./modules.ts";
import { firstPart, isFunction, requiredModule, stringValue, unwrap } from "./nodes.ts";
import { readPrototypeCall } from "./prototypes.ts";
import type { Reader } from "./reader.ts";
import { readTypeArguments } from "./types.ts";

/** Calls that name a module by a path and do not give it as their value. */
const LOADERS = new Set(["Worker", "SharedWorker", "require.resolve", "import.meta.resolve"]);
const TAKES_HINT = new Set(["arrow_function", "function_expression", "object", "array"]);
const PROTOTYPE_CALLS = new Set(["inherits", "setPrototypeOf", "assign"]);

/** Reads a call, a `new` or a tagged template. */
export function readCall(reader: Reader, node: SyntaxNode): Expr {
  const { builder } = reader;
  const target = node.field("function") ?? node.field("constructor");
  const list = node.field("arguments");
  if (!target) return UNKNOWN;
  const args = list?.type === "arguments" ? list.parts : list ? [list] : [];
  const module = readModuleCall(reader, node, target, args);
  if (module) return module;

  const site = unwrap(target).field("property") ?? target;
  const name = site.children.length === 0 ? site.text : "";
  const object = target.type === "member_expression" ? target.field("object") : undefined;
  if (object && name === "bind" && isReceiver(args[0], object)) {
    for (const each of args) readExpression(reader, each);
    return readExpression(reader, object);
  }
  if (object && (name === "call" || name === "apply") && isFunctionCall(reader, object, args)) {
    const callee = readCallee(reader, object);
    readExpression(reader, args[0]);
    const invocation = readArguments(reader, callee, args.slice(1));
    return builder.invoke(name === "call" ? invocation : call(callee), object.field("property") ?? object);
  }
  const named = readCallee(reader, target);
  if (PROTOTYPE_CALLS.has(name) && readPrototypeCall(reader, name, args)) return builder.invoke(call(named), site);
  const typeArguments = readTypeArguments(reader, node);
  const isNew = node.type === "new_expression";
  const invocation = readArguments(
    reader,
    typeArguments.length > 0 && !isNew ? instance(named, typeArguments) : named,
    args,
  );
  // Running a function on the spot is no call to resolve.
  if (!isFunction(unwrap(target))) builder.invoke(invocation, site);
  if (name === "all" && object?.text === "Promise") return library("Promise", [awaitEach(invocation.operands[1])]);
  return isNew && typeArguments.length > 0 ? instance(named, typeArguments) : invocation;
}

function awaitEach(promises: Expr = UNKNOWN): Expr {
  const isTuple = promises.op === "library" && promises.data === "tuple";
  return isTuple ? library("tuple", promises.operands.map(awaited)) : library("Array", [awaited(element(promises))]);
}

/** Whether the first argument of `target.bind`, `.call` or `.apply` looks like a `this` for a function. */
function isReceiver(node: SyntaxNode | undefined, target: SyntaxNode): boolean {
  return (
    node !== undefined && (/^(this|null|undefined)$/.test(node.type) || node.text === target.field("object")?.text)
  );
}

/** Whether `object.call(...)` or `object.apply(...)` runs `object`, and is not a method of that name. */
function isFunctionCall(reader: Reader, object: SyntaxNode, args: SyntaxNode[]): boolean {
  if (object.type === "this" || object.type === "super") return false;
  if (isReceiver(args[0], object) || object.field("object")?.field("property")?.text === "prototype") return true;
  if (object.type !== "identifier") return false;
  return (
    reader.definitionOf(object.text)?.entry.kind === "function" || (/^[^A-Z]/.test(object.text) && args.length > 1)
  );
}

/** The call of `callee`. A function among the arguments learns its parameters from the arguments before it. */
function readArguments(reader: Reader, callee: Expr, nodes: SyntaxNode[]): Expr {
  const args: Expr[] = [];
  const keywords: string[] = [];
  for (const node of nodes) {
    const isSpread = node.type === "spread_element";
    const before = TAKES_HINT.has(node.type) ? call(callee, [...args], keywords) : undefined;
    const expected = before && reader.isTyped ? expectedBy(before) : undefined;
    const hint = before && { expected, before: isFunction(node) ? before : undefined };
    args.push(readExpression(reader, isSpread ? firstPart(node) : node, hint));
    keywords.push(isSpread ? "*" : "");
  }
  return call(callee, args, keywords);
}

/** Records the import that a call makes. Gives a value only for `require` and `import`. */
function readModuleCall(reader: Reader, node: SyntaxNode, target: SyntaxNode, args: SyntaxNode[]): Expr | undefined {
  const specifier = stringValue(args[0]);
  if (target.type === "import") {
    if (specifier !== undefined) return library("Promise", [importModule(reader, specifier, node)]);
    readExpression(reader, args[0]);
    return UNKNOWN;
  }
  if (specifier === undefined) return undefined;
  if (requiredModule(node) !== undefined) {
    const module = importModule(reader, specifier, node);
    return /^(arguments|pair|array)$/.test(node.parent?.type ?? "") ? reader.builder.use(module, node) : module;
  }
  const name = target.text;
  if (name === "URL" && args[1]?.text === "import.meta.url" && /\.[cm]?[jt]sx?$/.test(specifier)) {
    importModule(reader, specifier.startsWith(".") ? specifier : `./${specifier}`, node);
  } else if (LOADERS.has(name)) importModule(reader, specifier, node);
  return undefined;
}

/** Reads a JSX tag. Rendering a component invokes it; a lower-case name is an element of the page. */
export function readElement(reader: Reader, node: SyntaxNode): Expr {
  const name = node.field("name");
  readTypeArguments(reader, node);
  for (const attribute of node.fields("attribute")) readExpression(reader, attribute);
  if (name && (name.type === "member_expression" || /^[^a-z]/.test(name.text))) {
    reader.builder.invoke(call(readCallee(reader, name)), name);
  }
  return UNKNOWN;
}
