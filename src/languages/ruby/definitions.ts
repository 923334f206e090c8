import type { Draft } from "../../syntax/builder.ts";
import { commentsAbove } from "../../syntax/docs.ts";
import { type Expr, lambda, library, parameter, UNKNOWN, union } from "../../syntax/expr.ts";
import { classSide, EXTENDED_BY, type Parameter } from "../../syntax/facts.ts";
import { publishNamesakes } from "../../syntax/namesakes.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { BodyReader } from "./code.ts";
import { blockMethod, constantPath, memberKey, newPlace, qualifiedName, selfAt } from "./place.ts";

/** The grammar puts the comments above a body's first statement outside the body. */
export function docOf(node: SyntaxNode): string {
  const { parent } = node;
  const startsParent = parent?.start === node.start && parent.type === "body_statement";
  const wrapped = parent?.type === "argument_list" && parent.parent;
  return wrapped ? docOf(wrapped) : commentsAbove(startsParent ? parent : node);
}

/** Whether a body only gives a namespace to what it holds. */
function isWrapper(node: SyntaxNode): boolean {
  const statements = node.field("body")?.parts ?? [];
  const isNested = (each: SyntaxNode): boolean => each.type === "class" || each.type === "module";
  const loads = (each: SyntaxNode): boolean => /^(require|require_relative)$/.test(each.field("method")?.text ?? "");
  return (
    !node.field("superclass") && statements.some(isNested) && statements.every((each) => isNested(each) || loads(each))
  );
}

/** Gives a constant its place. It is a member too, so that subclasses see it. */
function addConstant(code: BodyReader, draft: Draft, path: string[]): void {
  const { builder, place } = code;
  builder.publish(qualifiedName(path, place), draft.value);
  if (!place.owner || path.length > 1) return;
  builder.addMember(place.owner, classSide(draft.entry.name), draft.value);
  // By convention, including a module extends the class with the module's `ClassMethods`.
  if (draft.entry.name === "ClassMethods") builder.addMember(place.owner, EXTENDED_BY, draft.value);
}

function defineConstant(
  code: BodyReader,
  node: SyntaxNode,
  written: SyntaxNode,
  kind: "class" | "variable",
  body?: SyntaxNode,
): Draft {
  const path = constantPath(written) ?? [written.field("name")?.text ?? written.text];
  return code.builder.define({
    name: path.at(-1) ?? "",
    kind,
    node,
    nameNode: written.field("name") ?? written,
    body,
    qualifier: path.slice(0, -1).filter(Boolean).join("."),
    signature:
      node.type === "assignment"
        ? undefined
        : node.source.text.slice(node.start, (node.field("superclass") ?? written).end),
    doc: docOf(node),
  });
}

export function readClass(
  code: BodyReader,
  node: SyntaxNode,
  written: SyntaxNode | undefined,
  parent: SyntaxNode | undefined,
  body: SyntaxNode | undefined,
): void {
  if (!written) return;
  const { builder, place } = code;
  const superclass = parent && (constantPath(parent) ? code.constant(parent) : code.read(parent));
  const draft = defineConstant(code, node, written, "class", body);
  const path = constantPath(written) ?? [draft.entry.name];
  const qualified = qualifiedName(path, place);
  draft.traits.bases = superclass ? [superclass] : [];
  if (!isWrapper(node)) {
    draft.traits.partial = qualified;
    publishNamesakes(builder, draft);
    addConstant(code, draft, path);
  }
  builder.inside(draft, () => {
    const inner = { ...newPlace(builder, [qualified, ...place.nesting], draft), superclass };
    code.enter({ place: inner, onClass: true, self: selfAt(inner, true), method: undefined }, () => code.read(body));
  });
}

/** `NAME = value`. With `Struct.new`, `Class.new` or the like, it defines a class. */
export function readConstant(
  code: BodyReader,
  node: SyntaxNode,
  written: SyntaxNode,
  value: SyntaxNode | undefined,
): void {
  const maker = value?.type === "call" ? `${value.field("receiver")?.text}.${value.field("method")?.text}` : "";
  if (/^(::)?((Struct|Class|Module)\.new|Data\.define)$/.test(maker)) {
    const parent = maker.includes("Class") ? value?.field("arguments")?.parts[0] : undefined;
    readClass(code, node, written, parent, value?.field("block")?.field("body"));
    return;
  }
  const draft = defineConstant(code, node, written, "variable");
  addConstant(code, draft, constantPath(written) ?? [draft.entry.name]);
  draft.traits.value = code.builder.inside(draft, () => code.read(value));
}

/** Adds a method to the class that is being read, or to the top level. */
export function addMethod(code: BodyReader, draft: Draft, onClass: boolean): void {
  const { builder, place } = code;
  const { owner, mode } = place;
  const { name } = draft.entry;
  if (!onClass || place.singleton) draft.entry.public = mode !== "private";
  place.methods.set(name, draft);
  draft.traits.neverOverrides = onClass;
  if (!owner) {
    if (code.inBlock || place.singleton) builder.bind(blockMethod(name), draft.value);
    else {
      builder.file.bind(name, draft.value);
      builder.publish(name, draft.value);
    }
    return;
  }
  builder.addMember(owner, memberKey(name, onClass), draft.value);
  if (mode === "module_function" && !onClass) builder.addMember(owner, classSide(name), draft.value);
  if (name === "initialize") builder.addConstructor(owner, draft);
}

export function readMethod(code: BodyReader, node: SyntaxNode): void {
  const { builder, place } = code;
  const nameNode = node.field("name");
  if (!nameNode) return;
  const object = node.field("object");
  const onClass = object !== undefined || place.singleton;
  const draft = builder.define({
    name: nameNode.text,
    kind: place.owner ? "method" : "function",
    node,
    nameNode,
    body: node.field("body"),
    signature: node.source.text.slice(node.start, (node.field("parameters") ?? nameNode).end),
    doc: docOf(node),
  });
  // `def object.name` gives a method to one object, which cannot be followed.
  const isOurs = !object || (!code.method && object.type === "self") || object.text === place.owner?.entry.name;
  if (isOurs) addMethod(code, draft, onClass);
  else draft.traits.neverOverrides = true;
  const self = isOurs ? selfAt(place, onClass) : UNKNOWN;
  builder.inside(draft, () =>
    code.enter({ place, onClass, self, method: draft }, () => {
      draft.traits.parameters = readParameters(code, node, (index) => parameter(draft.value, index));
      const outer = code.yielded;
      code.yielded = [];
      draft.traits.value = code.readBody(node.field("body"));
      // The block is one more parameter, of a function type.
      if (code.yielded.length > 0) {
        draft.traits.parameters.push({ name: "&", optional: true, type: lambda(UNKNOWN, code.yielded.map(union)) });
      }
      code.yielded = outer;
    }),
  );
}

/** Binds the parameters of a method or block. */
export function readParameters(code: BodyReader, node: SyntaxNode, passed: (index: number) => Expr): Parameter<Expr>[] {
  const bindAll = (each: SyntaxNode): void => {
    if (each.type === "identifier") code.bind(each.text, UNKNOWN);
    else each.parts.forEach(bindAll);
  };
  return (node.field("parameters")?.parts ?? []).map((each, index) => {
    const name = (each.field("name") ?? each).text;
    const rest = /splat|forward|block/.test(each.type);
    const initial = each.field("value") && code.read(each.field("value"));
    if (each.type === "destructured_parameter") bindAll(each);
    else code.bind(name, each.type === "splat_parameter" ? library("Array") : rest ? UNKNOWN : passed(index));
    return { name, initial, rest };
  });
}
