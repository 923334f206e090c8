import type { Builder, DefinitionSpec, Draft } from "../../syntax/builder.ts";
import { commentsAbove } from "../../syntax/docs.ts";
import { type Expr, instance, library, member, memberPath, namespace, UNKNOWN } from "../../syntax/expr.ts";
import { CONSTRUCTOR, type Parameter } from "../../syntax/facts.ts";
import { header, type NominalReader } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { argumentsOf, readAs } from "./expressions.ts";
import { FUNCTIONAL } from "./rules.ts";
import { arrayOf, componentKey, typeArguments, typeName, typeParameters } from "./types.ts";

const BASE_LISTS = new Set(["superclass", "super_interfaces", "extends_interfaces"]);

export function readImport(builder: Builder, node: SyntaxNode): void {
  const path = node.parts[0]?.text.split(/\s*\.\s*/) ?? [];
  const value = memberPath(namespace(""), path);
  if (node.child("asterisk")) builder.file.opens.push(value);
  else builder.file.bind(path.at(-1) ?? "", value);
  builder.imports(value, node);
}

const has = (node: SyntaxNode, modifier: string): boolean => node.child("modifiers")?.child(modifier) !== undefined;

function describe(node: SyntaxNode, nameNode: SyntaxNode | undefined): Omit<DefinitionSpec, "kind"> {
  const body = node.field("body");
  const implied = /^(interface_body|annotation_type_body|enum_body)$/.test(node.parent?.type ?? "");
  return {
    name: nameNode?.text ?? "",
    node,
    nameNode,
    body,
    signature: header(node, body?.start),
    decorators: node.child("modifiers")?.parts.flatMap((each) => each.field("name")?.text ?? []),
    public: has(node, "public") || has(node, "protected") || (implied && !has(node, "private")),
  };
}

export function readType(reader: NominalReader, node: SyntaxNode): void {
  const draft = reader.define({ ...describe(node, node.field("name")), kind: "class" });
  reader.expose(draft);
  reader.inDefinition(draft, typeParameters(node), () => {
    reader.read(node.child("modifiers"));
    const bases = node.children
      .filter((each) => BASE_LISTS.has(each.type))
      .flatMap((each) => (each.child("type_list") ?? each).parts);
    draft.traits.bases = bases.map((each) => instance(typeName(reader, each), typeArguments(reader, each)));
    if (node.type === "enum_declaration") draft.traits.bases.push(library("Enum", [instance(draft.value)]));
    reader.inType(draft, () => {
      for (const [position, each] of node.field("parameters")?.parts.entries() ?? []) {
        reader.builder.addMember(draft, componentKey(position), readComponent(reader, each));
      }
      reader.readAll(node.field("body"));
    });
  });
  const [only, ...others] = reader.builder.drafts
    .slice(draft.index)
    .filter(({ parent, entry }) => parent === draft && entry.kind === "method" && !entry.body);
  if (only && others.length === 0 && node.type === "interface_declaration") {
    reader.builder.addMember(draft, FUNCTIONAL, only.value);
  }
}

/** A record's component is both a field and the method that reads it. Gives its type. */
function readComponent(reader: NominalReader, node: SyntaxNode): Expr {
  const name = node.field("name") ?? node.child("variable_declarator");
  const draft = reader.define({ ...describe(node, name), kind: "variable", public: true });
  draft.traits.value = reader.builder.inside(draft, () => {
    const { type = UNKNOWN, rest } = readParameter(reader, node);
    return rest ? library("Array", [type]) : type;
  });
  reader.expose(draft);
  return draft.traits.value;
}

function readParameter(reader: NominalReader, node: SyntaxNode): Parameter<Expr> {
  reader.read(node.child("modifiers"));
  const rest = node.type === "spread_parameter";
  const type = reader.type(node.parts.find((each) => each.type !== "modifiers"));
  const name = (node.child("variable_declarator") ?? node).field("name")?.text ?? "";
  return { name, type: arrayOf(type, node.field("dimensions")), rest };
}

export function readMethod(reader: NominalReader, node: SyntaxNode): void {
  const { builder, container } = reader;
  const draft = reader.define({ ...describe(node, node.field("name")), kind: "method" });
  const { traits } = draft;
  if (container.type && node.type.endsWith("constructor_declaration")) builder.addConstructor(container.type, draft);
  else reader.expose(draft);
  traits.neverOverrides ||= has(node, "static") || has(node, "private");
  traits.implements = container.base;
  reader.inDefinition(draft, typeParameters(node), () => {
    reader.read(node.child("modifiers"));
    reader.read(node.child("throws"));
    traits.value = reader.type(node.field("type"));
    const list = node.field("parameters")?.parts.filter((each) => each.type !== "receiver_parameter");
    traits.parameters = list?.map((each) => readParameter(reader, each));
    reader.inCode(() => {
      reader.declareParameters(traits.parameters);
      reader.readAll(node.field("body"));
    });
  });
}

export function readField(reader: NominalReader, node: SyntaxNode): void {
  const declarators = node.fields("declarator");
  for (const each of declarators) {
    const draft = reader.define({
      ...describe(node, each.field("name")),
      kind: "variable",
      node: declarators.length > 1 ? each : node,
      doc: commentsAbove(node),
      signature: `${header(node, declarators[0]?.start)} ${each.field("name")?.text}`,
    });
    reader.expose(draft);
    reader.builder.inside(draft, () => {
      reader.read(node.child("modifiers"));
      draft.traits.value = arrayOf(reader.type(node.field("type")), each.field("dimensions"));
      reader.inCode(() => readAs(reader, each.field("value"), draft.traits.value ?? UNKNOWN));
    });
  }
}

export function readConstant(reader: NominalReader, node: SyntaxNode): void {
  const owner = reader.container.type?.value ?? UNKNOWN;
  const draft: Draft = reader.define({ ...describe(node, node.field("name")), kind: "variable" });
  draft.traits.value = instance(owner);
  reader.expose(draft);
  reader.builder.inside(draft, () => {
    reader.read(node.child("modifiers"));
    if (node.field("arguments")) reader.invoke(member(owner, CONSTRUCTOR), argumentsOf(node), node);
    const body = node.field("body");
    if (body) reader.inAnonymous(owner, [instance(owner)], () => reader.readAll(body));
  });
}
