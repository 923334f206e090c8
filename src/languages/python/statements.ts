import { call, type Expr, element, member, UNKNOWN } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { assignTo, bindName } from "./assignments.ts";
import type { Context } from "./context.ts";
import { readClass, readFunction, readTypeAlias } from "./definitions.ts";
import { assuming, instanceOf, narrow, readExpression } from "./expressions.ts";
import { readImport } from "./imports.ts";

const LEAVES_BLOCK = new Set(["return_statement", "raise_statement", "continue_statement", "break_statement"]);

export function readStatement(node: SyntaxNode | undefined, context: Context): void {
  if (!node) return;
  const { builder, routine } = context;
  switch (node.type) {
    case "module":
    case "block":
    case "else_clause":
    case "finally_clause":
    case "try_statement":
    case "with_clause":
    case "with_statement":
    case "ERROR":
      for (const child of node.children) if (child.isNamed) readStatement(child, context);
      break;
    case "decorated_definition":
      readStatement(node.field("definition"), context);
      break;
    case "function_definition":
      readFunction(node, context);
      break;
    case "class_definition":
      readClass(node, context);
      break;
    case "type_alias_statement":
      readTypeAlias(node, context);
      break;
    case "import_statement":
    case "import_from_statement":
      readImport(node, context);
      break;
    case "future_import_statement":
      break;
    case "return_statement": {
      const value = readExpression(node.parts[0], context);
      routine?.returned.push(value);
      break;
    }
    case "if_statement":
      readIf(node, context);
      break;
    case "for_statement":
    case "while_statement":
      readLoop(node, context);
      break;
    case "except_clause":
      builder.branch(() => readHandler(node, context));
      break;
    case "with_item":
      readWithItem(node, context);
      break;
    case "match_statement":
      readMatch(node, context);
      break;
    case "assert_statement":
      readExpression(node, context);
      narrow(node.parts[0], true, context);
      break;
    case "global_statement":
    case "nonlocal_statement":
      for (const name of node.parts) routine?.outer.set(name.text, node.child("global") ? "global" : "nonlocal");
      break;
    default:
      readExpression(node, context);
  }
}

function readIf(node: SyntaxNode, context: Context): void {
  const clauses = [node, ...node.fields("alternative")];
  context.builder.branch(() => {
    for (const clause of clauses) {
      const condition = clause.field("condition");
      readExpression(condition, context);
      assuming(condition, true, context, () =>
        readStatement(clause.field("consequence") ?? clause.field("body"), context),
      );
      narrow(condition, false, context);
    }
  });
  const last = node.field("consequence")?.parts.at(-1);
  if (last && LEAVES_BLOCK.has(last.type)) narrow(node.field("condition"), false, context);
}

function readLoop(node: SyntaxNode, context: Context): void {
  const condition = node.field("condition");
  const iterable = readExpression(node.field("right") ?? condition, context);
  assuming(condition, true, context, () => {
    assignTo(node.field("left"), element(iterable), context);
    readStatement(node.field("body"), context);
  });
  context.builder.branch(() => readStatement(node.field("alternative"), context));
}

function readHandler(node: SyntaxNode, context: Context): void {
  for (const part of node.parts) {
    if (part.type !== "as_pattern") {
      readStatement(part, context);
      continue;
    }
    readExpression(part.parts[0], context);
    assignTo(part.field("alias"), instanceOf(part.parts[0], context), context);
  }
}

function readWithItem(node: SyntaxNode, context: Context): void {
  const item = node.field("value");
  const alias = item?.type === "as_pattern" ? item.field("alias") : undefined;
  const manager = readExpression(alias ? item?.parts[0] : item, context);
  const isAsync = node.parent?.parent?.child("async") !== undefined;
  assignTo(alias, call(member(manager, isAsync ? "__aenter__" : "__enter__")), context);
}

function readMatch(node: SyntaxNode, context: Context): void {
  const subjects = node.fields("subject");
  const [value = UNKNOWN] = subjects.map((subject) => readExpression(subject, context));
  const [subject] = subjects;
  for (const clause of node.field("body")?.childrenOf("case_clause") ?? []) {
    context.builder.branch(() => {
      for (const pattern of clause.childrenOf("case_pattern")) {
        const matched = readPattern(pattern, subjects.length === 1 ? value : UNKNOWN, context);
        if (matched !== value && subjects.length === 1 && subject?.type === "identifier")
          context.builder.narrow(subject.text, matched);
      }
      readExpression(clause.field("guard"), context);
      readStatement(clause.field("consequence"), context);
    });
  }
}

/** Binds what a pattern captures, and gives the value that it matches. */
function readPattern(node: SyntaxNode, value: Expr, context: Context): Expr {
  const { builder } = context;
  const [first, ...rest] = node.parts;
  if (!first) return value;
  switch (node.type) {
    case "case_pattern":
      return readPattern(first, value, context);
    case "dotted_name":
    case "splat_pattern":
      if (rest.length === 0) bindName(first.text, value, context);
      else rest.reduce((object, name) => builder.use(member(object, name.text), name), readExpression(first, context));
      return value;
    case "as_pattern": {
      const matched = readPattern(first, value, context);
      assignTo(rest[0], matched, context);
      return matched;
    }
    case "class_pattern": {
      const matched = instanceOf(first, context);
      builder.use(matched.operands[0] ?? UNKNOWN, first);
      for (const each of rest) readPattern(each, each.child("keyword_pattern") ? matched : UNKNOWN, context);
      return matched;
    }
    case "keyword_pattern":
      for (const each of rest) readPattern(each, builder.use(member(value, first.text), first), context);
      return value;
    default:
      for (const each of node.parts) readPattern(each, UNKNOWN, context);
      return value;
  }
}
