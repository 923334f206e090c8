import {
  awaited,
  classOf,
  type Expr,
  element,
  index,
  instance,
  library,
  member,
  UNKNOWN,
  union,
} from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { readAnnotation } from "./annotations.ts";
import { assignTo, readAssignment, readAugmentedAssignment } from "./assignments.ts";
import { readCall, readLambda } from "./calls.ts";
import { type Context, lastName } from "./context.ts";
import { readStatement } from "./statements.ts";

const STRING = library("str");
const NUMBER = library("int");
/** A longer tuple is read as a list: its positions mean little. */
const MAX_TUPLE = 8;

/** Reports what an expression uses, and gives its value. */
export function readExpression(node: SyntaxNode | undefined, context: Context): Expr {
  if (!node) return UNKNOWN;
  const { builder } = context;
  const read = (child: SyntaxNode | undefined): Expr => readExpression(child, context);
  switch (node.type) {
    case "identifier":
      return builder.use(builder.name(node.text), node);
    case "attribute":
      return builder.use(readAttribute(node, context), node.field("attribute") ?? node);
    case "call":
      return readCall(node, context);
    case "string":
      for (const child of node.children) if (child.type === "interpolation") read(child);
      return STRING;
    case "concatenated_string":
      node.parts.forEach(read);
      return STRING;
    case "integer":
    case "float":
      return NUMBER;
    case "none":
    case "true":
    case "false":
    case "comment":
      return UNKNOWN;
    case "assignment":
      return readAssignment(node, context);
    case "augmented_assignment":
      readAugmentedAssignment(node, context);
      return UNKNOWN;
    case "named_expression": {
      const value = read(node.field("value"));
      assignTo(node.field("name"), value, context);
      return value;
    }
    case "subscript":
      return readSubscript(node, context);
    case "parenthesized_expression":
      return union(node.parts.map(read));
    case "await":
      return awaited(read(node.parts[0]));
    case "boolean_operator":
      return readBoolean(node, context);
    case "conditional_expression": {
      const [then, condition, otherwise] = node.parts;
      read(condition);
      return union([
        assuming(condition, true, context, () => read(then)),
        assuming(condition, false, context, () => read(otherwise)),
      ]);
    }
    case "binary_operator":
      return readBinary(node, context);
    case "list":
    case "set":
      return library(node.type, [union(node.parts.map(read))]);
    case "tuple":
    case "expression_list": {
      const { parts } = node;
      const isFixed = parts.length <= MAX_TUPLE && !node.child("list_splat");
      return isFixed ? library("tuple", parts.map(read)) : library("list", [union(parts.map(read))]);
    }
    case "list_splat":
      return element(read(node.parts[0]));
    case "dictionary":
      return readDictionary(node.parts, context);
    case "list_comprehension":
    case "set_comprehension":
    case "generator_expression":
    case "dictionary_comprehension":
      return readComprehension(node, context);
    case "lambda":
      return readLambda(node, context);
    case "yield": {
      const value = read(node.parts[0]);
      context.routine?.yielded.push(node.child("from") ? element(value) : value);
      return UNKNOWN;
    }
    case "keyword_argument":
      return read(node.field("value"));
    case "ERROR":
      readStatement(node, context);
      return UNKNOWN;
    default:
      for (const child of node.children) if (child.isNamed) read(child);
      return UNKNOWN;
  }
}

/** An attribute, without recording its use. */
export function readAttribute(node: SyntaxNode, context: Context): Expr {
  const object = readExpression(node.field("object"), context);
  const name = lastName(node);
  return name === "__class__" ? classOf(object) : member(object, name);
}

/** An annotation, with the calls that `Annotated` may carry. */
export function readType(node: SyntaxNode, context: Context): Expr {
  const readCalls = (part: SyntaxNode): void => {
    if (part.type === "call") readCall(part, context);
    else part.children.forEach(readCalls);
  };
  readCalls(node);
  return readAnnotation(node, context);
}

/** An instance of the class, or of one of the classes, that `isinstance` or `except` names. It records no use. */
export function instanceOf(node: SyntaxNode | undefined, context: Context): Expr {
  const isGroup = /^(tuple|parenthesized_expression|binary_operator)$/.test(node?.type ?? "");
  if (node && isGroup) return union(node.parts.map((part) => instanceOf(part, context)));
  const [first, ...rest] = node && /^(identifier|attribute|dotted_name)$/.test(node.type) ? node.text.split(".") : [];
  return first ? instance(rest.reduce(member, context.builder.name(first))) : UNKNOWN;
}

/** Reads code that runs only when `condition` has the given truth. */
export function assuming<T>(condition: SyntaxNode | undefined, truth: boolean, context: Context, read: () => T): T {
  return context.builder.branch(() => {
    narrow(condition, truth, context);
    return read();
  });
}

/** Gives variables the types that the `isinstance` tests in a condition prove. */
export function narrow(condition: SyntaxNode | undefined, truth: boolean, context: Context): void {
  if (condition?.type === "not_operator") {
    narrow(condition.field("argument"), !truth, context);
  } else if (condition?.type === "parenthesized_expression" || condition?.child(truth ? "and" : "or")) {
    for (const part of condition.parts) narrow(part, truth, context);
  } else if (truth && condition?.type === "call" && lastName(condition) === "isinstance") {
    const [subject, type] = condition.field("arguments")?.parts ?? [];
    if (subject?.type === "identifier") context.builder.narrow(subject.text, instanceOf(type, context));
  }
}

function readBoolean(node: SyntaxNode, context: Context): Expr {
  const isAnd = node.child("and") !== undefined;
  const left = readExpression(node.field("left"), context);
  const right = assuming(node.field("left"), isAnd, context, () => readExpression(node.field("right"), context));
  return isAnd ? right : union([left, right]);
}

function readBinary(node: SyntaxNode, context: Context): Expr {
  const left = readExpression(node.field("left"), context);
  const right = readExpression(node.field("right"), context);
  if (left === STRING) return STRING;
  const joinsLists = node.child("+") && [left, right].some((side) => side.op === "library" && side.operands.length > 0);
  return joinsLists ? library("list", [union([element(left), element(right)])]) : UNKNOWN;
}

function readSubscript(node: SyntaxNode, context: Context): Expr {
  const collection = readExpression(node.field("value"), context);
  const keys = node.fields("subscript");
  for (const key of keys) readExpression(key, context);
  const [key] = keys;
  if (key?.type === "slice") return collection;
  return index(collection, key?.type === "integer" && /^\d$/.test(key.text) ? Number(key.text) : -1);
}

function readDictionary(items: SyntaxNode[], context: Context): Expr {
  const keys: Expr[] = [];
  const values: Expr[] = [];
  for (const item of items) {
    if (item.type === "pair") {
      keys.push(readExpression(item.field("key"), context));
      values.push(readExpression(item.field("value"), context));
    } else {
      values.push(index(readExpression(item.parts[0], context)));
    }
  }
  return library("dict", [union(keys), union(values)]);
}

function readComprehension(node: SyntaxNode, context: Context): Expr {
  const { builder } = context;
  const [body, ...clauses] = node.parts;
  // The first iterable is read outside, where a variable of the same name is still the outer one.
  const first = readExpression(clauses[0]?.field("right"), context);
  return builder.block("block", () => {
    for (const clause of clauses) {
      if (clause.type === "for_in_clause") {
        const iterable = clause === clauses[0] ? first : readExpression(clause.field("right"), context);
        assignTo(clause.field("left"), element(iterable), context, (name, value) => builder.bind(name.text, value));
      } else {
        readExpression(clause, context);
      }
    }
    return builder.branch(() => {
      for (const clause of clauses) if (clause.type === "if_clause") narrow(clause.parts[0], true, context);
      if (body?.type === "pair") return readDictionary([body], context);
      return library("list", [readExpression(body, context)]);
    });
  });
}
