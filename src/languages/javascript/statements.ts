import { awaited, element, library, UNKNOWN } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { assignName } from "./assignments.ts";
import { defineType } from "./classes.ts";
import { readExpression } from "./expressions.ts";
import { defineFunction } from "./functions.ts";
import { readExport, readImport } from "./modules.ts";
import { narrow } from "./narrowing.ts";
import { firstPart } from "./nodes.ts";
import type { Reader } from "./reader.ts";
import { bindPattern, readVariables } from "./variables.ts";

const EXITS = new Set(["return_statement", "throw_statement", "continue_statement", "break_statement"]);

export function readStatements(reader: Reader, parent: SyntaxNode): void {
  for (const node of parent.children) if (node.isNamed) readStatement(reader, node);
}

export function readStatement(reader: Reader, node: SyntaxNode | undefined): void {
  if (!node) return;
  const { builder } = reader;
  switch (node.type) {
    case "comment":
      break;
    case "import_statement":
      readImport(reader, node);
      break;
    case "export_statement":
      readExport(reader, node);
      break;
    case "return_statement": {
      const result = readExpression(reader, firstPart(node), { expected: reader.frame?.expected });
      reader.frame?.results.push(result);
      break;
    }
    case "if_statement":
      readIf(reader, node);
      break;
    case "statement_block":
    case "switch_body":
      reader.block("block", () => readStatements(reader, node));
      break;
    case "for_statement":
      reader.block("block", () => builder.branch(() => readStatements(reader, node)));
      break;
    case "for_in_statement":
      reader.block("block", () => readForIn(reader, node));
      break;
    case "catch_clause":
      reader.block("block", () => {
        bindPattern(reader, node.field("parameter"), UNKNOWN, (name, value) => builder.bind(name.text, value));
        builder.branch(() => readStatement(reader, node.field("body")));
      });
      break;
    case "switch_case":
    case "switch_default":
    case "while_statement":
    case "try_statement":
      builder.branch(() => readStatements(reader, node));
      break;
    case "expression_statement":
    case "else_clause":
    case "switch_statement":
    case "do_statement":
    case "finally_clause":
    case "labeled_statement":
    case "with_statement":
    case "ERROR":
      readStatements(reader, node);
      break;
    default:
      if (!readDeclaration(reader, node, node)) readExpression(reader, node);
  }
}

/** Gives the names that a declaration binds, or undefined if the node is none. `statement` includes any `export`. */
export function readDeclaration(reader: Reader, node: SyntaxNode, statement: SyntaxNode): string[] | undefined {
  switch (node.type) {
    case "lexical_declaration":
    case "variable_declaration":
    case "using_declaration":
      return readVariables(reader, node, statement);
    case "function_declaration":
    case "generator_function_declaration":
    case "function_signature":
      return readFunctionDeclaration(reader, node, statement);
    case "class_declaration":
    case "abstract_class_declaration":
    case "interface_declaration":
    case "enum_declaration":
    case "type_alias_declaration": {
      const nameNode = node.field("name");
      if (!nameNode) return [];
      reader.bind(defineType(reader, node, { name: nameNode.text, nameNode, node: statement, public: false }));
      return [nameNode.text];
    }
    case "ambient_declaration": {
      const inner = firstPart(node);
      return inner?.type === "statement_block"
        ? readNamespace(reader, undefined, inner)
        : inner && readDeclaration(reader, inner, statement);
    }
    case "module":
    case "internal_module":
      return readNamespace(reader, node.field("name"), node.field("body"));
    case "import_alias": {
      const [name, target] = node.parts;
      reader.builder.bind(name?.text ?? "", readExpression(reader, target));
      return name ? [name.text] : [];
    }
    default:
      return undefined;
  }
}

/** A function and the overload signatures before it are one definition. */
function readFunctionDeclaration(reader: Reader, node: SyntaxNode, statement: SyntaxNode): string[] {
  const nameNode = node.field("name");
  if (!nameNode) return [];
  const name = nameNode.text;
  if (node.type === "function_signature" && declaredFunction(neighbour(statement, 1), name)) return [];
  const overloads: SyntaxNode[] = [];
  let first = statement;
  for (let earlier = neighbour(statement, -1); earlier; earlier = neighbour(earlier, -1)) {
    const signature = declaredFunction(earlier, name);
    if (signature?.type !== "function_signature") break;
    overloads.unshift(signature);
    first = earlier;
  }
  const spec = { name, nameNode, node: statement, first, public: false };
  reader.bind(defineFunction(reader, node, { ...spec, kind: "function" }, { overloads }), !reader.isTyped);
  return [name];
}

function neighbour(node: SyntaxNode, step: number): SyntaxNode | undefined {
  const siblings = node.parent?.children ?? [];
  let at = node.position + step;
  while (siblings[at]?.isComment) at += step;
  return siblings[at];
}

function declaredFunction(node: SyntaxNode | undefined, name: string): SyntaxNode | undefined {
  if (node?.type === "export_statement" || node?.type === "ambient_declaration") {
    return declaredFunction(firstPart(node), name);
  }
  return node?.type.includes("function") && node.field("name")?.text === name ? node : undefined;
}

function readNamespace(reader: Reader, nameNode: SyntaxNode | undefined, body: SyntaxNode | undefined): string[] {
  const { builder } = reader;
  const [name, ...nested] = nameNode && nameNode.type !== "string" ? nameNode.text.split(".") : [];
  // A namespace may be declared in parts, and each part sees the others.
  let value = builder.within(name && nested.length === 0 ? [builder.name(name)] : [], (scope) => {
    if (body) readStatements(reader, body);
    return scope.value;
  });
  if (nameNode?.type === "string") reader.declaredModules.push(value);
  for (const part of nested.reverse()) {
    const outer = builder.newScope();
    outer.bind(part, value);
    value = outer.value;
  }
  if (name) builder.bind(name, value);
  return name ? [name] : [];
}

function readIf(reader: Reader, node: SyntaxNode): void {
  const condition = node.field("condition");
  const consequence = node.field("consequence");
  readExpression(reader, condition);
  for (const [holds, branch] of [[true, consequence] as const, [false, node.field("alternative")] as const]) {
    reader.builder.branch(() => {
      if (branch) narrow(reader, condition, holds);
      readStatement(reader, branch);
    });
  }
  const last = consequence?.type === "statement_block" ? consequence.parts.at(-1) : consequence;
  if (EXITS.has(last?.type ?? "")) narrow(reader, condition, false);
}

function readForIn(reader: Reader, node: SyntaxNode): void {
  const { builder } = reader;
  const collection = readExpression(reader, node.field("right"));
  const item = node.field("operator")?.type === "in" ? library("String") : element(collection);
  const kind = node.field("kind")?.type;
  builder.branch(() => {
    bindPattern(reader, node.field("left"), node.child("await") ? awaited(item) : item, (name, value) => {
      if (kind) builder.bind(name.text, value, kind === "var");
      else assignName(reader, name, value);
    });
    readStatement(reader, node.field("body"));
  });
}
