import { type Expr, instance, library, member, memberPath, UNKNOWN, union } from "../../syntax/expr.ts";
import { CONSTRUCTOR } from "../../syntax/facts.ts";
import { type Argument, type NominalReader, type Passed, passedBy } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { arrayOf, componentKey, typeArguments, typeName } from "./types.ts";

export function argumentsOf(node: SyntaxNode): Argument[] {
  return node.field("arguments")?.parts.map((each) => ({ node: each, keyword: "" })) ?? [];
}

/** What stands before a dot. */
export function readReceiver(reader: NominalReader, node: SyntaxNode): Expr {
  return node.type === "super" ? reader.inherited() : reader.read(node);
}

export function readCall(reader: NominalReader, node: SyntaxNode): Expr {
  const [object, name] = [node.field("object"), node.field("name")];
  if (!name) return UNKNOWN;
  // See `rewrite.ts`.
  if (name.text === "super" || name.text === "this") {
    const target = name.text === "super" ? reader.inherited() : reader.container.receiver;
    reader.invoke(member(target, CONSTRUCTOR), argumentsOf(node), name);
    return UNKNOWN;
  }
  const callee = object ? member(readReceiver(reader, object), name.text) : reader.stored(name.text);
  const types = typeArguments(reader, node);
  const args = argumentsOf(node);
  const result = reader.invoke(types.length > 0 ? instance(callee, types) : callee, args, name);
  return name.text === "toString" && args.length === 0 ? library("String") : result;
}

export function readNew(reader: NominalReader, node: SyntaxNode): Expr {
  const type = node.field("type");
  if (!type) return UNKNOWN;
  const outer = node.children[0]?.type === "new" ? undefined : reader.read(node.children[0]);
  const name = outer ? member(outer, type.text) : typeName(reader, type);
  const created = instance(name, typeArguments(reader, type));
  reader.invoke(name, argumentsOf(node), type);
  const body = node.child("class_body");
  if (body) reader.inAnonymous(name, [created], () => reader.readAll(body));
  return created;
}

export function readConstructorCall(reader: NominalReader, node: SyntaxNode): Expr {
  const target = node.field("constructor");
  if (target) reader.invoke(member(readReceiver(reader, target), CONSTRUCTOR), argumentsOf(node), target);
  return UNKNOWN;
}

export function readLambda(reader: NominalReader, node: SyntaxNode, passed: Passed): Expr {
  const list = node.field("parameters");
  return reader.lambda(() => {
    (list?.type === "identifier" ? [list] : (list?.parts ?? [])).forEach((each, position) => {
      const type = reader.type(each.field("type"));
      reader.builder.declare((each.field("name") ?? each).text, type === UNKNOWN ? passed(position) : type);
    });
    return reader.read(node.field("body"));
  });
}

export function readVariable(reader: NominalReader, node: SyntaxNode, type: SyntaxNode | undefined): void {
  const declared = arrayOf(reader.type(type), node.field("dimensions"));
  reader.builder.declare(node.field("name")?.text ?? "", readAs(reader, node.field("value"), declared));
}

/** Reads an expression whose type is declared, unless that is `var`. A lambda learns its parameters from the type. */
export function readAs(reader: NominalReader, node: SyntaxNode | undefined, type: Expr): Expr {
  const value = reader.read(node, passedBy(type));
  return type === UNKNOWN ? value : type;
}

/** Declares the names in `Pen(var ink)`, each with its written type or else with that of the record's component. */
export function readRecordPattern(reader: NominalReader, node: SyntaxNode, subject: Expr): void {
  const [head] = node.parts;
  if (!head) return;
  // `rewrite.ts` makes one word of a dotted name.
  const [first = "", ...rest] = (head.type === "generic_type" ? (head.parts[0] ?? head) : head).text.split(".");
  const name = reader.builder.use(memberPath(reader.builder.name(first), rest), head);
  const record = instance(name, typeArguments(reader, head));
  for (const [position, each] of node.child("record_pattern_body")?.parts.entries() ?? []) {
    // The subject's type may give the type arguments that the pattern leaves out.
    const component = union([subject, record].map((object) => member(object, componentKey(position))));
    if (each.type === "record_pattern") readRecordPattern(reader, each, component);
    else if (each.child("identifier")) {
      const type = reader.type(each.parts[0]);
      const value = type === UNKNOWN ? component : type;
      reader.builder.declare(each.child("identifier")?.text ?? "", value);
    }
  }
}
