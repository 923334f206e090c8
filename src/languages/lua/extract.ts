import {
  call,
  type Expr,
  element,
  imported,
  index,
  instance,
  library,
  member,
  namespace,
  UNKNOWN,
  union,
} from "../../syntax/expr.ts";
import type { Extractor } from "../../syntax/rules.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { declareClass } from "./annotations.ts";
import {
  addBase,
  fallbackOf,
  isRequire,
  readAssignment,
  readDeclaration,
  readExport,
  readFunction,
  readLiteral,
} from "./definitions.ts";
import { pathOf, Reader, stringOf } from "./reader.ts";

class LuaReader extends Reader {
  read(node: SyntaxNode | undefined): Expr {
    if (!node) return UNKNOWN;
    switch (node.type) {
      case "identifier":
        this.touch(node);
        return this.builder.use(this.named(node), node);
      case "dot_index_expression":
      case "bracket_index_expression":
        return this.builder.use(this.named(node), node.field("field") ?? node);
      case "function_call":
        return this.call(node);
      case "function_definition":
        return readFunction(this, node);
      case "table_constructor":
        return readLiteral(this, node);
      case "parenthesized_expression":
        return this.read(node.parts[0]);
      case "binary_expression": {
        const [left, right] = [this.read(node.field("left")), this.read(node.field("right"))];
        const operator = node.field("operator")?.type;
        if (operator === "or") return union([left, right]);
        return operator === "and" ? right : operator === ".." ? library("string") : UNKNOWN;
      }
      case "string":
        return library("string");
      default:
        this.statement(node);
        return UNKNOWN;
    }
  }

  module(name: SyntaxNode): Expr {
    const specifier = stringOf(name);
    return specifier ? this.builder.imports(imported(specifier), name) : UNKNOWN;
  }

  private statement(node: SyntaxNode): unknown {
    const readParts = (): Expr[] => node.parts.map((each) => this.read(each));
    switch (node.type) {
      case "function_declaration":
        return readDeclaration(this, node);
      case "variable_declaration":
      case "assignment_statement":
        return readAssignment(this, node);
      case "return_statement": {
        const [first, ...rest] = node.parts[0]?.parts ?? [];
        if (this.returned) this.returned.push(this.read(first));
        else if (first) readExport(this, node, first);
        return rest.map((each) => this.read(each));
      }
      case "block":
        // The condition after `until` sees the variables of the block.
        if (/^(repeat_statement|function_)/.test(node.parent?.type ?? "")) return readParts();
        return this.builder.branch(() => this.inBlock(readParts));
      case "for_statement":
      case "repeat_statement":
        return this.inBlock(readParts);
      case "for_generic_clause":
      case "for_numeric_clause": {
        const names = (node.child("variable_list") ?? node).fields("name");
        const source = node.child("expression_list")?.parts[0];
        const walks = /^i?pairs$/.test(source?.field("name")?.text ?? "");
        const item = walks ? element(this.read(source?.field("arguments")?.parts[0])) : UNKNOWN;
        for (const each of walks ? [] : node.parts) {
          if (each.role !== "name" && each.type !== "variable_list") this.read(each);
        }
        for (const [position, { text }] of names.entries()) this.declare(text, position === 1 ? item : UNKNOWN);
        return;
      }
      case "goto_statement":
      case "label_statement":
        return;
      default:
        return readParts();
    }
  }

  /** What a name or an index stands for. It records no use of the last name. */
  private named(node: SyntaxNode): Expr {
    const path = pathOf(node);
    if (path?.length === 1) return this.pathValue(path);
    if (!node.type.endsWith("_index_expression")) return this.read(node);
    const [object, key] = [this.read(node.field("table")), node.field("field")];
    const name = node.type === "dot_index_expression" ? key?.text : stringOf(key);
    if (name === undefined) this.read(key);
    return name === undefined ? index(object) : member(object, name);
  }

  private call(node: SyntaxNode): Expr {
    const { builder } = this;
    const target = node.field("name") ?? node;
    const nodes = node.field("arguments")?.parts ?? [];
    const [first, second] = nodes;
    if (first && isRequire(node) && stringOf(first)) return this.module(first);
    if (first && second && target.text === "setmetatable") return this.setMetatable(first, second);
    if (target.text === "pcall" && first?.text === "require" && second) this.module(second);
    const method = target.field("method");
    const receiver = method && this.read(target.field("table"));
    const callee = receiver && method ? member(receiver, method.text) : target === node ? UNKNOWN : this.named(target);
    const args = nodes.map((each) => this.read(each));
    if (target.text === "assert") return args[0] ?? UNKNOWN;
    return builder.invoke(
      call(callee, receiver ? [receiver, ...args] : args),
      method ?? target.field("field") ?? target,
    );
  }

  /** Makes an object of a class, or gives a class its base. */
  private setMetatable(object: SyntaxNode, meta: SyntaxNode): Expr {
    const [value, fallback] = [this.read(object), fallbackOf(this, meta)];
    const table = this.tableAt(pathOf(object) ?? []);
    if (fallback === UNKNOWN) return value;
    if (table && (!this.returned || table.type)) {
      addBase(table, fallback);
      return value;
    }
    const made = instance(fallback);
    if (object.type === "identifier") this.assign(object.text, made);
    return made;
  }
}

export const lua: Extractor = {
  indented: {
    comment: /^--/,
    filler: "",
    continues: /^((end|else|elseif|until|then|and|or)\b|[)\]}.]|:(?!:))/,
    defines: /^((local +)?function +[\w.:]+|(local +)?[\w.]+ *= *function) *[(<]/,
    // Dialects give types to parameters and results.
    trims: [[/(?<=^[^(]*\bfunction\b[\w.: ]*)[(<](?:.*,\s*\n|\s*\n)*(?:.*\n(?=\s*\)))?.*/, "()"]],
  },
  extract(root, builder): void {
    builder.exports = builder.newScope();
    builder.file.opens.push(namespace(""));
    const reader = new LuaReader(builder, root);
    builder.block("function", () => reader.read(root));
    // A class that is only described has fields, and no methods.
    for (const note of reader.notes.values()) {
      const scope = builder.newScope();
      scope.opens.push(...declareClass(builder, note, scope.value, scope).map((base) => instance(base)));
    }
  },
};
