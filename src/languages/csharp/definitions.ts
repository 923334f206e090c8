import type { DefinitionSpec, Draft } from "../../syntax/builder.ts";
import { commentsAbove } from "../../syntax/docs.ts";
import { type Expr, instance, lambda, member, namespace, UNKNOWN } from "../../syntax/expr.ts";
import { CONSTRUCTOR, type Parameter } from "../../syntax/facts.ts";
import { extensionKey, header, propertyKey, qualified, type TypeParameter } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { argumentsOf, initialOf, readAs } from "./expressions.ts";
import { type TypeReader, typeKey } from "./reader.ts";

const has = (node: SyntaxNode, modifier: string): boolean =>
  node.children.some((each) => each.type === "modifier" && each.text === modifier);

/** A doc comment without its XML markup. */
function docOf(node: SyntaxNode): string {
  return commentsAbove(node)
    .replace(/<(?:see|seealso|paramref|typeparamref) \w+="([^"]*)" ?\/>/g, "$1")
    .replace(/<(?:param|typeparam|exception) \w+="([^"]*)">/g, "$1: ")
    .replace(
      /<\/?(?:summary|remarks|returns|para|param|typeparam|exception|value|example|code|c|inheritdoc) ?\/?>/g,
      "",
    )
    .trim();
}

function describe(node: SyntaxNode, nameNode: SyntaxNode | undefined): Omit<DefinitionSpec, "kind"> {
  const body = node.field("body") ?? node.field("accessors") ?? node.child("arrow_expression_clause");
  const implied = /^(interface|enum)_/.test(node.parent?.parent?.type ?? "") && !has(node, "private");
  const attributes = node.childrenOf("attribute_list").flatMap((each) => each.childrenOf("attribute"));
  return {
    name: nameNode?.text ?? "",
    node,
    nameNode,
    body: body?.type === "arrow_expression_clause" ? body.parts[0] : body,
    signature: header(node, body?.start),
    doc: docOf(node),
    decorators: attributes.flatMap((each) => each.field("name")?.text ?? []),
    public: has(node, "public") || (has(node, "protected") && !has(node, "private")) || implied,
  };
}

function typeParameters(node: SyntaxNode): TypeParameter[] {
  const clauses = node.childrenOf("type_parameter_constraints_clause");
  return (node.child("type_parameter_list")?.parts ?? []).map((each) => {
    const name = each.field("name")?.text ?? "";
    const clause = clauses.find((one) => one.parts[0]?.text === name);
    return { name, bound: clause?.parts.flatMap((one) => one.field("type") ?? [])[0] };
  });
}

function readAttributes(reader: TypeReader, node: SyntaxNode): void {
  for (const each of node.childrenOf("attribute_list")) reader.read(each);
}

export function readType(reader: TypeReader, node: SyntaxNode): void {
  const { builder, container, types } = reader;
  if (node.child("class") && node.source.text.startsWith("extension", node.child("class")?.start)) {
    readExtension(reader, node);
    return;
  }
  const draft = reader.define({ ...describe(node, node.field("name")), kind: "class" });
  const generics = typeParameters(node);
  const key = typeKey(draft.entry.name, generics.length);
  const name = qualified(container.name ?? "", key);
  reader.expose(draft, key);
  if (container.type) builder.publish(name, draft.value);
  if (has(node, "partial")) draft.traits.partial = name;
  reader.inDefinition(draft, generics, () => {
    readAttributes(reader, node);
    const list = node.child("parameter_list");
    const parameters = readParameters(reader, list);
    if (node.type === "delegate_declaration") {
      const parameterTypes = parameters.map((each) => each.type ?? UNKNOWN);
      Object.assign(draft.traits, { alias: true, value: lambda(reader.type(node.field("type")), parameterTypes) });
      return;
    }
    if (list) draft.traits.parameters = parameters;
    reader.types = builder.newScope(types);
    reader.types.opens.push(namespace(name));
    builder.block("block", () => {
      if (node.type !== "record_declaration") reader.declareParameters(parameters);
      draft.traits.bases = readBases(reader, node.child("base_list"));
      reader.inType(
        draft,
        () => {
          if (node.type === "record_declaration") {
            readComponents(reader, list, parameters);
            addParts(reader, draft, parameters);
          }
          reader.readAll(node.field("body"));
        },
        key,
      );
    });
    reader.types = types;
  });
}

/** An `extension` block, which `rewrite.ts` shows as a class. It is no node: its members belong to the class around it. */
function readExtension(reader: TypeReader, node: SyntaxNode): void {
  reader.extension = node;
  reader.readAll(node.field("body"));
  reader.extension = undefined;
}

function receiverOf(reader: TypeReader, extension: SyntaxNode): Parameter<Expr> {
  const [named] = readParameters(reader, extension.child("parameter_list"));
  return named ?? { name: "", type: reader.type(extension.child("base_list")?.parts[0]) };
}

function readBases(reader: TypeReader, list: SyntaxNode | undefined): Expr[] {
  const bases: Expr[] = [];
  for (const each of list?.parts ?? []) {
    const type = each.type === "primary_constructor_base_type" ? each.parts[0] : each;
    if (type && /name$|^identifier$/.test(type.type)) {
      bases.push(instance(reader.typeName(type), reader.typeArguments(type)));
    }
    const args = each.type === "argument_list" ? each : each.child("argument_list");
    if (args) reader.invoke(bases[0]?.operands[0] ?? UNKNOWN, argumentsOf(args), args);
  }
  return bases;
}

function readComponents(reader: TypeReader, list: SyntaxNode | undefined, parameters: Parameter<Expr>[]): void {
  list?.childrenOf("parameter").forEach((each, position) => {
    const traits = { value: parameters[position]?.type };
    reader.expose(reader.define({ ...describe(each, each.field("name")), kind: "variable", public: true, traits }));
  });
}

/** What a type is deconstructed into gets the names of a tuple's parts. */
function addParts({ builder }: TypeReader, owner: Draft, parts: Parameter<Expr>[]): void {
  for (const [position, { type = UNKNOWN }] of parts.entries()) builder.addMember(owner, `Item${position + 1}`, type);
}

function readParameters(reader: TypeReader, list: SyntaxNode | undefined): Parameter<Expr>[] {
  const parameters = (list?.childrenOf("parameter") ?? []).map((each): Parameter<Expr> => {
    readAttributes(reader, each);
    const initial = initialOf(each);
    reader.read(initial);
    const type = reader.type(each.field("type"));
    const rest = each.source.text.slice(list?.children[each.position - 1]?.end, each.start).includes("params");
    return {
      name: each.field("name")?.text ?? "",
      type: rest ? type.operands.at(-1) : type,
      optional: !!initial,
      rest,
    };
  });
  // The grammar puts a `params` parameter directly in the list.
  const rest = list?.field("name");
  if (rest) parameters.push({ name: rest.text, type: reader.type(list?.field("type")).operands.at(-1), rest: true });
  return parameters;
}

/** The name of an operator, indexer or finalizer, which has no identifier of its own. */
function specialName(node: SyntaxNode): string | undefined {
  if (node.type === "indexer_declaration") return "this[]";
  if (node.type === "destructor_declaration") return `~${node.field("name")?.text}`;
  if (node.type === "operator_declaration") {
    // `rewrite.ts` hides the `=` of a compound assignment.
    const mark = node.field("operator");
    return `operator${mark?.text}${mark && node.source.text[mark.end] === "=" ? "=" : ""}`;
  }
  return node.type === "conversion_operator_declaration" ? "operator" : undefined;
}

/** A method, constructor, operator, local function, property or indexer. */
export function readMember(reader: TypeReader, node: SyntaxNode): void {
  const { builder, container } = reader;
  const spec = describe(node, node.field("name"));
  const property = node.type === "property_declaration" || node.type === "event_declaration";
  const kind = node.type === "local_function_statement" ? "function" : "method";
  const draft = reader.define({ ...spec, name: specialName(node) ?? spec.name, kind, traits: { property } });
  const { traits } = draft;
  const explicit = node.child("explicit_interface_specifier")?.parts[0];
  if (kind === "function") builder.bind(spec.name, draft.value);
  else if (node.type !== "constructor_declaration") {
    // An explicit implementation can be called only through its interface.
    if (!explicit) reader.expose(draft);
  } else if (container.type && !has(node, "static")) builder.addConstructor(container.type, draft);
  traits.neverOverrides ||=
    has(node, "static") || has(node, "new") || !(spec.public || explicit || has(node, "override"));
  traits.declaration = has(node, "partial") && !spec.body;
  if (explicit) traits.implements = reader.typeName(explicit);
  const block = kind === "method" ? reader.extension : undefined;
  reader.inDefinition(draft, [...(block ? typeParameters(block) : []), ...typeParameters(node)], () => {
    const receiver = block && receiverOf(reader, block);
    readAttributes(reader, node);
    const list = node.field("parameters");
    const parameters = readParameters(reader, list);
    traits.value = reader.type(node.field("returns") ?? node.field("type"));
    if (list) traits.parameters = parameters;
    if (spec.name === "Deconstruct" && container.type && !has(node, "static"))
      addParts(reader, container.type, parameters);
    if (receiver) makeExtension(reader, draft, receiver, !has(node, "static"));
    else if (has(list?.child("parameter") ?? node, "this")) {
      traits.parameters = parameters.slice(1);
      makeExtension(reader, draft, parameters[0], true);
    }
    reader.inCode(() => {
      reader.declareParameters(receiver ? [receiver, ...parameters] : parameters);
      readBody(reader, node, traits.value ?? UNKNOWN);
    });
  });
}

function makeExtension(
  reader: TypeReader,
  draft: Draft,
  receiver: Parameter<Expr> | undefined,
  explicitSelf: boolean,
): void {
  Object.assign(draft.traits, { owner: receiver?.type, explicitSelf, neverOverrides: true });
  const key = (draft.traits.property ? propertyKey : extensionKey)(draft.entry.name);
  reader.expose(draft, key);
  reader.builder.publish(qualified(reader.space, key), draft.value);
}

function readBody(reader: TypeReader, node: SyntaxNode, result: Expr): void {
  const outer = reader.result;
  reader.result = result;
  const initializer = node.child("constructor_initializer");
  if (initializer) {
    const target = initializer.child("base") ? reader.inherited() : reader.container.receiver;
    reader.invoke(member(target, CONSTRUCTOR), argumentsOf(initializer.child("argument_list")), initializer);
  }
  const accessors = node.field("accessors")?.childrenOf("accessor_declaration");
  if (accessors) reader.builder.declare("value", result);
  for (const each of accessors ?? []) reader.read(each.field("body"));
  reader.read(node.field("body"));
  readAs(reader, node.field("value"), result);
  reader.result = outer;
}

export function readField(reader: TypeReader, node: SyntaxNode): void {
  const declaration = node.child("variable_declaration");
  const declarators = declaration?.childrenOf("variable_declarator") ?? [];
  for (const each of declarators) {
    const spec = describe(node, each.field("name"));
    const signature = `${header(node, declarators[0]?.start)} ${spec.name}`;
    const draft = reader.define({ ...spec, kind: "variable", node: declarators.length > 1 ? each : node, signature });
    reader.expose(draft);
    reader.builder.inside(draft, () => {
      readAttributes(reader, node);
      const type = reader.type(declaration?.field("type"));
      draft.traits.value = type;
      reader.inCode(() => readAs(reader, initialOf(each), type));
    });
  }
}

export function readEnumMember(reader: TypeReader, node: SyntaxNode): void {
  const traits = { value: instance(reader.container.type?.value ?? UNKNOWN) };
  const draft = reader.define({ ...describe(node, node.field("name")), kind: "variable", traits });
  reader.expose(draft);
  reader.builder.inside(draft, () => reader.read(node.field("value")));
}
