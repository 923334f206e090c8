import type { Builder, DefinitionSpec, Draft } from "../../syntax/builder.ts";
import {
  call,
  type Expr,
  expr,
  index,
  instance,
  lambda,
  library,
  member,
  namespace,
  self,
  UNKNOWN,
} from "../../syntax/expr.ts";
import type { Parameter } from "../../syntax/facts.ts";
import { extensionKey, header, type NominalReader, propertyKey } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { qualifiedValue } from "../java/packages.ts";
import { argumentsOf } from "./calls.ts";
import { inContext, isContext } from "./context.ts";
import { addInstanceField, jvmNames } from "./jvm-names.ts";
import { isType, typeArguments, typeIn, typeName, typeParameters } from "./types.ts";

export function readImport(builder: Builder, node: SyntaxNode): void {
  const [target, alias] = node.parts;
  const path = target?.text.replaceAll("`", "").split(".") ?? [];
  const value = builder.imports(qualifiedValue(path, node.child("*") !== undefined), node);
  if (node.child("*")) {
    builder.file.opens.push(value);
    return;
  }
  const name = path.pop() ?? "";
  builder.file.bind(alias?.text ?? name, value);
  // Other overloads of an extension may lie in the file's own package.
  for (const keyOf of [extensionKey, propertyKey]) {
    const key = keyOf(alias?.text ?? name);
    builder.file.bind(key, member(qualifiedValue(path, true), keyOf(name)));
    builder.file.bind(key, member(builder.file.opens[0] ?? UNKNOWN, key));
  }
}

const has = (node: SyntaxNode, modifier: string): boolean =>
  node.child("modifiers")?.children.some((each) => each.text === modifier) ?? false;

const bodyOf = (node: SyntaxNode): SyntaxNode | undefined =>
  node.children.find((each) => each.type.endsWith("_body") || each.type === "block");

/** The expression after `=`. */
export const initialOf = (node: SyntaxNode): SyntaxNode | undefined => after(node.child("="));

const after = (mark: SyntaxNode | undefined): SyntaxNode | undefined =>
  mark?.parent?.parts.find((each) => each.start >= mark.end);

/** At the top of a file, the grammar reads `@A(1)` before a definition as an annotated expression. */
function strayAnnotations(node: SyntaxNode | undefined): SyntaxNode[] {
  const annotations: SyntaxNode[] = [];
  let rest = node;
  for (; rest?.type === "annotated_expression"; rest = rest.parts.at(-1)) {
    annotations.push(...rest.childrenOf("annotation"));
  }
  return rest?.type === "parenthesized_expression" ? annotations : [];
}

function describe(node: SyntaxNode, nameNode: SyntaxNode | undefined): Omit<DefinitionSpec, "kind"> {
  const whole = bodyOf(node);
  const body = whole?.child("block") ?? (whole && initialOf(whole)) ?? whole;
  const rest = body ?? node.child("=") ?? node.child("getter") ?? node.child("property_delegate");
  const before = node.parent?.children[node.position - 1];
  const stray = strayAnnotations(before);
  const annotations = [...stray, ...(node.child("modifiers")?.childrenOf("annotation") ?? [])];
  return {
    name: nameNode?.text.replaceAll("`", "") ?? "",
    node,
    first: stray.length > 0 ? before : undefined,
    nameNode,
    body,
    signature: header(node, node.type === "type_alias" ? node.end : rest?.start),
    decorators: annotations
      .filter((each) => !isContext(each))
      .flatMap((each) => typeIn(each.child("constructor_invocation") ?? each)?.text ?? []),
    public: !has(node, "private") && !has(node, "internal"),
  };
}

/** A private definition at the top of a file is that file's alone. */
function expose(reader: NominalReader, draft: Draft, node: SyntaxNode, key: string = draft.entry.name): void {
  const { container, builder } = reader;
  if (container.type || container.name === undefined || !has(node, "private")) reader.expose(draft, key);
  else {
    builder.file.bind(key, draft.value);
    // It must not hide the package's overloads.
    if (draft.entry.kind === "function") builder.file.bind(key, member(namespace(container.name), key));
  }
}

/** Makes a function or property known to Kotlin and, under its other names, to Java. */
function exposeMember(reader: NominalReader, draft: Draft, node: SyntaxNode): void {
  expose(reader, draft, node);
  const { type } = reader.container;
  if (!type || has(node, "private")) return;
  for (const name of jvmNames(draft, node)) reader.builder.addMember(type, name, draft.value);
}

export function readClass(reader: NominalReader, node: SyntaxNode): void {
  const { builder, container } = reader;
  const spec = describe(node, node.field("name"));
  const draft = reader.define({ ...spec, name: spec.name || "Companion", kind: "class" });
  expose(reader, draft, node);
  reader.inDefinition(draft, typeParameters(node), () => {
    reader.read(node.child("modifiers"));
    const list = node.child("primary_constructor")?.child("class_parameters");
    if (list) draft.traits.parameters = builder.within([self(draft.value)], () => readParameters(reader, list));
    reader.inCode(() => {
      reader.declareParameters(draft.traits.parameters);
      draft.traits.bases = readBases(reader, node);
      if (has(node, "annotation")) draft.traits.bases.push(library("Annotation"));
      if (has(node, "enum")) draft.traits.bases.push(library("Enum"));
    });
    reader.inType(draft, () => {
      for (const each of list?.parts ?? []) readParameterProperty(reader, each, draft);
      reader.readAll(bodyOf(node));
    });
  });
  if (has(node, "data")) builder.addMember(draft, "copy", lambda(self(draft.value)));
  if (node.type === "object_declaration") addInstanceField(builder, draft);
  if (node.type !== "companion_object" || !container.type) return;
  for (const [name, values] of draft.members?.bindings ?? []) {
    for (const value of values) builder.addMember(container.type, name, value);
  }
}

function readParameterProperty(reader: NominalReader, node: SyntaxNode, owner: Draft): void {
  if (!node.child("val") && !node.child("var")) return;
  const draft = reader.define({ ...describe(node, node.child("identifier")), kind: "variable" });
  const parameter = owner.traits.parameters?.find((each) => each.name === draft.entry.name);
  draft.traits.value = parameter?.rest ? library("Array", [parameter.type ?? UNKNOWN]) : parameter?.type;
  exposeMember(reader, draft, node);
  const declaration = node.parent?.parent?.parent;
  if (parameter && declaration && has(declaration, "data")) {
    const position = owner.traits.parameters?.indexOf(parameter) ?? 0;
    reader.builder.addMember(owner, `component${position + 1}`, lambda(draft.traits.value ?? UNKNOWN));
  }
}

function readBases(reader: NominalReader, node: SyntaxNode): Expr[] {
  return (node.child("delegation_specifiers")?.parts ?? []).flatMap((each) => {
    const invocation = each.child("constructor_invocation");
    const delegation = each.child("explicit_delegation");
    const type = typeIn(invocation ?? delegation ?? each);
    if (!type) return [];
    const name = typeName(reader, type);
    if (invocation) reader.invoke(name, argumentsOf(invocation), type);
    // See `maskForGrammar`.
    if (each.parent?.children[each.position - 1]?.text === "b") {
      if (!invocation) reader.builder.use(name, type);
      return [];
    }
    reader.read(delegation?.parts[1]);
    return [instance(name, typeArguments(reader, type))];
  });
}

export function readObject(reader: NominalReader, node: SyntaxNode): Expr {
  const bases = readBases(reader, node);
  for (const base of bases) reader.builder.use(base.operands[0] ?? UNKNOWN, node);
  reader.inAnonymous(bases[0]?.operands[0] ?? UNKNOWN, bases, () => reader.readAll(bodyOf(node)));
  return bases[0] ?? UNKNOWN;
}

export function readAlias(reader: NominalReader, node: SyntaxNode): void {
  const draft = reader.define({ ...describe(node, node.child("identifier")), kind: "class", traits: { alias: true } });
  expose(reader, draft, node);
  reader.inDefinition(draft, typeParameters(node), () => {
    draft.traits.value = reader.type(typeIn(node));
  });
}

/** A function's modifiers and defaults stand beside its parameters, and a class's inside them. */
export function readParameters(reader: NominalReader, list: SyntaxNode | undefined): Parameter<Expr>[] {
  const parameters: Parameter<Expr>[] = [];
  let rest = false;
  for (const each of list?.parts ?? []) {
    const last = parameters.at(-1);
    if (each.type === "parameter_modifiers") rest = /\bvararg\b/.test(each.text);
    else if (each.type.endsWith("parameter")) {
      const initial = initialOf(each);
      reader.inCode(() => reader.read(initial));
      const name = each.child("identifier")?.text ?? "";
      parameters.push({
        name,
        type: reader.type(typeIn(each)),
        optional: !!initial,
        rest: rest || has(each, "vararg"),
      });
      rest = false;
    } else if (last) {
      last.optional = true;
      reader.inCode(() => {
        reader.declareParameters(parameters);
        reader.read(each);
      });
    }
  }
  return parameters;
}

/** Reads a function or property, with the receiver as `this` if it is an extension. */
function readMember(reader: NominalReader, draft: Draft, node: SyntaxNode, at: number, read: () => void): void {
  const { container, builder } = reader;
  const extended = node.children.find((each) => isType(each) && each.end <= at);
  if (extended) expose(reader, draft, node, extensionKey(draft.entry.name));
  if (extended && draft.entry.kind === "variable") expose(reader, draft, node, propertyKey(draft.entry.name));
  const inInterface = node.parent?.parent?.child("interface") !== undefined;
  draft.traits.neverOverrides = !inInterface && !["override", "open", "abstract"].some((each) => has(node, each));
  draft.traits.implements = container.base;
  reader.inDefinition(draft, typeParameters(node), () => {
    reader.read(node.child("modifiers"));
    if (!extended) return inContext(reader, node, read);
    const receiver = reader.type(extended);
    draft.traits.owner = receiver;
    // Java passes the receiver as the first argument. In a class, Kotlin itself would seem to.
    draft.traits.explicitSelf = !container.type;
    reader.contain({ ...container, receiver }, () => builder.within([receiver], () => inContext(reader, node, read)));
  });
}

export function readFunction(reader: NominalReader, node: SyntaxNode): void {
  const { builder, container } = reader;
  const { type: owner } = container;
  const constructs = owner && node.type === "secondary_constructor";
  const spec = describe(node, node.field("name") ?? node.child("constructor"));
  const kind = owner || container.scope ? "method" : "function";
  const draft = reader.define({ ...spec, name: constructs ? owner.entry.name : spec.name, kind });
  if (constructs) builder.addConstructor(owner, draft);
  else exposeMember(reader, draft, node);
  const list = node.child("function_value_parameters");
  readMember(reader, draft, node, list?.start ?? 0, () => {
    draft.traits.parameters = readParameters(reader, list);
    const result = node.children.find((each) => isType(each) && each.start >= (list?.end ?? 0));
    reader.inCode(() => {
      reader.declareParameters(draft.traits.parameters);
      const delegation = node.child("constructor_delegation_call");
      if (delegation) readDelegation(reader, delegation, owner);
      const value = readBody(reader, bodyOf(node));
      draft.traits.value = result ? reader.type(result) : value;
    });
  });
}

/** A primary constructor is no node, so a call of `this(...)` or `super(...)` constructs the class. */
function readDelegation(reader: NominalReader, node: SyntaxNode, owner: Draft | undefined): void {
  const target = node.child("this") ? owner?.value : owner?.traits.bases?.[0]?.operands[0];
  reader.invoke(target ?? UNKNOWN, argumentsOf(node), node);
}

export function readBody(reader: NominalReader, body: SyntaxNode | undefined): Expr {
  const value = reader.readAll(body);
  return body?.child("=") ? value : UNKNOWN;
}

/** Initializers see the primary constructor's parameters. */
export function readInitializer(reader: NominalReader, read: () => Expr): Expr {
  const parameters = reader.container.type?.traits.parameters;
  return reader.inCode(() => {
    reader.declareParameters(parameters);
    return read();
  });
}

export function readProperty(reader: NominalReader, node: SyntaxNode): void {
  const variable = node.child("variable_declaration");
  if (!variable) return;
  const draft = reader.define({ ...describe(node, variable.child("identifier")), kind: "variable" });
  exposeMember(reader, draft, node);
  readMember(reader, draft, node, variable.start, () => {
    const initial = readInitializer(reader, () => readInitial(reader, node));
    const getter = node.child("getter");
    const got = reader.inCode(() => readBody(reader, getter?.child("function_body")));
    const value = typeIn(variable) ? reader.type(typeIn(variable)) : initial === UNKNOWN ? got : initial;
    draft.traits.value = value;
    const setter = node.child("setter");
    reader.inCode(() => {
      reader.builder.declare(setter?.child("identifier")?.text ?? "", value);
      reader.readAll(setter?.child("function_body"));
    });
  });
}

/** What a variable starts with. A delegate gives what its `getValue` does or, if it is a library's, its last type argument. */
export function readInitial(reader: NominalReader, node: SyntaxNode): Expr {
  if (!node.child("property_delegate")) return reader.read(initialOf(node));
  const delegate = reader.readAll(node.child("property_delegate"));
  if (delegate.data === "Lazy") return delegate.operands[0] ?? UNKNOWN;
  return expr("either", "", [call(member(delegate, "getValue"), [UNKNOWN, UNKNOWN]), index(delegate)]);
}

export function readEntry(reader: NominalReader, node: SyntaxNode): void {
  const owner = reader.container.type?.value ?? UNKNOWN;
  const draft = reader.define({ ...describe(node, node.child("identifier")), kind: "variable" });
  draft.traits.value = instance(owner);
  reader.expose(draft);
  reader.builder.inside(draft, () => {
    if (node.child("value_arguments")) reader.invoke(owner, argumentsOf(node), node);
    if (bodyOf(node)) reader.inAnonymous(owner, [instance(owner)], () => reader.readAll(bodyOf(node)));
  });
}
