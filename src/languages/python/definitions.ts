import type { DefinitionKind } from "../../graph/types.ts";
import type { Draft } from "../../syntax/builder.ts";
import { commentsAbove, dedent } from "../../syntax/docs.ts";
import {
  classOf,
  type Expr,
  element,
  instance,
  lambda,
  library,
  parameter,
  self,
  UNKNOWN,
  union,
} from "../../syntax/expr.ts";
import type { Parameter } from "../../syntax/facts.ts";
import { publishNamesakes } from "../../syntax/namesakes.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { readAnnotation } from "./annotations.ts";
import { bindName } from "./assignments.ts";
import { type ClassContext, type Context, type FunctionContext, isPublic, lastName, stringValue } from "./context.ts";
import { readExpression, readType } from "./expressions.ts";
import { readStatement } from "./statements.ts";

const PROPERTY = /property$|^(setter|getter|deleter|reify|lazy_attribute|declared_attr)$/i;
const IMPLICIT_CLASS_METHODS = new Set(["__new__", "__init_subclass__", "__class_getitem__"]);

export function docstring(body: SyntaxNode | undefined): string | undefined {
  const first = body?.children.find((child) => !child.isComment);
  const text = first?.type === "expression_statement" ? stringValue(first.children[0]) : undefined;
  return text === undefined ? undefined : dedent(text);
}

export function parameterName(node: SyntaxNode): string {
  const inner = node.field("name") ?? node.parts[0];
  return inner ? parameterName(inner) : node.text;
}

function decoratorsOf(node: SyntaxNode): SyntaxNode[] {
  if (node.parent?.type !== "decorated_definition") return [];
  return node.parent.childrenOf("decorator").flatMap((decorator) => decorator.parts[0] ?? []);
}

/** Defines a function or class, and reads its decorators and type parameters as part of it. */
function define(node: SyntaxNode, nameNode: SyntaxNode, kind: DefinitionKind, context: Context): Draft {
  const { builder } = context;
  const whole = node.parent?.type === "decorated_definition" ? node.parent : node;
  const body = node.field("body");
  const decorators = decoratorsOf(node);
  const draft = builder.define({
    name: nameNode.text,
    kind,
    node: whole,
    nameNode,
    body,
    signature: node.source.text.slice(node.start, node.child(":")?.start ?? body?.start ?? node.end),
    doc: docstring(body) ?? commentsAbove(whole),
    decorators: decorators.map((each) => (each.field("function") ?? each).text),
    public: isPublic(nameNode.text, context),
  });
  builder.inside(draft, () => {
    for (const decorator of decorators) {
      // In `@size.setter`, `size` is this very property.
      if (decorator.field("object")?.text !== nameNode.text) readExpression(decorator, context);
    }
    declareTypeParameters(node.field("type_parameters"), draft, context);
  });
  return draft;
}

function declareTypeParameters(list: SyntaxNode | undefined, draft: Draft, context: Context): void {
  for (const each of list?.parts ?? []) {
    const [name = each, bound] = each.child("constrained_type")?.parts ?? [];
    context.typeVariables.set(name.text, bound ? readAnnotation(bound, context) : UNKNOWN);
    draft.traits.generics = [...(draft.traits.generics ?? []), name.text];
  }
}

export function readTypeAlias(node: SyntaxNode, context: Context): void {
  const { builder } = context;
  const left = node.field("left")?.parts[0];
  const right = node.field("right");
  const nameNode = left?.type === "generic_type" ? left.parts[0] : left;
  if (nameNode?.type !== "identifier" || !right) return;
  const name = nameNode.text;
  const draft = builder.define({
    name,
    kind: "class",
    node,
    nameNode,
    public: isPublic(name, context),
    traits: { alias: true },
  });
  builder.inside(draft, () => {
    declareTypeParameters(left?.child("type_parameter"), draft, context);
    builder.yields(draft, readType(right, context));
  });
  bindName(name, draft.value, context);
}

export function readClass(node: SyntaxNode, context: Context): void {
  const { builder } = context;
  const nameNode = node.field("name");
  if (!nameNode) return;
  const draft = define(node, nameNode, "class", context);
  const owner: ClassContext = {
    draft,
    variables: new Map(),
    assigned: new Map(),
    filled: new Map(),
    declared: new Set(),
  };
  builder.inside(draft, () => {
    draft.traits.bases = (node.field("superclasses")?.parts ?? []).flatMap((base) => readBase(base, draft, context));
    builder.block("class", () => readStatement(node.field("body"), { ...context, level: "class", owner }));
  });
  addAttributes(owner, context);
  if (context.level === "module") publishNamesakes(builder, draft);
  bindName(nameNode.text, draft.value, context);
}

function readBase(node: SyntaxNode, subclass: Draft, context: Context): Expr[] {
  if (node.type === "subscript") {
    const base = readAnnotation(node, context);
    return /^(Generic|Protocol)$/.test(lastName(node)) ? [] : [base];
  }
  if (node.text === "object") return [];
  const value = readExpression(node, context);
  // A base that a factory makes out of one class, as in `Base.from_class(Other)`, offers the members of that class.
  const [, source, ...others] = node.field("function")?.type === "attribute" ? value.operands : [];
  if (source && others.length === 0) context.builder.addMember(subclass, "__getattr__", lambda(instance(source)));
  return node.type === "keyword_argument" || node.type === "dictionary_splat" ? [] : [value];
}

/** Makes members of the attributes that methods assign. */
function addAttributes({ draft, assigned, filled, declared, variables }: ClassContext, { builder }: Context): void {
  const add = (name: string, values: Expr[]): void => {
    const variable = variables.get(name);
    if (declared.has(name)) return;
    if (variable) builder.yields(variable, union(values));
    else builder.addMember(draft, name, union(values));
  };
  for (const [name, values] of assigned) add(name, values);
  // Filling a collection that a base class made must not hide it.
  for (const [name, values] of filled) if (draft.members?.bindings.has(name)) add(name, values);
}

export function readFunction(node: SyntaxNode, context: Context): void {
  const { builder } = context;
  const nameNode = node.field("name");
  if (!nameNode) return;
  const name = nameNode.text;
  const owner = context.level === "class" ? context.owner?.draft : undefined;
  const marks = decoratorsOf(node).map(lastName);
  const draft = define(node, nameNode, owner ? "method" : "function", context);
  const onClass =
    IMPLICIT_CLASS_METHODS.has(name) || marks.some((mark) => /^class_?(only)?(method|property)$/.test(mark));
  const instanceValue = owner && !marks.includes("staticmethod") ? self(owner.value) : undefined;
  Object.assign(draft.traits, {
    property: owner && marks.some((mark) => PROPERTY.test(mark)),
    declaration: marks.includes("overload"),
    explicitSelf: instanceValue && !onClass,
    neverOverrides: name.startsWith("__") && !name.endsWith("__"),
  });
  const receiver = instanceValue && (onClass ? classOf(instanceValue) : instanceValue);
  builder.inside(draft, () => readRoutine(node, draft, receiver, marks, context));
  bindName(name, draft.value, context);
  if (owner && draft.traits.property) builder.assigns(owner.value, name, draft.traits.value ?? UNKNOWN);
  if (owner && name === "__init__") builder.addConstructor(owner, draft);
}

function readRoutine(
  node: SyntaxNode,
  draft: Draft,
  receiver: Expr | undefined,
  marks: string[],
  context: Context,
): void {
  const { builder } = context;
  const nodes = (node.field("parameters")?.parts ?? []).filter((each) => !each.type.endsWith("_separator"));
  const first = receiver && !nodes[0]?.text.startsWith("*") ? nodes.shift() : undefined;
  const parameters = nodes.map((each) => readParameter(each, context));
  const result = node.field("return_type");
  const declared = result ? readType(result, context) : UNKNOWN;
  const shadowsReceiver = parameters.some((each) => each.name === context.routine?.receiver);
  const inherited = context.level === "function" && !shadowsReceiver ? context.routine?.receiver : undefined;
  const routine: FunctionContext = {
    receiver: first ? parameterName(first) : inherited,
    returned: [],
    yielded: [],
    outer: new Map(),
  };
  draft.traits.parameters = parameters;
  builder.block("function", () => {
    if (first && receiver) builder.bind(parameterName(first), receiver);
    for (const [i, { name, type, rest, keywords }] of parameters.entries()) {
      if (keywords) builder.bind(name, library("dict", [UNKNOWN, type ?? UNKNOWN]));
      else if (rest) builder.bind(name, library("list", [type ?? UNKNOWN]));
      else if (type) builder.declare(name, type);
      else builder.bind(name, parameter(draft.value, i));
    }
    readStatement(node.field("body"), { ...context, level: "function", routine });
  });
  const seen = routine.yielded.length > 0 ? library("Iterator", [union(routine.yielded)]) : union(routine.returned);
  const value = declared === UNKNOWN ? seen : declared;
  const isManager = marks.some((mark) => mark.endsWith("contextmanager"));
  builder.yields(draft, isManager ? library("ContextManager", [element(value)]) : value);
}

function readParameter(node: SyntaxNode, context: Context): Parameter<Expr> {
  const annotation = node.field("type");
  const initial = node.field("value");
  const type = annotation ? readType(annotation, context) : UNKNOWN;
  return {
    name: parameterName(node),
    type: type === UNKNOWN ? undefined : type,
    initial: initial && readExpression(initial, context),
    rest: node.text.startsWith("*"),
    keywords: node.text.startsWith("**"),
  };
}
