import type { Builder } from "../../syntax/builder.ts";
import {
  argument,
  awaited,
  call,
  deferred,
  type Expr,
  element,
  index,
  instance,
  lambda,
  library,
  member,
  UNKNOWN,
  union,
} from "../../syntax/expr.ts";
import { nameSoFar } from "../../syntax/name-so-far.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { Macros } from "./macros.ts";
import type { Modules } from "./modules.ts";
import { bindPattern, fieldOf, valueNamed } from "./patterns.ts";
import type { Types } from "./types.ts";

const isItem = (node: SyntaxNode): boolean =>
  /^(use_declaration|extern_crate_declaration|macro_definition)$/.test(node.type) ||
  (node.type.endsWith("_item") && !node.type.endsWith("attribute_item"));

/** A collection or an `Option` with nothing in it, whose type only a later use shows. */
const EMPTY =
  /^(?:(Vec|VecDeque|BinaryHeap|(?:Hash|BTree)(?:Map|Set))::(?:new|default|with_capacity)\(|(vec!\[\]|None)$)/;

/** In an `impl` for a pointer, this is what it points to and not `Self`. */
export const DEREFERENCED = "**self";

export interface Readers {
  builder: Builder;
  modules: Modules;
  types: Types;
  macros: Macros;
}

/** Reads statements and expressions. */
export class BodyReader {
  private readonly builder: Builder;
  private readonly modules: Modules;
  private readonly types: Types;
  private readonly macros: Macros;
  private readonly item: (node: SyntaxNode) => void;
  /** The variables that began empty, with their types and what has been put in each place of those. */
  private readonly filling = new Map<string, { type: string; contents: Expr[][] }>();

  constructor({ builder, modules, types, macros }: Readers, item: (node: SyntaxNode) => void) {
    this.builder = builder;
    this.modules = modules;
    this.types = types;
    this.macros = macros;
    this.item = item;
  }

  read(node: SyntaxNode | undefined): Expr {
    const { builder } = this;
    if (!node) return UNKNOWN;
    switch (node.type) {
      case "attribute_item":
      case "inner_attribute_item":
      case "label":
        return UNKNOWN;
      case "self":
      case "identifier":
      case "scoped_identifier":
        return valueNamed(builder.use(this.callee(node), node), node.field("name")?.text ?? node.text);
      case "generic_function":
        return instance(builder.use(this.callee(node.field("function")), node), this.types.arguments(node));
      case "field_expression":
        return (node.field("field")?.text ?? "").split(".").reduce(fieldOf, this.read(node.field("value")));
      case "call_expression":
        return this.call(node);
      case "struct_expression":
        this.read(node.field("body"));
        return builder.invoke(call(this.types.path(node.field("name"))), node);
      case "macro_invocation":
        return this.macros.invocation(node);
      case "closure_expression":
        return this.closure(node, UNKNOWN);
      case "try_expression":
        return element(this.read(node.parts[0]));
      case "await_expression":
        return awaited(this.read(node.parts[0]));
      case "async_block":
        return library("Future", [this.read(node.child("block"))]);
      case "unary_expression":
        return (node.text === DEREFERENCED && this.types.get(DEREFERENCED)) || this.read(node.parts[0]);
      case "reference_expression":
      case "parenthesized_expression":
      case "unsafe_block":
      case "const_block":
      case "else_clause":
        return this.read(node.parts.at(-1));
      case "expression_statement": {
        const value = this.read(node.parts[0]);
        return node.child(";") ? UNKNOWN : value;
      }
      case "type_cast_expression":
        this.read(node.field("value"));
        return this.types.value(node.field("type"));
      case "index_expression": {
        const [collection = UNKNOWN] = this.all(node);
        return node.child("range_expression") ? collection : index(collection);
      }
      case "tuple_expression":
        return library("tuple", this.all(node));
      case "array_expression":
        return library("Vec", this.all(node).slice(0, 1));
      case "string_literal":
      case "raw_string_literal":
        return library(node.text.startsWith("b") ? "Vec" : "str");
      default:
        return this.control(node);
    }
  }

  bind(pattern: SyntaxNode | undefined, value: Expr): void {
    for (const name of pattern?.text.match(/\w+/g) ?? []) this.filling.delete(name);
    bindPattern(this.builder, this.types, pattern, value);
  }

  private all(node: SyntaxNode): Expr[] {
    return node.parts.filter((part) => part.type !== "attribute_item").map((part) => this.read(part));
  }

  private control(node: SyntaxNode): Expr {
    const { builder } = this;
    switch (node.type) {
      case "block": {
        const read = (): Expr => builder.block("block", () => this.all(node).at(-1) ?? UNKNOWN);
        return node.children.some(isItem) ? this.modules.block(read) : read();
      }
      case "let_declaration":
      case "let_condition": {
        const value = this.read(node.field("value"));
        const type = node.field("type");
        this.read(node.field("alternative"));
        this.bind(node.field("pattern"), type ? this.annotated(type, value) : value);
        if (!type) this.noteEmpty(node.field("pattern"), node.field("value"));
        return UNKNOWN;
      }
      case "assignment_expression": {
        const [, value = UNKNOWN] = this.all(node);
        if (this.filling.get(node.field("left")?.text ?? "")?.type === "Option")
          this.fill(node.field("left"), [element(value)]);
        return UNKNOWN;
      }
      case "if_expression":
      case "while_expression": {
        const first = builder.block("block", () => {
          this.read(node.field("condition"));
          return this.read(node.field("consequence") ?? node.field("body"));
        });
        return union([first, this.read(node.field("alternative"))]);
      }
      case "for_expression": {
        const items = element(this.read(node.field("value")));
        return builder.block("block", () => {
          this.bind(node.field("pattern"), items);
          return this.read(node.field("body"));
        });
      }
      case "match_expression": {
        const subject = this.read(node.field("value"));
        return union((node.field("body")?.childrenOf("match_arm") ?? []).map((arm) => this.arm(arm, subject)));
      }
      default:
        if (isItem(node)) this.item(node);
        else this.all(node);
        return UNKNOWN;
    }
  }

  private noteEmpty(name: SyntaxNode | undefined, value: SyntaxNode | undefined): void {
    const [written, named] = EMPTY.exec(value?.text ?? "") ?? [];
    if (!written || name?.type !== "identifier") return;
    const type = named ?? (written === "None" ? "Option" : "Vec");
    const contents: Expr[][] = type.endsWith("Map") ? [[], []] : [[]];
    this.filling.set(name.text, { type, contents });
    this.builder.bind(
      name.text,
      library(
        type,
        contents.map((values) => deferred(() => union(values))),
      ),
    );
  }

  /** The last values are those that go in, since `insert` may take a position first. */
  private fill(name: SyntaxNode | undefined, values: Expr[]): void {
    const { contents = [] } = this.filling.get(name?.text ?? "") ?? {};
    for (const [i, place] of contents.entries()) place.push(values.at(i - contents.length) ?? UNKNOWN);
  }

  /** `Vec<_>` takes its elements from the value. */
  private annotated(type: SyntaxNode, value: Expr): Expr {
    if (type.text === "Vec<_>") return library("Vec", [element(value)]);
    return this.types.value(type);
  }

  private arm(arm: SyntaxNode, subject: Expr): Expr {
    return this.builder.block("block", () => {
      this.bind(arm.field("pattern"), subject);
      this.read(arm.field("pattern")?.field("condition"));
      return this.read(arm.field("value"));
    });
  }

  /** A closure is a plain block: it sees the variables as they are where it is written, not later ones of the same name. */
  private closure(node: SyntaxNode, before: Expr): Expr {
    return this.builder.block("block", () => {
      const parameters = node.field("parameters")?.children.filter((each) => each.isNamed || each.type === "_") ?? [];
      for (const [i, each] of parameters.entries()) {
        if (each.type === "parameter") this.bind(each.field("pattern"), this.types.value(each.field("type")));
        else this.bind(each, before === UNKNOWN ? UNKNOWN : argument(before, i));
      }
      const result = this.read(node.field("body"));
      return lambda(node.field("return_type") ? this.types.value(node.field("return_type")) : result);
    });
  }

  /** Like `read`, but the last name is not recorded as used, and after a dot it is a method. */
  private callee(node: SyntaxNode | undefined): Expr {
    switch (node?.type) {
      case "self":
      case "identifier":
        return this.types.get(node.text) ? this.types.head(node.text) : nameSoFar(this.builder, node.text);
      case "scoped_identifier":
        return this.types.path(node);
      case "field_expression":
        return member(this.read(node.field("value")), node.field("field")?.text ?? "");
      case "generic_function":
        return instance(this.callee(node.field("function")), this.types.arguments(node));
      default:
        return this.read(node);
    }
  }

  private call(node: SyntaxNode): Expr {
    const target = node.field("function");
    const callee = this.callee(target);
    const args: Expr[] = [];
    for (const each of node.field("arguments")?.parts ?? []) {
      if (each.type === "closure_expression") args.push(this.closure(each, call(callee, args)));
      else if (each.type !== "attribute_item") args.push(this.read(each));
    }
    const named = target?.type === "generic_function" ? target.field("function") : target;
    const name = named?.field("field") ?? named?.field("name") ?? node;
    const result = this.builder.invoke(call(callee, args), name);
    if (name.role === "field" && /^(push(_back|_front)?|insert)$/.test(name.text))
      this.fill(named?.field("value"), args);
    if (name.role === "field" && name.text === "to_string") return library("String");
    if (callee.op !== "instance" || name.role !== "field") return result;
    // These standard methods give the type that is named after them.
    const [method, type = UNKNOWN] = [name.text, callee.operands[1]];
    if (method === "collect" && target?.field("type_arguments")?.text !== "<Vec<_>>") return type;
    return method === "parse" || method.startsWith("downcast") ? union([result, library("Result", [type])]) : result;
  }
}
