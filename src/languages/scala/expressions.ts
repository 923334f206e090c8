import { type Expr, element, index, instance, member, UNKNOWN, union } from "../../syntax/expr.ts";
import { CONSTRUCTOR } from "../../syntax/facts.ts";
import type { Argument, Passed } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { nameOf, pathOf, type Reader } from "./reader.ts";

/** A block after a function is its one argument. */
export function argumentsOf(list: SyntaxNode | undefined): Argument[] {
  if (list?.type !== "arguments") return list ? [{ node: list, keyword: "" }] : [];
  return list.parts.map((node) => {
    const [name, value] = node.type === "assignment_expression" ? node.parts : [];
    if (name?.type === "identifier" && value) return { node: value, keyword: nameOf(name) };
    return { node, keyword: node.source.text[node.end - 1] === "*" ? "*" : "" };
  });
}

/** What a name or a member stands for, and the node of its last name. It records no use of that name. */
export function namedBy(reader: Reader, node: SyntaxNode): [Expr, SyntaxNode] {
  if (node.type === "identifier") return [node.text === "super" ? reader.inherited() : reader.head(nameOf(node)), node];
  const name = node.type === "field_expression" ? node.field("field") : undefined;
  if (!name) return [reader.read(node), node];
  const path = /^[A-Z]/.test(name.text) ? pathOf(node) : undefined;
  if (path && reader.mayBeInPackage(path)) return [reader.pathValue(path), name];
  const object = reader.read(node.field("value"));
  const position = /^_(\d+)$/.exec(name.text)?.[1];
  return [position ? index(object, Number(position) - 1) : reader.select(object, nameOf(name)), name];
}

export function readCall(reader: Reader, node: SyntaxNode): Expr {
  const whole = node.field("function") ?? node;
  const isGeneric = whole.type === "generic_function";
  const target = isGeneric ? (whole.field("function") ?? whole) : whole;
  if (target === node || (isGeneric && target === whole)) return UNKNOWN;
  const types = whole.field("type_arguments")?.parts.map((each) => reader.type(each)) ?? [];
  const args = argumentsOf(node.fields("arguments").at(-1));
  const [named, site] = namedBy(reader, target);
  if (site.text === "this" && site === target) return reader.invoke(member(named, CONSTRUCTOR), args, site);
  if (!site.isNamed || site.children.length > 0 || !/^[A-Z]/.test(site.text)) {
    return reader.invoke(isGeneric ? instance(named, types) : named, args, site);
  }
  // Of an `apply` and a class, a call takes the first if the arguments fit it.
  const made = reader.invoke(union([named, member(named, "apply")]), args, site);
  return isGeneric ? instance(named, types) : made;
}

const BUILT_IN = /^([=!<>]=?|&&|\|\||->|eq|ne)$/;

/** `a op b` calls a method of `a`, or of `b` if the operator ends in a colon. */
export function readInfix(reader: Reader, node: SyntaxNode): Expr {
  const [left, operator, right] = [node.field("left"), node.field("operator"), node.fields("right").at(-1)];
  if (!left || !operator || !right) return UNKNOWN;
  if (BUILT_IN.test(operator.text)) {
    for (const each of [left, right]) reader.read(each);
    return UNKNOWN;
  }
  const [receiver, operand] = operator.text.endsWith(":") ? [right, left] : [left, right];
  const args = operand.type === "tuple_expression" ? operand.parts : [operand];
  const callee = reader.select(reader.read(receiver), nameOf(operator));
  return reader.invoke(
    callee,
    args.map((each) => ({ node: each, keyword: "" })),
    operator,
  );
}

/** A lambda, or a block that follows a colon. */
export function readLambda(reader: Reader, node: SyntaxNode, passed: Passed): Expr {
  const arrow = node.child("=>") ?? node.child("?=>");
  const body = node.parts.filter((each) => each.start >= (arrow?.end ?? 0));
  if (!arrow) return reader.read(body[0], passed);
  const head = node.parts.find((each) => each.end <= arrow.start);
  return reader.lambda(() => {
    if (head?.type === "identifier" && head.text.startsWith("(")) declareMasked(reader, head, passed);
    for (const [position, each] of (head?.type === "bindings" ? head.parts : head ? [head] : []).entries()) {
      const type = each.field("type");
      reader.builder.declare(nameOf(each.field("name") ?? each), type ? reader.type(type) : passed(position));
    }
    return body.map((each) => reader.read(each)).at(-1) ?? UNKNOWN;
  });
}

/** Parameters that the grammar was shown as one name. Of a type, only the class is kept. */
function declareMasked(reader: Reader, list: SyntaxNode, passed: Passed): void {
  let text = list.text.slice(1, -1);
  for (let depth = 0; depth < 4; depth++) text = text.replace(/\[[^[\]]*\]|\([^()]*\)/g, "");
  for (const [position, each] of text.split(",").entries()) {
    const [name = "", type] = each.split(":").map((part) => part.trim());
    const path = type && /^[\w.]+$/.test(type) ? type.split(".") : undefined;
    reader.builder.declare(name, path ? instance(reader.builder.use(reader.pathValue(path), list)) : passed(position));
  }
}

export function readCases(reader: Reader, node: SyntaxNode | undefined, subject: Expr): Expr {
  const readClause = (clause: SyntaxNode): Expr => {
    const pattern = clause.field("pattern");
    bindPattern(reader, pattern, subject, false);
    return reader.readStatements(clause.parts.filter((each) => each !== pattern));
  };
  return union(
    node?.childrenOf("case_clause").map((each) => reader.builder.block("block", () => readClause(each))) ?? [],
  );
}

export function readFor(reader: Reader, node: SyntaxNode): void {
  for (const each of node.child("enumerators")?.parts ?? []) {
    const [pattern, value, ...guards] = each.parts;
    if (pattern?.type === "guard" || !value) reader.readAll(each);
    else {
      const given = reader.read(value);
      bindPattern(reader, pattern, each.child("<-") ? element(given) : given, true);
      for (const guard of guards) reader.read(guard);
    }
  }
  reader.read(node.parts.findLast(({ type }) => type !== "enumerators"));
}

/** A name with a capital is a constant, unless it is all that a definition `declares`. */
export function bindPattern(reader: Reader, node: SyntaxNode | undefined, subject: Expr, declares: boolean): void {
  if (!node) return;
  const { builder } = reader;
  const [first, second] = node.parts;
  switch (node.type) {
    case "identifier":
      if (declares || /^[a-z_]/.test(node.text)) builder.declare(nameOf(node), subject);
      else reader.read(node);
      return;
    case "stable_identifier":
      builder.use(reader.pathValue(pathOf(node) ?? [""]), node);
      return;
    case "typed_pattern":
      bindPattern(reader, first, reader.type(second), declares);
      return;
    case "capture_pattern": {
      const type = second?.field("type");
      builder.declare(nameOf(first), type ? reader.type(type) : subject);
      bindPattern(reader, second, subject, false);
      return;
    }
    case "case_class_pattern": {
      const [name] = first ? reader.typeName(first) : [UNKNOWN];
      builder.use(name, node);
      if (first?.text !== "Some") builder.use(member(name, "unapply"), node);
      const held = first?.text === "Some" ? element(subject) : UNKNOWN;
      for (const each of node.parts.slice(1)) bindPattern(reader, each, held, false);
      return;
    }
    default:
      for (const [position, each] of node.parts.entries()) {
        const held = node.type === "tuple_pattern" ? index(subject, position) : UNKNOWN;
        if (each.role !== "operator") bindPattern(reader, each, held, node.type === "identifiers");
      }
  }
}
