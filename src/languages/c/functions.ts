import type { Builder, Draft } from "../../syntax/builder.ts";
import { type Expr, self, UNKNOWN } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { Declarations } from "./declarations.ts";
import { readMacroHead } from "./macro-heads.ts";
import { bodyKey, OPERATORS } from "./symbols.ts";
import {
  type Declarator,
  isConst,
  parameterNodes,
  plainName,
  pointedTo,
  segmentsOf,
  shapeOf,
  typeValue,
} from "./types.ts";

const CAPITALS = /^[A-Z][A-Z\d_]+$/;

/** In `END_TEST START_TEST(name) {`, the first macro looks like a type, and the argument like one too. */
function followsMacro(node: SyntaxNode, declarator: Declarator): boolean {
  const [first] = parameterNodes(declarator.function);
  return CAPITALS.test(node.field("type")?.text ?? "") && first !== undefined && !first.field("declarator");
}

export const hasStorage = (node: SyntaxNode, keyword: string): boolean =>
  node.children.some((child) => child.type === "storage_class_specifier" && child.text === keyword);

/** Reads a function's definition or declaration. */
export function readFunction(reader: Declarations, node: SyntaxNode, declarator: Declarator): void {
  const { context } = reader;
  const { builder, owner } = context;
  const segments = declarator.name ? segmentsOf(declarator.name) : [];
  const nameNode = segments.at(-1);
  if (!declarator.name || !nameNode?.text || node.child("delete_method_clause")) return;
  const name = plainName(nameNode);
  const qualifiers = segments.slice(0, -1).map(plainName);
  const body = node.field("body") ?? node.child("try_statement");
  const isStatic = hasStorage(node, "static");
  if (
    !owner &&
    qualifiers.length === 0 &&
    CAPITALS.test(name) &&
    (!node.field("type") || (body && followsMacro(node, declarator)))
  ) {
    if (body) readMacroHead(reader, node, nameNode, body);
    return;
  }
  if (owner && !node.field("type") && !body && CAPITALS.test(name) && name !== owner.entry.name) return;
  const isDeclaration = !body && !node.child("default_method_clause");
  if (isDeclaration && !owner && (qualifiers.length > 0 || reader.isDefinedHere(name, declarator))) return;

  const draft = builder.define({
    name,
    kind: owner || qualifiers.length > 0 ? "method" : "function",
    ...reader.extent(node),
    nameNode,
    body,
    qualifier: qualifiers.join("."),
    public: owner ? !context.isPrivate : !isStatic && !context.internal,
    traits: {
      declaration: isDeclaration,
      constant: isConst(declarator.function),
      shape: context.cpp && declarator.function ? shapeOf(declarator.function) : undefined,
    },
  });
  const constant = declarator.function?.child("type_qualifier") ? " const" : "";
  const key = bodyKey(qualifiers.at(-1) ?? owner?.entry.name ?? context.path.at(-1), name + constant);
  if (isDeclaration) draft.traits.body = key;
  else if (!owner && !isStatic && name !== "main") builder.publish(key, draft.value);
  draft.traits.neverOverrides = isStatic || name === qualifiers.at(-1);
  if (owner && name === owner.entry.name) builder.addConstructor(owner, draft);
  else if (qualifiers.length === 0) context.add(name, draft.value, isStatic || name === "main");

  const written = declarator.name;
  reader.withTemplate(draft, node, () =>
    builder.inside(draft, () => {
      const outer = reader.qualifiersOf(written);
      draft.traits.owner = outer[0];
      const result = pointedTo(typeValue(node.field("type"), builder), declarator);
      inClasses(reader, outer, () => readRest(reader, draft, node, declarator, result));
      if (!owner && qualifiers.length === 0 && /^operator[^\w ]/.test(name))
        publishOperator(builder, draft, declarator);
    }),
  );
}

/** An operator outside a class is an extension of its first operand. */
function publishOperator(builder: Builder, { entry, traits, value }: Draft, declarator: Declarator): void {
  if (traits.generics?.includes(parameterNodes(declarator.function)[0]?.field("type")?.text ?? "")) return;
  traits.owner = traits.parameters?.shift()?.type;
  builder.publish(`${OPERATORS}.${entry.name}`, value);
}

/** Reads with the names of the classes or namespaces in scope that qualify a definition. */
export function inClasses({ context }: Declarations, outer: Expr[], read: () => void): void {
  if (outer[0]) context.with({ receiver: self(outer[0]) }, () => context.builder.within(outer, read));
  else read();
}

function readRest(
  { code, context }: Declarations,
  draft: Draft,
  node: SyntaxNode,
  declarator: Declarator,
  result: Expr,
): void {
  code.inFunction(() => {
    context.variables.inConstMethod = draft.traits.constant === true;
    draft.traits.parameters = code.readParameters(declarator.function);
    // In C, `f()` says nothing about the parameters, and nothing is overloaded.
    if (!context.cpp) draft.traits.parameters.push({ name: "...", rest: true });
    const trailing = typeValue(declarator.function?.child("trailing_return_type")?.parts[0], context.builder);
    for (const each of node.childrenOf("declaration")) code.read(each);
    for (const each of node.child("field_initializer_list")?.parts ?? []) code.readInitializer(each);
    const returned = code.readBody(node.field("body") ?? node.child("try_statement"));
    const declared = trailing === UNKNOWN ? result : trailing;
    const deduced = declared === UNKNOWN && node.field("type")?.type === "placeholder_type_specifier";
    draft.traits.value = deduced ? returned : declared;
  });
}
