import type { Draft } from "../../syntax/builder.ts";
import { type Expr, instance, member, namespace, self } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { Declarations } from "./declarations.ts";
import { ITSELF, nestedIn, TAGS, tagged } from "./symbols.ts";
import { nameValue, plainName, segmentsOf, templateArguments } from "./types.ts";

/** Reads a struct, union, class or enum that has a body. `typedefName` names it where a `typedef` does. */
export function readClass(reader: Declarations, node: SyntaxNode, typedefName?: SyntaxNode): Expr {
  const { context } = reader;
  const { builder } = context;
  const written = node.field("name");
  const segments = written ? segmentsOf(written) : [];
  const tag = segments.at(-1);
  const nameNode = typedefName ?? tag;
  const body = node.field("body");
  if (!nameNode) return readUnnamed(reader, node);
  const whole = typedefName && node.parent ? node.parent : node;
  const draft = builder.define({
    name: plainName(nameNode),
    kind: "class",
    ...reader.extent(whole),
    nameNode,
    body,
    qualifier: segments.slice(0, -1).map(plainName).join("."),
    public: !context.internal && !context.isPrivate,
  });
  if (typedefName) context.add(typedefName.text, draft.value, false);
  const holder = segments.at(-2);
  if (holder) builder.publish(`${nestedIn(plainName(holder))}.${draft.entry.name}`, draft.value);
  // A specialization must not compete with the template that it specializes.
  else if (tag?.type === "type_identifier") {
    // C has one space of tags, however structs nest.
    context.with(context.cpp ? {} : { owner: undefined }, () => {
      context.add(tagged(tag.text), draft.value, false);
      if (tag.text === typedefName?.text) return;
      if (context.cpp) context.add(tag.text, draft.value, false);
      else if (!context.inFunction) builder.publish(`${TAGS}.${tag.text}`, draft.value);
    });
  }
  const outer = written && segments.length > 1 ? reader.qualifiersOf(written) : [];
  reader.withTemplate(draft, whole, () => {
    if (node.type === "enum_specifier") readEnumerators(reader, node, draft);
    else readMembers(reader, node, draft, outer);
  });
  return instance(draft.value);
}

/** `struct Inner;` in a class, where the definition comes later as `struct Outer::Inner`. */
export function declareNested({ context }: Declarations, name: SyntaxNode | undefined): void {
  const { owner, builder } = context;
  if (owner && name) builder.addMember(owner, name.text, member(namespace(nestedIn(owner.entry.name)), name.text));
}

function readMembers(reader: Declarations, node: SyntaxNode, draft: Draft, outer: Expr[]): void {
  const { context } = reader;
  const { builder } = context;
  const bases = node.child("base_class_clause")?.parts.filter((part) => /identifier$|_type$/.test(part.type)) ?? [];
  draft.traits.bases = builder.inside(draft, () =>
    bases.map((base) => instance(nameValue(base, builder), templateArguments(base, builder))),
  );
  builder.addMember(draft, ITSELF, draft.value);
  const receiver = self(draft.value);
  const read = (): void => reader.readAll(node.field("body"));
  context.with(
    { owner: draft, fields: undefined, receiver, isPrivate: node.type === "class_specifier", inFunction: false },
    () => builder.inside(draft, () => (context.cpp ? builder.within([receiver, ...outer], read) : read())),
  );
}

function readEnumerators(reader: Declarations, node: SyntaxNode, type?: Draft): void {
  const { context } = reader;
  const { builder } = context;
  const scoped = node.child("class") ?? node.child("struct");
  const visit = (each: SyntaxNode): void => {
    const nameNode = each.type === "enumerator" && each.field("name");
    if (!nameNode) {
      if (each.type === "enumerator_list" || each.type.startsWith("preproc_")) each.parts.forEach(visit);
      return;
    }
    const traits = { value: type && instance(type.value) };
    const draft = builder.inside(type ?? builder.current, () =>
      builder.define({ name: nameNode.text, kind: "variable", node: each, nameNode, traits }),
    );
    if (type) builder.addMember(type, nameNode.text, draft.value);
    if (!scoped)
      context.with(context.cpp ? {} : { owner: undefined }, () => context.add(nameNode.text, draft.value, true));
    builder.inside(draft, () => reader.code.read(each.field("value")));
  };
  node.parts.forEach(visit);
}

/** A type without a name is no node. Its fields are kept in a scope, unless they belong to the class around it. */
function readUnnamed(reader: Declarations, node: SyntaxNode): Expr {
  const { context } = reader;
  const { builder } = context;
  const scope = builder.newScope();
  if (node.type === "enum_specifier") readEnumerators(reader, node);
  else if (context.owner && !node.parent?.field("declarator")) reader.readAll(node.field("body"));
  else context.with({ fields: scope }, () => reader.readAll(node.field("body")));
  return scope.value;
}
