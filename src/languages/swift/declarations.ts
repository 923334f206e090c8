import type { Draft } from "../../syntax/builder.ts";
import { type Expr, instance, lambda, library, self, UNKNOWN, union } from "../../syntax/expr.ts";
import { CONSTRUCTOR, type Parameter } from "../../syntax/facts.ts";
import { header, passedBy } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { bindPattern } from "./patterns.ts";
import { has, type Reader } from "./reader.ts";
import { constraintsOf, isType, nameOf, pathOf, typeArguments, typeIn, typeName, typeParameters } from "./types.ts";

const baseNodes = (node: SyntaxNode): SyntaxNode[] =>
  node.childrenOf("inheritance_specifier").flatMap((each) => each.child("user_type") ?? []);

const baseOf = (reader: Reader, node: SyntaxNode): Expr =>
  instance(typeName(reader, node), typeArguments(reader, node));

/** A class, struct, enum, actor or protocol. */
export function readType(reader: Reader, node: SyntaxNode): void {
  const body = node.field("body");
  const draft = reader.add(node, { kind: "class", nameNode: node.field("name"), body });
  reader.inDefinition(draft, typeParameters(node), () => {
    draft.traits.bases = baseNodes(node).map((each) => baseOf(reader, each));
    reader.inType(draft, () => reader.readAll(body));
  });
}

/** An extension is no node. Its members are attached to a type that may lie in another file, or in a library. */
export function readExtension(reader: Reader, node: SyntaxNode): void {
  const { builder, generics } = reader;
  const name = node.field("name");
  if (!name) return;
  const isNamed = name.type === "user_type";
  const type = isNamed ? typeName(reader, name) : reader.type(name);
  const path = isNamed ? pathOf(name) : [name.type === "dictionary_type" ? "Dictionary" : "Array"];
  for (const each of baseNodes(node)) builder.attachBase(type, path.at(-1) ?? "", baseOf(reader, each), each);
  const bounds = constraintsOf(node).map((each): [string, Expr] => [each.name, reader.type(each.bound)]);
  const receivers = [self(type), ...bounds.flatMap(([each, bound]) => (each === "Self" ? [bound] : []))];
  const container = { receiver: union(receivers), public: true };
  reader.extension = { container, type, path };
  reader.generics = new Map([...generics, ...bounds]);
  reader.contain(container, () => builder.within(receivers, () => reader.readAll(node.field("body"))));
  reader.generics = generics;
}

/** An associated type stands for its bound. */
export function readAlias(reader: Reader, node: SyntaxNode): void {
  // `typealias A = Module.A` only passes a name on, which stays one with what it stands for.
  const [module = "", name, ...rest] = pathOf(typeIn(node) ?? node);
  if (reader.modules.has(module) && name === node.field("name")?.text && rest.length === 0) return;
  const draft = reader.add(node, { kind: "class", nameNode: node.field("name"), traits: { alias: true } });
  reader.inDefinition(draft, typeParameters(node), () => {
    draft.traits.value = reader.type(typeIn(node));
  });
}

/** Splits a declaration of several names into the nodes of each, from its name on. */
function declarators(node: SyntaxNode): SyntaxNode[][] {
  const groups: SyntaxNode[][] = [];
  for (const each of node.parts) {
    if (each.role === "name") groups.push([each]);
    else groups.at(-1)?.push(each);
  }
  return groups;
}

/** The place of one of several names in its declaration. The first takes in the keywords, and the last the rest. */
function extentOf(node: SyntaxNode, groups: SyntaxNode[][], position: number): { node: SyntaxNode; first: SyntaxNode } {
  const group = groups[position] ?? [];
  return {
    node: position === groups.length - 1 ? node : (group.at(-1) ?? node),
    first: position === 0 ? node : (group[0] ?? node),
  };
}

/** A case with associated values is a function of them. */
export function readCases(reader: Reader, node: SyntaxNode): void {
  const made = instance(reader.container.type?.value ?? UNKNOWN);
  const groups = declarators(node);
  for (const [position, [nameNode, rest]] of groups.entries()) {
    const extent = extentOf(node, groups, position);
    const signature = `case ${node.source.text.slice(nameNode?.start, extent.node.end)}`;
    const draft = reader.add(node, { kind: "variable", nameNode, signature, ...extent });
    const payload = rest?.type === "enum_type_parameters" ? rest.children.filter(isType) : undefined;
    const types = reader.builder.inside(draft, () => payload?.map((each) => reader.type(each)));
    draft.traits.value = types ? lambda(made, types) : made;
  }
}

export function readProperty(reader: Reader, node: SyntaxNode): void {
  const groups = declarators(node);
  for (const [position, [pattern, ...rest]] of groups.entries()) {
    const annotation = typeIn(rest.find((each) => each.type === "type_annotation"));
    const initial = rest.find((each) => each.role === "value");
    const accessors = rest.find((each) => /^(computed_property|willset_didset_block)$/.test(each.type));
    const read = (): Expr => {
      const declared = reader.type(annotation);
      const given = reader.read(initial, passedBy(declared));
      const value = annotation ? declared : given;
      readAccessors(reader, accessors, value);
      return value;
    };
    const nameNode = pattern?.field("bound_identifier");
    if (reader.inBody || !nameNode) {
      bindPattern(reader, pattern?.children ?? [], read(), true);
      continue;
    }
    const extent = extentOf(node, groups, position);
    const end = (initial ?? accessors)?.start ?? extent.node.end;
    const draft = reader.add(node, { kind: "variable", nameNode, signature: header(node, end), ...extent });
    draft.traits.value = reader.builder.inside(draft, () => reader.inCode(read));
  }
}

function readAccessors(reader: Reader, node: SyntaxNode | undefined, value: Expr): void {
  for (const accessor of node?.parts ?? []) {
    reader.inCode(() => {
      const own = nameOf(accessor.type === "statements" ? undefined : accessor.child("simple_identifier"));
      for (const name of own ? [own] : ["newValue", "oldValue"]) reader.builder.declare(name, value);
      readBody(reader, accessor.type === "statements" ? accessor : accessor.child("statements"), value);
    });
  }
}

/** A body of one expression returns it. */
function readBody(reader: Reader, statements: SyntaxNode | undefined, result: Expr): void {
  reader.returning(result, () => reader.read(statements, passedBy(result)));
}

/** Declares the parameters by their inner names, and gives them by their labels. */
function readParameters(reader: Reader, node: SyntaxNode, hasLabels: boolean): Parameter<Expr>[] {
  const parameters: Parameter<Expr>[] = [];
  for (const each of node.children) {
    const last = parameters.at(-1);
    if (each.type === "=" && last) last.optional = true;
    if (each.role === "default_value" && each.isNamed) reader.read(each, passedBy(last?.type ?? UNKNOWN));
    if (each.type !== "parameter") continue;
    const name = nameOf(each.field("name"));
    const label = nameOf(each.field("external_name")) || (hasLabels ? name : "_");
    const written = reader.type(typeIn(each));
    const rest = each.child("...") !== undefined;
    reader.builder.declare(name, rest ? library("Array", [written]) : written);
    // The caller writes the value that such a closure gives.
    const type = /@autoclosure/.test(each.child("parameter_modifiers")?.text ?? "") ? written.operands[0] : written;
    parameters.push({ name: label, type, rest, byName: label !== "_" });
  }
  return parameters;
}

/** A function, an initializer, a deinitializer or a subscript. */
export function readFunction(reader: Reader, node: SyntaxNode): void {
  const isInit = node.type === "init_declaration";
  const nameNode = node.child("subscript") ?? node.child("deinit") ?? node.field("name");
  const body = node.field("body") ?? node.child("computed_property");
  const kind = reader.container.type || reader.extended ? "method" : "function";
  const draft: Draft = reader.add(node, { kind, nameNode, body }, isInit ? CONSTRUCTOR : undefined);
  const { traits } = draft;
  traits.neverOverrides = isInit || nameNode?.type === "deinit" || has(node, /^private$/);
  if (node.parent?.type === "protocol_body") traits.abstract = true;
  reader.inDefinition(draft, typeParameters(node), () =>
    reader.inCode(() => {
      traits.parameters = readParameters(reader, node, isInit || nameNode?.type === "simple_identifier");
      traits.shape = traits.parameters.map(({ name }) => name).join(":") || "()";
      const result = isInit ? reader.container.receiver : reader.type(typeIn(node));
      traits.value = result;
      if (body?.type === "computed_property") readAccessors(reader, body, result);
      else readBody(reader, body?.child("statements"), result);
    }),
  );
}
