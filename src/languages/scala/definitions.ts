import type { DefinitionSpec, Draft } from "../../syntax/builder.ts";
import { type Expr, instance, lambda, library, namespace, self, UNKNOWN } from "../../syntax/expr.ts";
import { classSide, EXTENDED_BY, type Parameter } from "../../syntax/facts.ts";
import { extensionKey, header, passedBy, qualified } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { argumentsOf, bindPattern } from "./expressions.ts";
import { docOf, trim } from "./extent.ts";
import { inheritedBy, nameOf, packageObjectKey, type Reader, typeParameters } from "./reader.ts";

const CLASS = /^(class|trait|enum)_definition$/;

const has = (node: SyntaxNode, modifier: RegExp): boolean =>
  node.child("modifiers")?.children.some((each) => modifier.test(each.text)) ?? false;

function define(reader: Reader, node: SyntaxNode, spec: Pick<DefinitionSpec, "kind"> & Partial<DefinitionSpec>): Draft {
  const annotations = node.childrenOf("annotation");
  const { nameNode = node.field("name"), body = node.field("body") } = spec;
  const draft = reader.define({
    name: nameOf(nameNode),
    node,
    nameNode,
    body,
    signature: header(node, (body ?? node.field("value"))?.start),
    decorators: annotations.map((each) => each.field("name")?.text ?? ""),
    public: !has(node, /^private/) && !node.source.text.startsWith("private", node.start),
    doc: docOf(node),
    ...spec,
  });
  trim(draft.entry, node, body);
  reader.builder.inside(draft, () => {
    for (const each of annotations) readCreation(reader, each.field("name"), each.fields("arguments"));
  });
  return draft;
}

/** Records a call of a class's constructor, and gives the object. */
function readCreation(reader: Reader, type: SyntaxNode | undefined, lists: SyntaxNode[], always = true): Expr {
  if (!type) return UNKNOWN;
  const [name, args] = reader.typeName(type);
  const [first, ...rest] = lists;
  if (first || always) reader.invoke(name, argumentsOf(first), type);
  for (const each of rest) reader.readAll(each);
  return instance(name, args);
}

/** Members are sought in the last trait first. */
function readBases(reader: Reader, holder: SyntaxNode | undefined, constructs = false): Expr[] {
  const flat = (node: SyntaxNode): SyntaxNode[] => (node.type === "compound_type" ? node.parts : [node]);
  const types = holder?.parts.filter(({ type }) => /type(_identifier)?$/.test(type)).flatMap(flat) ?? [];
  const lists = holder?.childrenOf("arguments") ?? [];
  return types.map((type, at) => readCreation(reader, type, at === 0 ? lists : [], constructs && at === 0)).reverse();
}

/** `new A(...)`, perhaps with traits and a body. */
export function readNew(reader: Reader, node: SyntaxNode): Expr {
  const bases = readBases(reader, node, true);
  const made = bases.at(-1) ?? UNKNOWN;
  const body = node.child("template_body");
  if (body) reader.inAnonymous(made.operands[0] ?? UNKNOWN, bases, () => reader.readAll(body));
  return made;
}

const siblingsByName = new WeakMap<SyntaxNode, Map<string, SyntaxNode>>();

/** The object of a class's name, or the class of an object's, which must stand beside it. */
function companionOf(node: SyntaxNode): SyntaxNode | undefined {
  const { parent = node } = node;
  const keyOf = (each: SyntaxNode, isObject: boolean): string => `${isObject} ${nameOf(each.field("name"))}`;
  const isObject = (each: SyntaxNode): boolean => each.type === "object_definition";
  if (!siblingsByName.has(parent)) {
    const types = parent.children.filter((each) => isObject(each) || CLASS.test(each.type));
    siblingsByName.set(parent, new Map(types.map((each) => [keyOf(each, isObject(each)), each])));
  }
  return siblingsByName.get(parent)?.get(keyOf(node, !isObject(node)));
}

const drafts = new WeakMap<SyntaxNode, Draft>();

/**
 * A class, a trait, an enum or one of its cases, or an object. A name that both a class and an object have stands for the
 * class, which answers for the object's members too. The object is `Name$`, as it is in stack traces.
 */
export function readType(reader: Reader, node: SyntaxNode): void {
  const { builder, container } = reader;
  const isObject = node.type === "object_definition";
  const companion = companionOf(node);
  const name = nameOf(node.field("name"));
  const draft = define(reader, node, { kind: "class", name: isObject && companion ? `${name}$` : name });
  drafts.set(node, draft);
  if (node.type === "full_enum_case" && container.type) builder.addMember(container.type, classSide(name), draft.value);
  if (!isObject || !companion) reader.expose(draft);
  const other = companion ? drafts.get(companion) : isObject ? draft : undefined;
  if (other) builder.addMember(isObject ? other : draft, EXTENDED_BY, (isObject ? draft : other).value);
  // Without an `apply` of its own companion, calling a class constructs it.
  const declaresApply = companion?.field("body")?.parts.some((each) => nameOf(each.field("name")) === "apply");
  if (!isObject && !declaresApply) builder.addMember(draft, classSide("apply"), draft.value);
  reader.inDefinition(draft, typeParameters(node), () => {
    const nodes = node.childrenOf("class_parameters").flatMap((list) => list.childrenOf("class_parameter"));
    const parameters = reader.inCode(() => {
      const read = nodes.map((each) => readParameter(reader, each));
      draft.traits.bases = readBases(reader, node.field("extend"));
      return read;
    });
    if (node.type === "full_enum_case" && !node.field("extend")) draft.traits.bases = [container.receiver];
    const body = node.field("body");
    const selfTypes = (body?.child("self_type")?.parts.slice(1) ?? []).map((each) => reader.type(each));
    reader.inType(draft, (scope) => {
      for (const [position, each] of nodes.entries()) {
        const { name: own, type = UNKNOWN } = parameters[position] as Parameter<Expr>;
        const isField = each.child("val") ?? each.child("var") ?? node.child("case") ?? node.type === "full_enum_case";
        if (isField) reader.expose(define(reader, each, { kind: "variable", traits: { value: type } }));
        else scope.bind(own, type);
      }
      scope.opens.push(...selfTypes);
      const alias = body?.child("self_type")?.child("identifier");
      if (alias) scope.bind(alias.text, self(draft.value));
      reader.readAll(body);
    });
    const extended = has(node, /^implicit$/) ? parameters[0]?.type : undefined;
    if (extended) exposeExtensions(reader, draft, extended);
  });
}

/** The methods of an implicit class extend the type that it wraps. */
function exposeExtensions(reader: Reader, wrapper: Draft, extended: Expr): void {
  for (const method of reader.builder.drafts.slice(wrapper.index)) {
    if (method.parent !== wrapper || method.entry.kind !== "method") continue;
    Object.assign(method.traits, { owner: extended, neverOverrides: true });
    reader.expose(method, extensionKey(method.entry.name));
  }
}

/** The members of a package object belong to its package. */
export function readPackageObject(reader: Reader, node: SyntaxNode): void {
  const name = qualified(reader.container.name ?? "", nameOf(node.field("name")));
  for (const base of reader.builder.within([namespace(name)], () => readBases(reader, node.field("extend")))) {
    reader.builder.publish(packageObjectKey(name), base);
  }
  inPackage(reader, name, () => reader.readAll(node.field("body")));
}

export function inPackage<T>(reader: Reader, name: string, read: () => T): T {
  const { packages } = reader;
  reader.packages = [name, ...packages];
  const result = reader.contain({ name, receiver: UNKNOWN, public: true }, () =>
    reader.builder.within([namespace(name), inheritedBy(name)], read),
  );
  reader.packages = packages;
  return result;
}

export function readCase(reader: Reader, node: SyntaxNode): void {
  const { type: owner } = reader.container;
  const draft = define(reader, node, { kind: "variable", traits: { value: instance(owner?.value ?? UNKNOWN) } });
  reader.expose(draft);
  reader.expose(draft, classSide(draft.entry.name));
  reader.builder.inside(draft, () => readBases(reader, node.field("extend")));
}

export function readAlias(reader: Reader, node: SyntaxNode): void {
  const draft = define(reader, node, { kind: "class", traits: { alias: true, typeOnly: true } });
  reader.expose(draft);
  reader.inDefinition(draft, typeParameters(node), () => {
    draft.traits.value = reader.type(node.field("type") ?? node.child("upper_bound")?.field("type"));
  });
}

/** A `val`, a `var` or a `given`. */
export function readValue(reader: Reader, node: SyntaxNode): void {
  const { type: owner, scope, name: prefix } = reader.container;
  const written = node.field("type") ?? node.field("return_type");
  const pattern = node.field("pattern") ?? node.field("name");
  const read = (): Expr => {
    for (const list of node.childrenOf("parameters"))
      for (const each of list.childrenOf("parameter")) readParameter(reader, each);
    const declared = reader.type(written);
    const initial = node.field("value") ?? node.field("body");
    if (initial?.type.endsWith("template_body")) {
      reader.inAnonymous(declared.operands[0] ?? UNKNOWN, [declared], () => reader.readAll(initial));
      return declared;
    }
    const given = reader.readFunctional(initial, passedBy(declared));
    return written ? declared : given;
  };
  const isMember = owner !== undefined || scope !== undefined || prefix !== undefined;
  if (!isMember || (pattern && pattern.type !== "identifier")) {
    bindPattern(reader, pattern, read(), true);
    return;
  }
  const name = nameOf(pattern) || `given_${/\w+/.exec(written?.text ?? "")?.[0]}`;
  const draft = define(reader, node, { kind: "variable", name, nameNode: pattern });
  reader.expose(draft);
  reader.inDefinition(draft, typeParameters(node), () => {
    draft.traits.value = reader.inCode(read);
  });
}

function readParameter(reader: Reader, node: SyntaxNode): Parameter<Expr> {
  const [name, written, initial] = [nameOf(node.field("name")), node.field("type"), node.field("default_value")];
  const type = reader.type(written);
  const rest = written?.type === "repeated_parameter_type";
  reader.read(initial);
  reader.builder.declare(name, rest ? library("Seq", [type]) : type);
  return { name, type, optional: initial !== undefined, rest };
}

export function readExtension(reader: Reader, node: SyntaxNode): void {
  const { generics, builder } = reader;
  reader.generics = new Map([...generics, ...typeParameters(node).map(({ name }) => [name, library("Any")] as const)]);
  const subject = node.child("parameters")?.child("parameter");
  const extended = reader.type(subject?.field("type"));
  builder.within([], (scope) => {
    scope.bind(nameOf(subject?.field("name")), extended);
    for (const each of node.parts) if (each.type.startsWith("function_de")) readFunction(reader, each, extended);
  });
  reader.generics = generics;
}

/** A method with several parameter lists takes the first, and gives a function of the next. One with none is read like a field. */
export function readFunction(reader: Reader, node: SyntaxNode, extended?: Expr): void {
  const { container, builder } = reader;
  const { type: owner } = container;
  const constructs = owner && node.field("name")?.text === "this";
  const kind = owner || container.scope ? "method" : "function";
  const draft = define(reader, node, { kind, ...(constructs && { name: owner.entry.name }) });
  const { traits } = draft;
  if (constructs) builder.addConstructor(owner, draft);
  else reader.expose(draft);
  if (extended) reader.expose(draft, extensionKey(draft.entry.name));
  traits.owner = extended;
  traits.implements = container.base;
  traits.neverOverrides ||= extended !== undefined || has(node, /^private$/);
  reader.inDefinition(draft, typeParameters(node), () =>
    reader.inCode(() => {
      const [first, ...rest] = node.childrenOf("parameters").flatMap((list) => {
        const parameters = list.childrenOf("parameter").map((each) => readParameter(reader, each));
        return list.child("implicit") || list.child("using") ? [] : [parameters];
      });
      traits.parameters = first;
      if (!first) traits.property = true;
      const written = node.field("return_type");
      const declared = reader.type(written);
      const given = reader.readFunctional(node.field("body"), passedBy(declared));
      const typesOf = (list: Parameter<Expr>[]): Expr[] => list.map(({ type }) => type ?? UNKNOWN);
      traits.value = rest.reduceRight((result, list) => lambda(result, typesOf(list)), written ? declared : given);
    }),
  );
}
