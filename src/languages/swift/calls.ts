import { classOf, type Expr, index, instance, member, UNKNOWN } from "../../syntax/expr.ts";
import { CONSTRUCTOR, TRAILING } from "../../syntax/facts.ts";
import type { Argument, Passed } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { Reader } from "./reader.ts";
import { nameOf, typeArguments, typeIn, typeName } from "./types.ts";

const OPERATION =
  /^(additive|multiplicative|comparison|equality|conjunction|disjunction|nil_coalescing|range|infix|ternary|prefix|try|await)_expression$|^bitwise_operation$/;
/** The `$0`, `$1` and so on that a closure without a parameter list has. */
const IMPLICIT_PARAMETERS = 4;

export const isImplicitMember = (node: SyntaxNode): boolean =>
  node.type === "prefix_expression" && node.children[0]?.type === ".";

/** The grammar reads `a + b.c()` as `(a + b).c()`. This reads the operands on the left, and gives the last one. */
function lastOperand(reader: Reader, node: SyntaxNode): SyntaxNode {
  let last = node;
  while (OPERATION.test(last.type) && !isImplicitMember(last) && last.parts.length > 0) {
    const { parts } = last;
    for (const each of parts.slice(0, -1)) reader.read(each);
    last = parts.at(-1) as SyntaxNode;
  }
  return last;
}

/** What a name, a member or an implicit member stands for, and the node of its last name. It records no use. */
export function namedBy(reader: Reader, whole: SyntaxNode, passed: Passed): [Expr, SyntaxNode] {
  const node = lastOperand(reader, whole);
  if (node.type === "simple_identifier") return [valueOfName(reader, nameOf(node)), node];
  const target = node.type === "navigation_expression" ? node.field("target") : undefined;
  const name = target ? node.field("suffix")?.parts.at(-1) : isImplicitMember(node) ? node.parts.at(-1) : undefined;
  if (!name) return [reader.read(node), node];
  const object = target ? reader.read(lastOperand(reader, target), passed) : passed(-1);
  // Type arguments before the dot are hidden from the grammar.
  const hidden = /^<(.*)>/.exec(node.source.text.slice(target?.end ?? name.start, name.start))?.[1];
  for (const each of hidden?.split(/, ?/) ?? []) reader.builder.use(typeName(reader, node, each.split(".")), node);
  if (name.type === "integer_literal") return [index(object, Number(name.text)), name];
  if (name.text === "self") return [object, name];
  // What an extension gives to a library's type is found on its instances, static or not.
  const isStatic = /^[a-z]/.test(name.text) && target !== undefined && namesType(reader, target);
  if (name.text !== "init") return [member(isStatic ? instance(object) : object, nameOf(name)), name];
  const delegates = /^(self|super)_expression$/.test(target?.type ?? "");
  return [delegates ? member(object, CONSTRUCTOR) : target ? object : classOf(object), name];
}

function namesType(reader: Reader, node: SyntaxNode): boolean {
  const last = node.type === "simple_identifier" ? node : node.field("suffix")?.parts.at(-1);
  return /^[A-Z]/.test(last?.text ?? "") && !reader.modules.has(node.text);
}

function valueOfName(reader: Reader, name: string): Expr {
  const type = name === "Self" ? reader.container.receiver : reader.generics.get(name);
  return type ? classOf(type) : reader.declared(name);
}

export function argumentsOf(suffix: SyntaxNode | undefined): Argument[] {
  let label = "";
  return (suffix?.parts ?? []).flatMap((part): Argument[] => {
    if (part.type === "lambda_literal") return [{ node: part, keyword: label || TRAILING }];
    if (part.type === "simple_identifier") label = nameOf(part);
    return part.childrenOf("value_argument").flatMap((each) => {
      const node = each.field("value");
      return node ? [{ node, keyword: nameOf(each.field("name")) }] : [];
    });
  });
}

export function readCall(reader: Reader, outer: SyntaxNode, passed: Passed): Expr {
  const suffix = outer.parts.at(-1);
  const isSubscript = (each: SyntaxNode | undefined): boolean => each?.parts[0]?.children[0]?.type === "[";
  // `f(x) { }` may be parsed as a call of a call.
  const first = outer.parts[0];
  const trails = suffix?.parts[0]?.type === "lambda_literal";
  const inner = trails && first?.type === "call_expression" && !isSubscript(first.parts.at(-1)) ? first : undefined;
  const target = (inner ?? outer).parts[0];
  if (!target) return UNKNOWN;
  const args = [...argumentsOf(inner?.parts.at(-1)), ...argumentsOf(suffix)];
  const [callee, site] = namedBy(reader, target, passed);
  if (!isSubscript(suffix) && site.text !== "defer") return reader.invoke(callee, args, site);
  for (const { node } of args) reader.read(node);
  return site.text === "defer" ? UNKNOWN : index(reader.builder.use(callee, site));
}

/** `Type<Argument>(...)`, which is also how the grammar reads a call of a generic type's name. */
export function readConstruction(reader: Reader, node: SyntaxNode): Expr {
  const type = node.field("constructed_type");
  const args = argumentsOf(node.child("constructor_suffix"));
  if (type?.type !== "user_type") {
    for (const each of args) reader.read(each.node);
    return reader.type(type);
  }
  const name = typeName(reader, type);
  reader.invoke(name, args, type);
  return instance(name, typeArguments(reader, type));
}

export function readClosure(reader: Reader, node: SyntaxNode, passed: Passed): Expr {
  const { builder } = reader;
  const header = node.field("type");
  const parameters = header?.child("lambda_function_type_parameters")?.parts;
  return reader.lambda(() => {
    for (const each of node.field("captures")?.parts ?? []) {
      const value = each.field("value");
      if (value) builder.declare(nameOf(each.field("name")), reader.read(value));
    }
    for (const [position, each] of parameters?.entries() ?? []) {
      builder.declare(nameOf(each.field("name")), typeIn(each) ? reader.type(typeIn(each)) : passed(position));
    }
    for (let i = 0; !parameters && i < IMPLICIT_PARAMETERS; i++) builder.declare(`$${i}`, passed(i));
    return reader.returning(reader.type(typeIn(header)), () => reader.read(node.child("statements")));
  });
}
