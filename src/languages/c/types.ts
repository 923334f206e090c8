import type { Builder } from "../../syntax/builder.ts";
import {
  call,
  type Expr,
  element,
  instance,
  lambda,
  library,
  member,
  memberPath,
  namespace,
  UNKNOWN,
  union,
} from "../../syntax/expr.ts";
import { nameSoFar } from "../../syntax/name-so-far.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { tagged } from "./symbols.ts";

export const TEXT: Expr = library("chars");

/** What a declarator says: the name, and what it makes of the type before it. */
export interface Declarator {
  /** It may be qualified. */
  name?: SyntaxNode;
  /** The parameter list's node, where a function is declared. */
  function?: SyntaxNode;
  functionPointer: boolean;
  /** A pointer or a reference. */
  indirect: boolean;
  pointer?: boolean;
  dimensions: number;
  initial?: SyntaxNode;
}

/** No function returns a function, so in `int PREFIX(scan)(char *text)` a macro makes the name. */
function wrappedName(node: SyntaxNode): SyntaxNode | undefined {
  const [only, other] = node.type === "function_declarator" ? parameterNodes(node) : [];
  return other || only?.field("declarator") ? undefined : only?.field("type");
}

export function unwrap(start: SyntaxNode | undefined): Declarator {
  const found: Declarator = { functionPointer: false, indirect: false, dimensions: 0 };
  let node = start;
  while (node?.type.endsWith("_declarator") && node.type !== "structured_binding_declarator") {
    const wrapped = node.parent?.type === "function_declarator" ? wrappedName(node) : undefined;
    if (wrapped) return { ...found, name: wrapped };
    if (node.type === "init_declarator") found.initial = node.field("value");
    else if (node.type.endsWith("array_declarator")) found.dimensions++;
    else if (node.type.endsWith("function_declarator")) found.function = node;
    else if (/(pointer|reference)_declarator$/.test(node.type)) {
      found.functionPointer ||= found.function !== undefined;
      found.function = undefined;
      found.indirect = true;
      found.pointer ||= node.type.endsWith("pointer_declarator");
    }
    const hasField = /(init|array|function|pointer)_declarator$/.test(node.type);
    node = hasField ? node.field("declarator") : node.parts.find((part) => !/^(attribute|ms_call)/.test(part.type));
  }
  found.name = node;
  const last = node && segmentsOf(node).at(-1);
  if (last?.type === "operator_cast") found.function = unwrap(last.field("declarator")).function;
  return found;
}

/** The parts of `a::b<T>::c`. */
export function segmentsOf(node: SyntaxNode): SyntaxNode[] {
  if (node.type === "nested_namespace_specifier") return node.parts.flatMap(segmentsOf);
  if (node.type !== "qualified_identifier") return [node];
  const [scope, name] = [node.field("scope"), node.fields("name").at(-1)];
  return [...(scope ? [scope] : []), ...(name ? segmentsOf(name) : [])];
}

/** One part of a name, without its template arguments. */
export function plainName(node: SyntaxNode): string {
  if (node.type === "operator_cast") return `operator ${lastName(node.field("type"))}`;
  if (node.type === "operator_name") return node.text.replace(/\s+(?=\W)/g, "");
  if (node.type === "dependent_name" && node.parts[0]) return plainName(node.parts[0]);
  return node.type.startsWith("template_") ? (node.field("name")?.text ?? "") : node.text;
}

function lastName(node: SyntaxNode | undefined): string {
  const last = node && segmentsOf(node.type.endsWith("_specifier") ? (node.field("name") ?? node) : node).at(-1);
  return last ? plainName(last) : "";
}

export const isConst = (node: SyntaxNode | undefined): boolean =>
  node?.children.some((child) => child.type === "type_qualifier" && /^const(expr)?$/.test(child.text)) ?? false;

/** The parameter types as text, so that a declaration and its definition can be matched. */
export function shapeOf(declarator: SyntaxNode): string {
  const types = parameterNodes(declarator).map((each) => {
    const { indirect, pointer, dimensions } = unwrap(each.field("declarator"));
    const mark = pointer || dimensions > 0 ? "*" : indirect ? each.field("declarator")?.children[0]?.type : "";
    return `${mark && isConst(each) ? "const " : ""}${lastName(each.field("type"))}${mark}`;
  });
  return `(${types.join()})`;
}

export function parameterNodes(declarator: SyntaxNode | undefined): SyntaxNode[] {
  const nodes = declarator?.field("parameters")?.children ?? [];
  return nodes.filter((each) => /parameter|^\.\.\.$/.test(each.type) && each.text !== "void");
}

/** A name that may be qualified. The classes that qualify it count as used. */
export function nameValue(node: SyntaxNode, builder: Builder): Expr {
  let value = node.text.startsWith("::") ? namespace("") : undefined;
  const segments = segmentsOf(node);
  for (const segment of segments) {
    value = value ? member(value, plainName(segment)) : nameSoFar(builder, plainName(segment));
    if (segment !== segments.at(-1)) builder.use(value, segment);
  }
  return value ?? UNKNOWN;
}

export function templateArguments(node: SyntaxNode, builder: Builder): Expr[] {
  const written = segmentsOf(node).at(-1)?.field("arguments")?.parts ?? [];
  return written.map((each) => typeValue(each, builder));
}

/** Conversions between numbers are implicit, so overloads are told apart only by these kinds. */
function primitive(text: string): Expr {
  if (text === "void") return UNKNOWN;
  return library(text === "bool" || text === "char" ? text : /float|double/.test(text) ? "double" : "int");
}

/** A value of the type. A pointer counts as what it points to. */
export function typeValue(node: SyntaxNode | undefined, builder: Builder): Expr {
  switch (node?.type) {
    case "type_descriptor":
      return typeValue(node.field("type"), builder);
    case "dependent_type":
      return typeValue(node.parts[0], builder);
    case "macro_type_specifier":
      // Such a macro adds attributes to the type that it is given.
      builder.invoke(call(nameSoFar(builder, node.field("name")?.text ?? ""), [UNKNOWN]), node);
      return typeValue(node.field("type"), builder);
    case "primitive_type":
    case "sized_type_specifier":
      return primitive(node.text);
    case "struct_specifier":
    case "union_specifier":
    case "enum_specifier":
    case "class_specifier": {
      const name = node.field("name");
      if (name?.type !== "type_identifier") return typeValue(name, builder);
      return instance(builder.use(builder.name(tagged(name.text)), name));
    }
    case "identifier":
    case "type_identifier":
    case "template_type":
    case "qualified_identifier": {
      const named = instance(builder.use(nameValue(node, builder), node), templateArguments(node, builder));
      const inner = node.type === "qualified_identifier" ? containerType(node, builder) : undefined;
      return inner ? union([inner, named]) : named;
    }
    default:
      return UNKNOWN;
  }
}

/** `std::vector<T>::iterator` and the like, by the elements of the container. */
function containerType(node: SyntaxNode, builder: Builder): Expr | undefined {
  const segments = segmentsOf(node);
  const [holder, last] = segments.slice(-2);
  const isIterator = /^(const_)?(reverse_)?iterator$/.test(last?.text ?? "");
  if (!holder || !(isIterator || last?.text === "value_type")) return undefined;
  const [first = "", ...rest] = segments.slice(0, -1).map(plainName);
  const item = element(instance(memberPath(nameSoFar(builder, first), rest), templateArguments(holder, builder)));
  return isIterator ? library("iterator", [item]) : item;
}

/** A pointer to `char` is a type of its own, which overloads take apart from `char`. */
export const pointedTo = (base: Expr, { pointer, dimensions }: Declarator): Expr =>
  base.op === "library" && base.data === "char" && (pointer || dimensions > 0) ? TEXT : base;

/** The type that a declarator gives its name. In C a subscript changes nothing, so an array is its element. */
export function declaredType(base: Expr, declarator: Declarator, cpp: boolean): Expr {
  if (declarator.functionPointer) return UNKNOWN;
  if (declarator.function) return lambda(base);
  let type = cpp ? pointedTo(base, declarator) : base;
  if (type === TEXT && declarator.dimensions === Number(!declarator.pointer)) return type;
  for (let i = 0; cpp && i < declarator.dimensions; i++) type = library("array", [type]);
  return type;
}
