import {
  awaited,
  classOf,
  type Expr,
  element,
  index,
  instance,
  library,
  member,
  superOf,
  UNKNOWN,
  union,
} from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { readAssignment } from "./assignments.ts";
import { readCall, readElement } from "./calls.ts";
import { defineType } from "./classes.ts";
import { readFunction } from "./functions.ts";
import { withDocumentedType } from "./jsdoc.ts";
import { maskedImport } from "./mask.ts";
import { importModule } from "./modules.ts";
import { narrow } from "./narrowing.ts";
import { firstPart, stringValue } from "./nodes.ts";
import { readObject } from "./objects.ts";
import type { Hint, Reader } from "./reader.ts";
import { readDeclaration } from "./statements.ts";
import { readType, readTypeArguments } from "./types.ts";

const NO_HINT: Hint = {};
/** A short array literal is often a pair or a triple, whose places have types of their own. */
const MAX_TUPLE = 4;

/** The value of an expression. Records the calls and uses in it. */
export function readExpression(reader: Reader, node: SyntaxNode | undefined, hint: Hint = NO_HINT): Expr {
  if (!node) return UNKNOWN;
  const { builder } = reader;
  switch (node.type) {
    case "identifier":
    case "shorthand_property_identifier":
    case "member_expression":
    case "nested_identifier": {
      const value = readCallee(reader, node);
      return builder.use(value, node.field("property") ?? node);
    }
    case "this":
      return reader.receiver.value;
    case "super":
      return reader.receiver.owner ? superOf(reader.receiver.owner.value) : UNKNOWN;
    case "string":
      return library("String");
    case "number":
      return library("Number");
    case "true":
    case "false":
      return library("Boolean");
    case "regex":
      return library("RegExp");
    case "template_string":
      readParts(reader, node);
      return library("String");
    case "call_expression":
    case "new_expression":
      return readCall(reader, node);
    case "arrow_function":
    case "function_expression":
    case "generator_function":
      return readFunction(reader, node, hint);
    case "class":
      return defineType(reader, node, {
        name: node.field("name")?.text ?? "class",
        nameNode: node.field("name"),
        node,
        public: false,
      }).value;
    case "object":
      return readObject(reader, node, hint);
    case "array":
      return readArray(reader, node, hint);
    case "subscript_expression": {
      const object = readExpression(reader, node.field("object"));
      const key = node.field("index");
      readExpression(reader, key);
      const name = stringValue(key);
      if (name !== undefined) return builder.use(member(object, name), node);
      return index(object, key?.type === "number" && /^\d$/.test(key.text) ? Number(key.text) : -1);
    }
    case "assignment_expression":
      return readAssignment(reader, node);
    case "augmented_assignment_expression":
      if (/^[|&?]{2}=/.test(node.field("operator")?.type ?? "")) return readAssignment(reader, node);
      return readParts(reader, node);
    case "binary_expression":
      return readBinary(reader, node, hint);
    case "ternary_expression": {
      const condition = node.field("condition");
      readExpression(reader, condition);
      const yes = readWhen(reader, condition, true, node.field("consequence"), hint);
      return union([yes, readWhen(reader, condition, false, node.field("alternative"), hint)]);
    }
    case "await_expression":
      return awaited(readExpression(reader, firstPart(node)));
    case "parenthesized_expression":
      return withDocumentedType(reader, node, readExpression(reader, firstPart(node), hint));
    case "non_null_expression":
      return readExpression(reader, firstPart(node), hint);
    case "sequence_expression":
      return node.parts.map((part) => readExpression(reader, part)).at(-1) ?? UNKNOWN;
    case "as_expression":
    case "satisfies_expression":
    case "type_assertion":
      return readAssertion(reader, node, hint);
    case "instantiation_expression":
      return instance(readExpression(reader, firstPart(node)), readTypeArguments(reader, node));
    case "jsx_opening_element":
    case "jsx_self_closing_element":
      return readElement(reader, node);
    case "jsx_closing_element":
    case "jsx_namespace_name":
      return UNKNOWN;
    default:
      return node.children.length === 0 || readDeclaration(reader, node, node) ? UNKNOWN : readParts(reader, node);
  }
}

/** The value of an expression, without recording a use of the name that it ends in. */
export function readCallee(reader: Reader, node: SyntaxNode | undefined): Expr {
  switch (node?.type) {
    case "identifier":
    case "type_identifier":
    case "shorthand_property_identifier": {
      const name = node.text;
      const specifier = maskedImport(name);
      if (specifier !== undefined) return importModule(reader, specifier, node);
      const isExports = name === "exports" && !reader.named.has(name) && !reader.builder.isLocal(name);
      return isExports ? reader.builder.exports.value : reader.builder.name(name);
    }
    case "member_expression":
    case "nested_identifier": {
      const objectNode = node.field("object");
      const name = node.field("property")?.text ?? "";
      if (name === "exports" && objectNode?.text === "module") return reader.builder.exports.value;
      if (name === "prototype") return instance(readCallee(reader, objectNode));
      const object = readExpression(reader, objectNode);
      if (objectNode?.type === "super") return member(object, reader.ownName(name));
      return name === "constructor" ? classOf(object) : member(object, name);
    }
    case "non_null_expression":
    case "parenthesized_expression":
      return readCallee(reader, firstPart(node));
    default:
      return readExpression(reader, node);
  }
}

/** A decorator is a use, and one with arguments a call too. */
export function readDecorators(reader: Reader, decorators: SyntaxNode[]): void {
  for (const decorator of decorators) readParts(reader, decorator);
}

function readParts(reader: Reader, node: SyntaxNode): Expr {
  for (const child of node.children) if (child.isNamed) readExpression(reader, child);
  return UNKNOWN;
}

function readArray(reader: Reader, node: SyntaxNode, { expected, qualifier }: Hint): Expr {
  const hint = { expected: expected && element(expected), qualifier };
  const items = node.parts.map((part) =>
    part.type === "spread_element"
      ? element(readExpression(reader, firstPart(part)))
      : readExpression(reader, part, hint),
  );
  const isTuple = items.length > 1 && items.length <= MAX_TUPLE && !node.child("spread_element");
  return isTuple ? library("tuple", items) : library("Array", [union([...new Set(items)])]);
}

/** Reads an expression that runs only if `condition` comes out as `holds`. */
function readWhen(
  reader: Reader,
  condition: SyntaxNode | undefined,
  holds: boolean,
  node: SyntaxNode | undefined,
  hint: Hint,
): Expr {
  return reader.builder.branch(() => {
    narrow(reader, condition, holds);
    return readExpression(reader, node, hint);
  });
}

function readBinary(reader: Reader, node: SyntaxNode, hint: Hint): Expr {
  const operator = node.field("operator")?.type;
  const leftNode = node.field("left");
  const left = readExpression(reader, leftNode);
  if (operator === "&&") return readWhen(reader, leftNode, true, node.field("right"), hint);
  if (operator === "||" || operator === "??") {
    return union([left, readWhen(reader, leftNode, false, node.field("right"), hint)]);
  }
  const right = readExpression(reader, node.field("right"));
  return operator === "+" && [left, right].some((each) => each.op === "library" && each.data === "String")
    ? library("String")
    : UNKNOWN;
}

function readAssertion(reader: Reader, node: SyntaxNode, hint: Hint): Expr {
  const [valueNode, typeNode] = node.type === "type_assertion" ? node.parts.reverse() : node.parts;
  if (!typeNode) return readExpression(reader, valueNode, hint);
  const type = readType(reader, typeNode);
  const value = readExpression(reader, valueNode, { qualifier: hint.qualifier, expected: type });
  return node.type === "satisfies_expression" || type === UNKNOWN ? value : type;
}
