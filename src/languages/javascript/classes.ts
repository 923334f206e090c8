import type { DefinitionSpec, Draft } from "../../syntax/builder.ts";
import { classOf, type Expr, instance, self, UNKNOWN } from "../../syntax/expr.ts";
import { classSide, WHOLE } from "../../syntax/facts.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { readCallee, readDecorators, readExpression } from "./expressions.ts";
import { defineFunction, readFunction } from "./functions.ts";
import { withDocumentedType } from "./jsdoc.ts";
import { decoratorName, firstPart, header, isFunction, keyName, unwrap, variableHeader } from "./nodes.ts";
import type { Reader, Receiver } from "./reader.ts";
import { readStatement } from "./statements.ts";
import { readBaseType, readIndexSignature, readType, readTypeArguments, withTypeParameters } from "./types.ts";

export type TypeSpec = Omit<DefinitionSpec, "kind">;

const SIGNATURES = new Set(["method_signature", "abstract_method_signature"]);

/** Defines and reads a class, interface, enum or type alias. `spec.node` is the whole statement around `node`. */
export function defineType(reader: Reader, node: SyntaxNode, spec: TypeSpec): Draft {
  const { builder } = reader;
  const aliased = node.field("value");
  const body = node.field("body") ?? (aliased?.type === "object_type" && hasNames(aliased) ? aliased : undefined);
  const decorators = [...new Set([spec.node, node])].flatMap((each) => each.childrenOf("decorator"));
  const signature = header(spec.node, body);
  const draft = builder.define({ body, signature, decorators: decorators.map(decoratorName), ...spec, kind: "class" });
  draft.traits.typeOnly = node.type === "interface_declaration" || aliased !== undefined;
  const read = (): void => {
    readDecorators(reader, decorators);
    if (node.type === "class" && node.field("name")) builder.bind(node.field("name")?.text ?? "", draft.value);
    const bases = readBases(reader, node);
    if (bases.length > 0) draft.traits.bases = bases;
    if (body?.type === "enum_body") readEnumMembers(reader, body, draft);
    else if (body) readMembers(reader, body, draft);
    else Object.assign(draft.traits, { alias: true, value: readType(reader, aliased) });
  };
  builder.inside(draft, () =>
    reader.with("receiver", { value: self(draft.value), owner: draft }, () =>
      withTypeParameters(reader, node, draft, () => reader.block("block", read)),
    ),
  );
  return draft;
}

const hasNames = (type: SyntaxNode): boolean => !type.child("index_signature");

function readBases(reader: Reader, node: SyntaxNode): Expr[] {
  const clauses = node.child("class_heritage")?.parts ?? node.childrenOf("extends_type_clause");
  return clauses.flatMap((clause) => {
    if (clause.type === "implements_clause" || clause.type === "extends_type_clause") {
      return clause.parts.map((type) => readBaseType(reader, type));
    }
    const base = readCallee(reader, clause.type === "extends_clause" ? clause.field("value") : clause);
    const typeArguments = clause.type === "extends_clause" ? readTypeArguments(reader, clause) : [];
    return [typeArguments.length > 0 ? instance(base, typeArguments) : base];
  });
}

function readEnumMembers(reader: Reader, body: SyntaxNode, owner: Draft): void {
  for (const part of body.parts) {
    const name = keyName(part.field("name") ?? part) ?? "";
    readExpression(reader, part.field("value"));
    reader.builder.bind(name, UNKNOWN);
    reader.builder.addMember(owner, classSide(name), instance(owner.value));
  }
}

function readMembers(reader: Reader, body: SyntaxNode, owner: Draft): void {
  const parts = body.parts;
  let leading: SyntaxNode[] = [];
  for (const [i, part] of parts.entries()) {
    if (part.type === "decorator" || isOverloadOf(part, parts[i + 1])) {
      leading.push(part);
      continue;
    }
    const receiver: Receiver = { value: isStatic(part) ? classOf(self(owner.value)) : self(owner.value), owner };
    reader.with("receiver", receiver, () => readMember(reader, part, leading, owner));
    leading = [];
  }
}

const isStatic = (node: SyntaxNode): boolean => (node.child("static") ?? node.child("static get")) !== undefined;

const isAccessor = (node: SyntaxNode): boolean => (node.child("get") ?? node.child("set")) !== undefined;

function isOverloadOf(signature: SyntaxNode, next: SyntaxNode | undefined): boolean {
  if (!SIGNATURES.has(signature.type) || isAccessor(signature)) return false;
  return signature.field("name")?.text === next?.field("name")?.text;
}

/** `leading` holds the decorators and overloads that stand before the member. */
function readMember(reader: Reader, node: SyntaxNode, leading: SyntaxNode[], owner: Draft): void {
  const { builder } = reader;
  const nameNode = node.field("name") ?? node.field("property");
  const name = keyName(nameNode);
  if (node.type === "index_signature" || name === undefined) {
    readNamelessMember(reader, node, owner);
    return;
  }
  if (nameNode?.type === "computed_property_name") readExpression(reader, nameNode);
  const annotation = node.field("type");
  const initial = node.field("value");
  const value = initial && unwrap(initial);
  const functionType = firstPart(annotation)?.type === "function_type" ? firstPart(annotation) : undefined;
  const isSignature = node.type === "property_signature";
  const method = node.field("parameters") ? node : isFunction(value) ? value : isSignature ? functionType : undefined;
  if (isSignature && !method) {
    builder.addMember(owner, name, readType(reader, annotation));
    return;
  }
  const decorators = [...leading, ...node.children].filter((each) => each.type === "decorator");
  const isPrivate = name.startsWith("#") || node.child("accessibility_modifier")?.text === "private";
  const spec = {
    name,
    nameNode,
    node,
    first: leading[0],
    decorators: decorators.map(decoratorName),
    public: !isPrivate,
  };
  const overloads = leading.filter((each) => each.type !== "decorator");
  const expected = value && method && annotation ? readType(reader, annotation) : undefined;
  const { receiver } = reader;
  const draft = method
    ? defineFunction(reader, method, { ...spec, kind: "method" }, { receiver, overloads, expected })
    : defineField(reader, node, spec);
  builder.inside(draft, () => readDecorators(reader, decorators));
  if (isAccessor(node)) draft.traits.property = true;
  if (isPrivate || isStatic(node)) draft.traits.neverOverrides = true;
  if (name === "constructor") builder.addConstructor(owner, draft);
  else builder.addMember(owner, isStatic(node) ? classSide(name) : name, draft.value);
}

function defineField(reader: Reader, node: SyntaxNode, spec: TypeSpec): Draft {
  const { builder } = reader;
  const draft = builder.define({ signature: variableHeader(node, node.field("value")), ...spec, kind: "variable" });
  builder.inside(draft, () => {
    const annotation = node.field("type");
    const expected = annotation && readType(reader, annotation);
    const initial = readExpression(reader, node.field("value"), { expected });
    draft.traits.value = expected ?? withDocumentedType(reader, node, initial);
    if (annotation) reader.typed.add(draft);
  });
  return draft;
}

function readNamelessMember(reader: Reader, node: SyntaxNode, owner: Draft): void {
  if (node.type === "index_signature") readIndexSignature(reader, node);
  else if (node.type === "call_signature" || node.type === "construct_signature") {
    reader.builder.addMember(owner, WHOLE, readType(reader, node));
  } else if (node.type === "method_definition") {
    readExpression(reader, node.field("name"));
    readFunction(reader, node, { receiver: reader.receiver });
  } else if (node.type === "property_signature" || SIGNATURES.has(node.type)) readType(reader, node.field("type"));
  else readStatement(reader, node.field("body") ?? node.field("value") ?? node);
}

/** Gives classes the fields that `this.name = value` makes, once all their declared members are known. */
export function addAssignedFields(reader: Reader): void {
  const { builder } = reader;
  const declared = new Map(builder.drafts.map((draft) => [draft.value, draft]));
  const known = reader.fields.map(({ owner, name }) => owner.members?.bindings.get(name)?.[0]);
  for (const [i, { owner, name, value }] of reader.fields.entries()) {
    const existing = known[i];
    const field = existing && declared.get(existing);
    if (field?.entry.kind === "variable" && !reader.typed.has(field)) builder.yields(field, value);
    // TypeScript declares every field, so one that the class lacks is a base's.
    else if (!existing && !(reader.isTyped && owner.traits.bases)) builder.addMember(owner, name, value);
  }
}
