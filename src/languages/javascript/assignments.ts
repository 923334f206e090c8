import type { Draft } from "../../syntax/builder.ts";
import { type Expr, member, self, UNKNOWN, union } from "../../syntax/expr.ts";
import { classSide } from "../../syntax/facts.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { TypeSpec } from "./classes.ts";
import { readCallee, readExpression } from "./expressions.ts";
import { withDocumentedType } from "./jsdoc.ts";
import { exportWhole, readExported } from "./modules.ts";
import { dottedName, isFunction, unwrap } from "./nodes.ts";
import { assignPrototype } from "./prototypes.ts";
import type { Reader } from "./reader.ts";
import { bindPattern, defineCallable, defineVariable } from "./variables.ts";

/** Reads `=`, `||=`, `&&=` or `??=`. In untyped code, assignments also make exports, methods and fields. */
export function readAssignment(reader: Reader, node: SyntaxNode): Expr {
  const left = node.field("left");
  const right = node.field("right");
  if (!left || !right) return UNKNOWN;
  const target = unwrap(left);
  const path = dottedName(target);
  const statement = node.parent?.type === "expression_statement" ? node.parent : node;
  if (path && path.length > 1) {
    const spec = { name: path.at(-1) ?? "", nameNode: target.field("property"), node: statement };
    return assignMember(reader, { holder: path.slice(0, -1), target, right, spec });
  }
  if (target.type.endsWith("pattern")) {
    const value = readExpression(reader, right);
    bindPattern(reader, target, value, (name, part) => assignName(reader, name, part));
    return value;
  }
  if (!path) return readExpression(reader, right, { expected: readExpression(reader, left) });
  const before = reader.builder.name(target.text);
  const value = readExpression(reader, right, { expected: before });
  const result = node.type === "assignment_expression" ? value : union([before, value]);
  assignName(reader, target, result);
  return result;
}

export function assignName(reader: Reader, name: SyntaxNode, value: Expr): void {
  const { builder } = reader;
  if (builder.assign(name.text, value)) return;
  builder.use(builder.name(name.text), name);
  const variable = reader.definitionOf(name.text);
  if (variable?.entry.kind === "variable" && !reader.typed.has(variable)) builder.yields(variable, value);
}

/** `a.b.c = right`. */
interface MemberAssignment {
  /** The names before the last. */
  holder: string[];
  target: SyntaxNode;
  right: SyntaxNode;
  spec: TypeSpec;
}

function assignMember(reader: Reader, assignment: MemberAssignment): Expr {
  const { holder, right, spec } = assignment;
  const dotted = holder.join(".");
  if (dotted === "module" && spec.name === "exports") return exportWhole(reader, right, spec.node);
  if (dotted === "module.exports" || (dotted === "exports" && !reader.named.has(dotted))) {
    return assignExport(reader, assignment);
  }
  if (dotted === "this") return assignOwnMember(reader, assignment);
  const owner = spec.name === "prototype" ? reader.definitionOf(dotted) : undefined;
  return owner?.entry.kind === "class" ? assignPrototype(reader, owner, right) : assignOtherMember(reader, assignment);
}

function assignExport(reader: Reader, { right, spec }: MemberAssignment): Expr {
  // Compilers announce their exports with `exports.a = exports.b = void 0`.
  const isAlias = dottedName(unwrap(right)) !== undefined || !reader.atTop || right.text.endsWith("void 0");
  const draft = defineCallable(reader, right, spec) ?? (isAlias ? undefined : defineVariable(reader, right, spec));
  const value = draft?.value ?? readExported(reader, right);
  reader.builder.exports.bind(spec.name, value);
  reader.isCommonJs = true;
  return value;
}

function assignOwnMember(reader: Reader, { right, spec }: MemberAssignment): Expr {
  const { builder, receiver } = reader;
  const { owner } = receiver;
  const inConstructorFunction = owner !== undefined && builder.current === owner;
  const method = inConstructorFunction && defineCallable(reader, right, { ...spec, kind: "method" }, { receiver });
  if (method) {
    builder.addMember(owner, spec.name, method.value);
    return method.value;
  }
  const expected = builder.use(member(receiver.value, spec.name), spec.nameNode ?? spec.node);
  const value = readExpression(reader, right, { expected, qualifier: spec.name });
  if (owner)
    reader.fields.push({ owner, name: reader.ownName(spec.name), value: withDocumentedType(reader, spec.node, value) });
  return value;
}

function assignOtherMember(reader: Reader, { holder, target, right, spec }: MemberAssignment): Expr {
  const { builder } = reader;
  const isPrototype = holder.at(-1) === "prototype";
  const qualifier = (isPrototype ? holder.slice(0, -1) : holder).join(".");
  const owner = reader.definitionOf(qualifier);
  // Inside a named function, setting a member of another's object installs a callback; it defines no method.
  const defines = holder[0] !== "this" && (isPrototype || !builder.current || owner?.parent === builder.current);
  const objectNode = target.field("object");
  const object = defines && owner ? readCallee(reader, objectNode) : readExpression(reader, objectNode);
  const receiver = owner && isPrototype ? { value: self(owner.value), owner } : { value: object };
  const method = defines
    ? defineCallable(reader, right, { ...spec, kind: "method", qualifier }, { receiver })
    : undefined;
  if (method && isPrototype) method.traits.owner = owner?.value;
  const expected = member(object, spec.name);
  if (!method) builder.use(expected, spec.nameNode ?? target);
  const value = method?.value ?? readExpression(reader, right, { expected, qualifier: `${qualifier}.${spec.name}` });
  if (owner && defines) {
    const isStatic = !isPrototype && owner.entry.kind !== "variable";
    addToDefinition(reader, owner, isStatic ? classSide(spec.name) : spec.name, value);
  } else if (!reader.isTyped && builder.isLocal(qualifier) && isFunction(right)) {
    const added = builder.newScope();
    added.bind(spec.name, value);
    builder.assign(qualifier, union([builder.name(qualifier), added.value]));
  }
  return value;
}

function addToDefinition(reader: Reader, owner: Draft, name: string, value: Expr): void {
  const { builder } = reader;
  if (reader.typed.has(owner) || (reader.isTyped && owner.members?.bindings.has(name))) return;
  const isFirst = !owner.members;
  builder.addMember(owner, name, value);
  if (isFirst && owner.members && owner.entry.kind === "variable") builder.yields(owner, owner.members.value);
}
