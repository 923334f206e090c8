import { append, ensure } from "../../graph/collections.ts";
import type { Draft } from "../../syntax/builder.ts";
import { type Expr, element, index, library, UNKNOWN, union } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { readAnnotation } from "./annotations.ts";
import { type Context, isPublic, lastName, stringValue } from "./context.ts";
import { readExpression, readType } from "./expressions.ts";

/** A subscript of one of these on the right of `=` makes the name a type alias. */
const TYPE_FORMS =
  /^(Union|Optional|Annotated|Callable|[Tt]ype|[Ll]ist|[Dd]ict|[Ss]et|[Tt]uple|Sequence|Mapping|Iterable)$/;
const SEQUENCES = new Set(["pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list"]);

export function bindName(name: string, value: Expr, context: Context): void {
  const { builder, routine, owner, level } = context;
  const outer = level === "function" ? routine?.outer.get(name) : undefined;
  const variable = outer === "global" ? context.variables.get(name) : undefined;
  if (variable) builder.yields(variable, value);
  else if (outer === "global") builder.file.bind(name, value);
  else if (outer) builder.assign(name, value);
  else builder.bind(name, value, true);
  if (level === "class" && owner) builder.addMember(owner.draft, name, value);
}

/** Assigns to a name, an attribute, a subscript, or a pattern of them. */
export function assignTo(
  target: SyntaxNode | undefined,
  value: Expr,
  context: Context,
  bind: (name: SyntaxNode, value: Expr) => void = (name, held) => bindName(name.text, held, context),
): void {
  if (!target) return;
  if (target.type === "identifier") {
    bind(target, value);
  } else if (SEQUENCES.has(target.type)) {
    let position = 0;
    for (const part of target.parts) {
      const rest = part.type.startsWith("list_splat");
      if (rest) position = -1;
      if (rest) assignTo(part.parts[0], library("list", [element(value)]), context, bind);
      else assignTo(part, position < 0 ? UNKNOWN : index(value, position++), context, bind);
    }
  } else if (target.type === "as_pattern_target" || target.type === "parenthesized_expression") {
    assignTo(target.parts[0], value, context, bind);
  } else if (target.type === "subscript") {
    readExpression(target, context);
    fill(target.field("value"), library("dict", [UNKNOWN, value]), context);
  } else {
    const [object] = readExpression(target, context).operands;
    if (object && target.type === "attribute") context.builder.assigns(object, lastName(target), value);
    const attribute = ownAttribute(target, context);
    if (attribute && context.owner) append(context.owner.assigned, attribute, value);
  }
}

/** Notes that the variable or attribute `holder` may hold what `collection` holds. */
export function fill(holder: SyntaxNode | undefined, collection: Expr, context: Context): void {
  if (!holder || collection.operands.at(-1) === UNKNOWN) return;
  const { builder, owner } = context;
  const attribute = ownAttribute(holder, context);
  if (attribute && owner) append(owner.filled, attribute, collection);
  if (holder.type !== "identifier" || builder.branch(() => builder.assign(holder.text, collection))) return;
  const variable = context.variables.get(holder.text);
  if (variable) builder.yields(variable, collection);
}

/** The `x` of `self.x`. */
function ownAttribute(node: SyntaxNode, { routine, level }: Context): string | undefined {
  if (node.type !== "attribute" || level !== "function") return undefined;
  const object = node.field("object");
  return object?.type === "identifier" && object.text === routine?.receiver ? lastName(node) : undefined;
}

export function readAssignment(node: SyntaxNode, context: Context): Expr {
  const { builder, owner } = context;
  const left = node.field("left");
  const right = node.field("right");
  const annotation = node.field("type");
  if (context.level !== "function" && left?.type === "identifier") return readVariable(node, left, context);

  const declared = annotation ? readType(annotation, context) : UNKNOWN;
  const value = readExpression(right, context);
  const attribute = left && declared !== UNKNOWN ? ownAttribute(left, context) : undefined;
  if (attribute && owner) {
    owner.declared.add(attribute);
    builder.addMember(owner.draft, attribute, declared);
  }
  if (declared !== UNKNOWN && left?.type === "identifier") builder.declare(left.text, declared);
  else if (context.level === "function") assignTo(left, value, context);
  else assignTo(left, value, context, (name, held) => builder.yields(variableFor(name, node, context), held));
  return value;
}

export function readAugmentedAssignment(node: SyntaxNode, context: Context): void {
  const left = node.field("left");
  readExpression(left, context);
  const added = readExpression(node.field("right"), context);
  if (added.op === "library" && added.operands.length > 0) fill(left, library("list", [element(added)]), context);
}

/** A module's or a class's variable. What its initialiser uses belongs to it. */
function readVariable(node: SyntaxNode, name: SyntaxNode, context: Context): Expr {
  const { builder, owner } = context;
  const right = node.field("right");
  const annotation = node.field("type");
  if (right?.type === "assignment" || rebindsDefinition(name.text, context)) {
    const value = readExpression(right, context);
    if (!rebindsDefinition(name.text, context)) builder.yields(variableFor(name, node, context), value);
    return value;
  }
  return variableFor(name, node, context, (variable) => {
    if (right && (annotation?.text.endsWith("TypeAlias") || isTypeForm(right))) {
      variable.traits.alias = true;
      return readType(right, context);
    }
    const declared = annotation ? readType(annotation, context) : UNKNOWN;
    const value = readExpression(right, context);
    if (right?.type === "call" && lastName(right) === "TypeVar") declareTypeVariable(name.text, right, context);
    if (declared === UNKNOWN) return value;
    if (context.level === "class") owner?.declared.add(name.text);
    return declared;
  }).value;
}

/** `f = wrap(f)` is a decorator written out: the name still stands for the definition. */
function rebindsDefinition(name: string, { builder, level, owner, variables }: Context): boolean {
  const inClass = level === "class" && owner;
  if ((inClass ? owner.variables : variables).has(name)) return false;
  const bound = (inClass ? owner.draft.members : builder.file)?.bindings.get(name);
  return bound?.some((value) => value.op === "def") ?? false;
}

function isTypeForm(node: SyntaxNode): boolean {
  return node.type === "subscript" && TYPE_FORMS.test(lastName(node));
}

function declareTypeVariable(name: string, call: SyntaxNode, context: Context): void {
  const args = call.field("arguments")?.parts.slice(1) ?? [];
  const bounds = args.flatMap((arg) => {
    if (arg.type !== "keyword_argument") return [arg];
    return arg.field("name")?.text === "bound" ? (arg.field("value") ?? []) : [];
  });
  context.typeVariables.set(name, union(bounds.map((bound) => readAnnotation(bound, context))));
}

/** The first assignment to a name defines it. `read` runs before the name is bound, as Python's own order has it. */
function variableFor(name: SyntaxNode, node: SyntaxNode, context: Context, read?: (variable: Draft) => Expr): Draft {
  const { builder, level, owner } = context;
  const variables = level === "class" && owner ? owner.variables : context.variables;
  const isNew = !variables.has(name.text);
  const variable = ensure(variables, name.text, () => {
    const statement = node.parent?.type === "expression_statement" ? node.parent : node;
    const after = statement.parent?.children[statement.position + 1];
    const doc = after?.type === "expression_statement" ? stringValue(after.children[0])?.trim() : undefined;
    const visible = isPublic(name.text, context);
    return builder.define({ name: name.text, kind: "variable", node: statement, nameNode: name, doc, public: visible });
  });
  const reading = () => (read ? read(variable) : UNKNOWN);
  const value = builder.inside(isNew ? variable : builder.current, reading);
  builder.yields(variable, value);
  if (level === "class" && owner) builder.assigns(owner.draft.value, name.text, value);
  if (isNew) bindName(name.text, variable.value, context);
  return variable;
}
