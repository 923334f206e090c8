import {
  awaited,
  type Expr,
  element,
  library,
  member,
  memberOrExtension,
  memberPath,
  namespace,
  UNKNOWN,
  union,
} from "../../syntax/expr.ts";
import { extensionKey, NominalReader, type Passed } from "../../syntax/nominal.ts";
import type { Extractor } from "../../syntax/rules.ts";
import { neighbor } from "../../syntax/tokens/rules.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { readLocalFunction, readMembers, readParameters, readVariable } from "./declarations.ts";
import { after, argumentsOf, readCreation, readEach, readLast } from "./expressions.ts";
import { readDirectives } from "./libraries.ts";
import { mask, rewrite } from "./mask.ts";
import { startsType, typeIn, typesIn, typeValue } from "./types.ts";

const isPattern = ({ type }: SyntaxNode): boolean => type.endsWith("_pattern");

class DartReader extends NominalReader {
  type(node: SyntaxNode | undefined): Expr {
    return node ? typeValue(this, node) : UNKNOWN;
  }

  override select(object: Expr, name: string): Expr {
    return memberOrExtension(object, name, member(namespace(""), extensionKey(name)));
  }

  override readAll(node: SyntaxNode | undefined): Expr {
    return readLast(this, node?.children ?? []);
  }

  protected visit(node: SyntaxNode, passed: Passed): Expr {
    const { builder } = this;
    switch (node.type) {
      case "identifier":
      case "identifier_dollar_escaped":
        return builder.isLocal(node.text) ? this.local(node.text, node) : builder.use(this.declared(node.text), node);
      case "this":
        return this.container.receiver;
      case "super":
        return this.inherited();
      case "argument":
      case "named_argument":
      case "parenthesized_expression":
      case "assignable_expression":
      case "assignment_expression":
        return readLast(this, node.children, passed);
      case "unary_expression":
        return node.parts.length === 1 ? this.readAll(node) : this.statement(node);
      case "await_expression":
        return awaited(this.readAll(node));
      case "new_expression":
      case "const_object_expression":
      case "constructor_invocation":
        return readCreation(this, node);
      case "function_expression":
        return this.lambda(() => {
          readParameters(this, node.field("parameters"), passed);
          return this.readAll(node.field("body"));
        });
      case "type_cast_expression":
        readEach(this, node.children.slice(0, -1));
        return this.type(typeIn(node.child("type_cast")));
      case "if_null_expression":
        return union(readEach(this, node.children));
      case "conditional_expression":
      case "if_statement":
      case "if_element":
        return builder.block("block", () => this.condition(node));
      case "switch_statement":
      case "switch_expression":
        return this.switchOn(node);
      case "list_literal": {
        const [written] = typesIn(node.child("type_arguments"));
        const items = readEach(
          this,
          node.children.slice(written ? node.children.findIndex((each) => each.type === "[") : 0),
        );
        return library("List", [written ? this.type(written) : union(items)]);
      }
      case "set_or_map_literal": {
        const types = typesIn(node.child("type_arguments")).map((each) => this.type(each));
        readEach(this, node.children.slice(node.children.findIndex((each) => each.type === "{")));
        return library(types.length === 1 ? "Set" : "Map", types);
      }
      case "string_literal":
        this.readAll(node);
        return library("String");
      default:
        return this.statement(node);
    }
  }

  private statement(node: SyntaxNode): Expr {
    const { builder } = this;
    if (startsType(node)) this.type(node);
    else if (isPattern(node)) this.bindPattern(node, UNKNOWN, false);
    else if (node.type === "annotation") {
      const [first = "", ...rest] = node.field("name")?.text.split(".") ?? [];
      const value = memberPath(this.stored(first), rest);
      if (node.child("arguments")) this.invoke(value, argumentsOf(node), node);
      else builder.use(value, node);
    } else if (node.type === "initialized_variable_definition") {
      for (const each of [node, ...node.childrenOf("initialized_identifier")]) {
        builder.declare(each.child("identifier")?.text ?? "", readVariable(this, typeIn(node), after(each.child("="))));
      }
    } else if (node.type === "pattern_variable_declaration") {
      this.bindPattern(node.parts.find(isPattern), readLast(this, after(node.child("="))), true);
    } else if (node.type === "local_function_declaration") readLocalFunction(this, node);
    else if (node.type === "for_loop_parts" && node.child("in")) this.declareLoop(node);
    else if (node.type === "catch_clause") this.declareCaught(node);
    else if (node.type === "return_statement") {
      const value = this.readAll(node);
      this.returned?.push(value);
    } else if (/^(block|for_statement|for_element|try_statement)$/.test(node.type)) {
      builder.block("block", () => this.readAll(node));
    } else if (!this.isReadWithNeighbor(node)) this.readAll(node);
    return UNKNOWN;
  }

  /** Labels name nothing, and the arguments of a type are read with its name. */
  private isReadWithNeighbor(node: SyntaxNode): boolean {
    return node.type === "label" || (node.type === "type_arguments" && neighbor(node, -1)?.type === "type_identifier");
  }

  private declareLoop(node: SyntaxNode): void {
    const item = element(readLast(this, after(node.child("in"))));
    const name = node.field("name");
    if (name) this.builder.declare(name.text, typeIn(node) ? this.type(typeIn(node)) : item);
    else this.bindPattern(node.parts.find(isPattern), item, true);
  }

  private declareCaught(node: SyntaxNode): void {
    const before = neighbor(node, -1);
    const type = before && startsType(before) ? this.type(before) : UNKNOWN;
    for (const [position, name] of node.child("catch_parameters")?.parts.entries() ?? []) {
      this.builder.declare(name.text, position === 0 ? type : UNKNOWN);
    }
  }

  /** In a declaration a bare name is a new variable, and elsewhere a constant. */
  private bindPattern(node: SyntaxNode | undefined, subject: Expr, declares: boolean): void {
    if (!node) return;
    const value = typeIn(node) ? this.type(typeIn(node)) : subject;
    const names = node.childrenOf("identifier");
    if (node.type === "variable_pattern" || (declares && node.type === "constant_pattern")) {
      for (const { text } of names) this.builder.declare(text, value);
    } else if (node.type === "constant_pattern") {
      const [first, ...rest] = (node.child("qualified") ?? node).childrenOf("identifier");
      if (first) rest.reduce((object, name) => this.builder.use(member(object, name.text), name), this.read(first));
    } else {
      for (const inner of node.parts.filter(isPattern)) {
        const colon = neighbor(inner, -1);
        const label = colon?.type === ":" ? neighbor(colon, -1) : undefined;
        const field = label?.type === "identifier" ? label : label && inner.child("identifier");
        const isField = field && node.type === "object_pattern";
        const held = isField ? this.builder.use(member(value, field.text), field) : UNKNOWN;
        this.bindPattern(inner, /^(null|cast)_/.test(node.type) ? value : held, declares);
      }
    }
  }

  private condition(node: SyntaxNode): Expr {
    const { builder } = this;
    const [then, otherwise] = [node.fields("consequence"), node.fields("alternative")];
    const head = node.children.filter((each) => each.end <= (then[0]?.start ?? node.end));
    const split = head.findIndex(isPattern);
    const subject = readLast(this, split < 0 ? head : head.slice(0, split));
    if (split >= 0) this.bindPattern(head[split], subject, false);
    if (split >= 0) readEach(this, head.slice(split + 1));
    const branch = (nodes: SyntaxNode[], outcome: boolean): Expr =>
      builder.branch(() => {
        for (const each of head) this.assume(each, outcome);
        return readLast(this, nodes);
      });
    const value = union([branch(then, true), branch(otherwise, false)]);
    const last = then[0]?.type === "block" ? then[0].parts.at(-1) : then[0];
    if (last && /^(return|throw|continue|break)\b/.test(last.text)) for (const each of head) this.assume(each, false);
    return value;
  }

  /** Applies the promotions that follow from a condition's outcome. */
  private assume(test: SyntaxNode, outcome: boolean): void {
    if (test.type === (outcome ? "logical_and_expression" : "logical_or_expression")) {
      for (const each of test.parts) this.assume(each, outcome);
    }
    const [name, check] = test.type === "type_test_expression" ? test.parts : [];
    if (name && check?.type === "type_test" && check.parts[0]?.text.endsWith("!") !== outcome) {
      this.builder.narrow(name.text, this.type(typeIn(check)));
    }
  }

  private switchOn(node: SyntaxNode): Expr {
    const subject = this.read(node.field("condition"));
    const cases = (node.child("switch_block") ?? node).parts.filter(({ role }) => role !== "condition");
    const readCase = (each: SyntaxNode): Expr => {
      for (const pattern of each.parts.filter(isPattern)) this.bindPattern(pattern, subject, false);
      return readLast(
        this,
        each.children.filter((child) => !isPattern(child)),
      );
    };
    return union(cases.map((each) => this.builder.block("block", () => readCase(each))));
  }
}

export const dart: Extractor = {
  mask,
  rewrite,
  recovery: {},
  extract(root, builder): void {
    readDirectives(builder, root);
    readMembers(new DartReader(builder), root);
  },
};
