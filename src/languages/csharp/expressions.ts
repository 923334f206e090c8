import { type Expr, element, instance, library, member, UNKNOWN } from "../../syntax/expr.ts";
import { type Argument, type Passed, passedBy } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { simpleName, type TypeReader } from "./reader.ts";

export function argumentsOf(list: SyntaxNode | undefined): Argument[] {
  return (list?.childrenOf("argument") ?? []).map((each) => ({
    node: each.children.findLast((child) => !child.isComment) ?? each,
    keyword: each.field("name")?.text ?? "",
  }));
}

/** The expression after `=`. */
export function initialOf(node: SyntaxNode): SyntaxNode | undefined {
  const mark = node.child("=");
  return mark && node.children.find((each) => each.start >= mark.end && !each.isComment);
}

/** Reads an expression where its type is known, which `new()` needs. */
export function readAs(reader: TypeReader, node: SyntaxNode | undefined, type: Expr): Expr {
  return node?.type === "implicit_object_creation_expression"
    ? readNew(reader, node, type)
    : reader.read(node, passedBy(type));
}

/** The two sides of `a.b` or `a?.b`. */
export function sides(node: SyntaxNode): [object: SyntaxNode | undefined, name: SyntaxNode | undefined] {
  if (node.type === "member_access_expression") return [node.field("expression"), node.field("name")];
  if (node.type !== "conditional_access_expression") return [undefined, undefined];
  return [node.field("condition"), node.child("member_binding_expression")?.field("name")];
}

export function readCall(reader: TypeReader, node: SyntaxNode): Expr {
  const target = node.field("function");
  if (!target) return UNKNOWN;
  const args = argumentsOf(node.field("arguments"));
  if (target.text === "nameof") {
    reader.read(args[0]?.node);
    return library("string");
  }
  const [object, name] = sides(target);
  const site = name ?? target;
  const bare = target.type === "identifier" || target.type === "generic_name";
  let callee: Expr;
  if (name) callee = reader.select(reader.read(object), simpleName(name));
  else callee = bare ? reader.builder.name(simpleName(target)) : reader.read(target);
  const types = site.type === "generic_name" ? reader.typeArguments(site) : [];
  const result = reader.invoke(types.length > 0 ? instance(callee, types) : callee, args, site);
  if (types.length === 1 && /^(OfType|Cast)</.test(site.text)) return library("IEnumerable", types);
  return site.text === "ToString" ? library("string") : result;
}

export function readNew(reader: TypeReader, node: SyntaxNode, expected: Expr = UNKNOWN): Expr {
  const type = node.field("type");
  const generic = type && reader.generics.get(type.text);
  const created = generic ?? (type ? instance(reader.typeName(type), reader.typeArguments(type)) : expected);
  const name = created.op === "instance" ? (created.operands[0] ?? UNKNOWN) : UNKNOWN;
  reader.invoke(name, argumentsOf(node.child("argument_list")), type ?? node);
  readInitializer(reader, node.child("initializer_expression"), created);
  return created;
}

/** The names that an initializer assigns are members of the new object. */
function readInitializer(reader: TypeReader, node: SyntaxNode | undefined, object: Expr): void {
  for (const each of node?.parts ?? []) {
    const [name, value] = each.type === "assignment_expression" ? each.parts : [];
    if (name?.type !== "identifier") reader.read(each);
    else if (value?.type !== "initializer_expression") {
      reader.builder.use(member(object, name.text), name);
      reader.read(value);
    } else readInitializer(reader, value, reader.builder.use(member(object, name.text), name));
  }
}

export function readLambda(reader: TypeReader, node: SyntaxNode, passed: Passed): Expr {
  const list = node.field("parameters");
  const outer = reader.result;
  reader.result = UNKNOWN;
  const value = reader.lambda(() => {
    (list?.type === "implicit_parameter" ? [list] : (list?.parts ?? [])).forEach((each, position) => {
      const type = reader.type(each.field("type"));
      reader.builder.declare((each.field("name") ?? each).text, type === UNKNOWN ? passed(position) : type);
    });
    return reader.read(node.field("body") ?? node.child("block"));
  });
  reader.result = outer;
  return value;
}

/** Binds a name, or every name of a tuple pattern. */
export function declare(reader: TypeReader, node: SyntaxNode | undefined, value: Expr): void {
  if (node?.type === "identifier") reader.builder.declare(node.text, value);
  else
    for (const [position, each] of node?.parts.entries() ?? [])
      declare(reader, each, member(value, `Item${position + 1}`));
}

export function readVariables(reader: TypeReader, node: SyntaxNode): void {
  const type = reader.type(node.field("type"));
  for (const each of node.childrenOf("variable_declarator")) {
    const value = readAs(reader, initialOf(each), type);
    declare(reader, each.parts[0], type === UNKNOWN ? value : type);
  }
}

/** Declares the names in a pattern that is matched against `subject`. */
export function readPattern(reader: TypeReader, node: SyntaxNode | undefined, subject: Expr): void {
  if (!node) return;
  if (/^(declaration|recursive|var)_pattern$/.test(node.type)) {
    const written = reader.type(node.field("type"));
    const value = written === UNKNOWN ? subject : written;
    declare(reader, node.field("name") ?? node.child("parenthesized_variable_designation"), value);
    for (const [position, each] of node.child("positional_pattern_clause")?.parts.entries() ?? []) {
      readPattern(reader, each.parts.at(-1), member(value, `Item${position + 1}`));
    }
    for (const each of node.child("property_pattern_clause")?.parts ?? []) {
      const path = each.parts.length > 1 ? (each.parts[0]?.text.split(".") ?? []) : [];
      const property = path.reduce((object, name) => reader.builder.use(member(object, name), each), value);
      readPattern(reader, each.parts.at(-1), property);
    }
  } else if (/^(and|or|negated|parenthesized|list)_pattern$/.test(node.type)) {
    for (const each of node.parts) readPattern(reader, each, node.type === "list_pattern" ? element(subject) : subject);
  } else if (node.type === "constant_pattern") readMisread(reader, node, subject);
  else reader.read(node);
}

/** The grammar takes `Row(_, var seat)` for a call. */
function readMisread(reader: TypeReader, node: SyntaxNode, subject: Expr): void {
  const inner = node.type === "constant_pattern" ? node.parts[0] : node;
  const target = inner?.type === "invocation_expression" ? inner.field("function") : undefined;
  if (inner && target && target.text !== "nameof") {
    const record = instance(reader.read(target));
    for (const [position, each] of argumentsOf(inner.field("arguments")).entries()) {
      readMisread(reader, each.node, member(record, `Item${position + 1}`));
    }
  } else if (inner?.field("type")?.type === "implicit_type") declare(reader, inner.field("name"), subject);
  else reader.read(inner);
}
