import type { DefinitionSpec, Draft } from "../../syntax/builder.ts";
import { type Expr, instance, member, self, UNKNOWN } from "../../syntax/expr.ts";
import type { Parameter } from "../../syntax/facts.ts";
import { extensionKey, type NominalReader, passedBy } from "../../syntax/nominal.ts";
import { neighbor } from "../../syntax/tokens/rules.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { after, construct, readDelegation, readEach, readLast } from "./expressions.ts";
import { functionType, startsType, typeIn, typeName, typeParameters, typesIn } from "./types.ts";

const TYPE = /^(class_definition|(mixin|enum|extension|extension_type)_declaration|type_alias)$/;
const DIRECTIVE = /^(library_name|import_or_export|part(_of)?_directive|script_tag|[{},])$/;

const isSignature = ({ type }: SyntaxNode): boolean => type.endsWith("_signature");

/** The siblings that make one declaration, from its first annotation to its body or semicolon. */
type Run = [SyntaxNode, ...SyntaxNode[]];

/** Reads a file or the body of a type. A declaration's annotations, header and body are siblings there. */
export function readMembers(reader: NominalReader, holder: SyntaxNode | undefined): void {
  let run: SyntaxNode[] = [];
  for (const node of holder?.children ?? []) {
    if (node.isComment) continue;
    const isWhole = TYPE.test(node.type) || node.type === "enum_constant";
    if (DIRECTIVE.test(node.type) || node.type === "ERROR") {
      run = [];
      continue;
    }
    run.push(node);
    if (!isWhole && node.type !== ";" && node.type !== "function_body") continue;
    if (node.type === "enum_constant") readConstant(reader, node);
    else if (isWhole) readType(reader, node);
    else readRun(reader, run as Run);
    run = [];
  }
}

function readRun(reader: NominalReader, run: Run): void {
  const nodes = run.flatMap((each) => (/^(declaration|method_signature)$/.test(each.type) ? each.children : [each]));
  const signature = nodes.find(isSignature);
  if (signature) {
    readFunction(reader, signature, run, nodes);
    return;
  }
  const list = nodes.find(({ type }) => type.endsWith("_list"))?.parts ?? [];
  const type = nodes.find(startsType);
  for (const [position, each] of list.entries()) {
    const nameNode = each.child("identifier") ?? each;
    const draft = add(reader, run, nameNode.end, {
      kind: "variable",
      nameNode,
      first: position === 0 ? run[0] : each,
      node: position === list.length - 1 ? run.at(-1) : each,
    });
    draft.traits.value = reader.builder.inside(draft, () =>
      reader.inCode(() => readVariable(reader, type, after(each.child("=")))),
    );
  }
}

export function readVariable(reader: NominalReader, type: SyntaxNode | undefined, initial: SyntaxNode[]): Expr {
  const declared = reader.type(type);
  const given = readLast(reader, initial, passedBy(declared));
  return type ? declared : given;
}

/** Defines what a run declares, and makes it known. Its header ends at `end`. */
function add(
  reader: NominalReader,
  run: Run,
  end: number,
  spec: Pick<DefinitionSpec, "kind"> & Partial<DefinitionSpec>,
  exposes = true,
): Draft {
  const { builder, container } = reader;
  const nodes = run.length === 1 ? run[0].children : run;
  const annotations = nodes.filter(({ type }) => type.endsWith("annotation"));
  const start = nodes.find((each) => !annotations.includes(each) && !each.isComment)?.start;
  const name = spec.name ?? spec.nameNode?.text ?? "";
  const draft = reader.define({
    first: run[0],
    ...spec,
    name,
    node: spec.node ?? run.at(-1) ?? run[0],
    signature: run[0].source.text.slice(start, end).replace(/[\s;]+$/, ""),
    decorators: annotations.map((each) => each.field("name")?.text ?? ""),
    public: !name.startsWith("_"),
  });
  builder.inside(draft, () => readEach(reader, annotations));
  if (!exposes) return draft;
  if (container.name === "" && !container.type)
    for (const scope of [builder.file, builder.exports]) scope.bind(name, draft.value);
  else reader.expose(draft);
  // An extension's members are found by the receiver's type, wherever the extension is.
  if (container.base && !/^static\b/.test(draft.entry.signature)) {
    Object.assign(draft.traits, { owner: container.base, neverOverrides: true });
    builder.publish(extensionKey(name), draft.value);
  }
  return draft;
}

/** Members are sought in the mixins, last first, then in the superclass and the interfaces. */
function baseNodes(node: SyntaxNode): SyntaxNode[] {
  const application = node.child("mixin_application_class")?.child("mixin_application");
  const superclass = node.child("superclass") ?? application;
  const mixins = typesIn((superclass ?? node).child("mixins")).reverse();
  const listed = /^(mixin|extension_type)_declaration$/.test(node.type) ? typesIn(node) : [];
  return [...mixins, ...typesIn(superclass), ...listed, ...typesIn((application ?? node).child("interfaces"))];
}

function readType(reader: NominalReader, node: SyntaxNode): void {
  if (node.type === "type_alias") {
    readAlias(reader, node);
    return;
  }
  const body = node.children.find(({ type }) => type.endsWith("_body"));
  const nameNode = (node.child("mixin_application_class") ?? node).child("identifier");
  const isExtension = node.type === "extension_declaration";
  const name = nameNode?.text ?? `on ${typeIn(node)?.text}`;
  const draft = add(reader, [node], body?.start ?? node.end, { kind: "class", name, nameNode, body });
  reader.inDefinition(draft, typeParameters(node), () => {
    draft.traits.bases = baseNodes(node).map((each) => instance(...typeName(reader, each)));
    const base = isExtension ? reader.type(typeIn(node)) : UNKNOWN;
    reader.inType(draft, (scope) => {
      const wrapped = node.field("representation");
      if (wrapped) reader.builder.addMember(draft, wrapped.field("name")?.text ?? "", reader.type(typeIn(wrapped)));
      if (!isExtension) return readMembers(reader, body);
      scope.opens.push(base);
      reader.contain({ ...reader.container, base, receiver: base }, () => readMembers(reader, body));
    });
  });
}

function readAlias(reader: NominalReader, node: SyntaxNode): void {
  const parameters = node.child("formal_parameter_list");
  const types = typesIn(node);
  const nameNode = parameters ? types.at(-1) : types[0];
  const draft = add(reader, [node], node.end, { kind: "class", nameNode, traits: { alias: true } });
  reader.inDefinition(draft, typeParameters(node), () => {
    draft.traits.value = parameters ? functionType(reader, node, parameters) : reader.type(types[1]);
  });
}

function readConstant(reader: NominalReader, node: SyntaxNode): void {
  const owner = reader.container.type?.value ?? UNKNOWN;
  const draft = add(reader, [node], node.end, { kind: "variable", nameNode: node.field("name") });
  draft.traits.value = instance(owner);
  if (node.child("arguments") ?? node.child("argument_part"))
    reader.builder.inside(draft, () => construct(reader, owner, node));
}

/** Declares the parameters, and gives them. `untyped` gives the value of one that has no type. */
export function readParameters(
  reader: NominalReader,
  list: SyntaxNode | undefined,
  untyped: (position: number) => Expr = () => UNKNOWN,
): Parameter<Expr>[] {
  const optional = list?.child("optional_formal_parameters");
  const nodes = [list, optional].flatMap((each) => each?.childrenOf("formal_parameter") ?? []);
  return nodes.map((node, position) => {
    const field = node.child("constructor_param") ?? node.child("super_formal_parameter");
    const name = (field ?? node).child("identifier")?.text ?? "";
    const own = node.child("formal_parameter_list");
    const written = own ? functionType(reader, node, own) : typeIn(field ?? node) && reader.type(typeIn(field ?? node));
    const type = written ?? (field ? member(reader.container.receiver, name) : untyped(position));
    const equals = neighbor(node);
    if (equals?.type === "=") readEach(reader, after(equals));
    reader.builder.declare(name, type);
    return { name, type, optional: node.parent === optional };
  });
}

export function readLocalFunction(reader: NominalReader, node: SyntaxNode): void {
  const [signature, body] = node.child("lambda_expression")?.parts ?? [];
  if (signature && body) readFunction(reader, signature, [signature, body], [signature, body]);
}

/** A function, a method, an accessor, an operator or a constructor. */
function readFunction(reader: NominalReader, signature: SyntaxNode, run: Run, nodes: SyntaxNode[]): void {
  const { type: owner } = reader.container;
  const constructs = owner && signature.type.includes("constructor");
  const names = signature.childrenOf("identifier");
  const operator = signature.child("operator");
  const nameNode = operator ? neighbor(operator) : names.at(-1);
  const whole = nodes.find(({ type }) => type === "function_body");
  const body = whole?.child("block") ?? whole;
  const isUnnamed = constructs && names.length === 1;
  const draft = add(reader, run, signature.end, { kind: owner ? "method" : "function", nameNode, body }, !isUnnamed);
  const { traits } = draft;
  if (isUnnamed) reader.builder.addConstructor(owner, draft);
  if (constructs || nodes.some(({ type }) => type === "static")) traits.neverOverrides = true;
  if (/^[gs]etter/.test(signature.type)) Object.assign(traits, { property: true, shape: signature.type });
  reader.inDefinition(draft, typeParameters(signature), () =>
    reader.inCode(() => {
      traits.parameters = readParameters(reader, signature.child("formal_parameter_list"));
      const result = reader.type(typeIn(signature));
      // The type of a redirecting factory is the constructor that it leads to.
      if (constructs && result !== UNKNOWN) reader.invoke(result.operands[0] ?? UNKNOWN, [], signature);
      for (const each of nodes)
        if (each.type === "initializers" || each.type === "redirection") readInitializers(reader, each);
      const value = readLast(reader, whole?.children ?? [], passedBy(result));
      traits.value = constructs ? self(owner.value) : typeIn(signature) ? result : value;
    }),
  );
}

function readInitializers(reader: NominalReader, node: SyntaxNode): void {
  for (const each of node.type === "redirection" ? [node] : node.parts) {
    const field = each.child("field_initializer");
    if (field) readEach(reader, after(field.child("=")));
    else if (each.child("arguments")) readDelegation(reader, each);
    else reader.read(each);
  }
}
