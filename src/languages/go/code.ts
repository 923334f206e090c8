import type { Builder } from "../../syntax/builder.ts";
import { call, classOf, type Expr, element, index, instance, library, member, UNKNOWN } from "../../syntax/expr.ts";
import { nameSoFar } from "../../syntax/name-so-far.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { Imports } from "./imports.ts";
import { functionValue, isPredeclared, type Signature, type Types } from "./types.ts";

const BUILT_INS = /^(append|cap|clear|close|complex|copy|delete|imag|len|make|new|panic|print|println|real|recover)$/;
const NAMED_TYPES = new Set(["type_identifier", "qualified_type", "generic_type"]);

/** The type that a literal without one takes from the literal around it. */
interface Implied {
  value: Expr;
  node?: SyntaxNode;
}

/** Reads statements and expressions. A variable keeps the type that it is declared with, so assignments say nothing. */
export class BodyReader {
  private readonly builder: Builder;
  private readonly types: Types;
  private readonly imports: Imports;
  private readonly localType: (declaration: SyntaxNode) => void;

  constructor(builder: Builder, types: Types, imports: Imports, localType: (declaration: SyntaxNode) => void) {
    this.builder = builder;
    this.types = types;
    this.imports = imports;
    this.localType = localType;
  }

  body(node: SyntaxNode | undefined, { parameters, results }: Signature): void {
    this.builder.block("function", () => {
      for (const { name, type = UNKNOWN, rest } of [...parameters, ...results]) {
        this.builder.declare(name, rest ? library("slice", [type]) : type);
      }
      if (node) this.children(node);
    });
  }

  read(node: SyntaxNode | undefined): Expr {
    const { builder } = this;
    if (!node) return UNKNOWN;
    switch (node.type) {
      case "identifier":
        return node.text === "_" ? UNKNOWN : builder.use(nameSoFar(builder, node.text), node);
      case "selector_expression":
        return builder.use(this.callee(node), node.field("field") ?? node);
      case "call_expression":
        return this.call(node);
      case "type_conversion_expression":
        return this.conversion(node);
      case "composite_literal":
        return this.composite(node);
      case "func_literal": {
        const signature = this.types.signature(node);
        this.body(node.field("body"), signature);
        return functionValue(signature);
      }
      case "unary_expression": {
        const operand = this.read(node.field("operand"));
        return node.child("<-") ? element(operand) : operand;
      }
      case "binary_expression": {
        const [left, right] = [this.read(node.field("left")), this.read(node.field("right"))];
        if (/^([=!<>]=|[<>]|&&|\|\|)$/.test(node.field("operator")?.type ?? "")) return UNKNOWN;
        return left === UNKNOWN ? right : left;
      }
      case "index_expression": {
        const operand = this.read(node.field("operand"));
        this.read(node.field("index"));
        return index(operand);
      }
      case "slice_expression":
      case "parenthesized_expression":
      case "variadic_argument":
        return node.parts.map((part) => this.read(part))[0] ?? UNKNOWN;
      case "type_assertion_expression":
        this.read(node.field("operand"));
        return this.types.value(node.field("type"));
      case "interpreted_string_literal":
      case "raw_string_literal":
        return library("string");
      default:
        if (node.type.endsWith("_type") || node.type === "type_identifier") return this.types.value(node);
        this.statement(node);
        return UNKNOWN;
    }
  }

  /** The values that a list of expressions gives to `count` names. */
  values(list: SyntaxNode | undefined, count: number): Expr[] {
    const nodes = list?.type === "expression_list" ? list.parts : list ? [list] : [];
    const values = nodes.map((node) => this.read(node));
    if (count < 2 || nodes.length !== 1 || nodes[0]?.type !== "call_expression") return values;
    return Array.from({ length: count }, (_, i) => index(values[0] ?? UNKNOWN, i));
  }

  private children(node: SyntaxNode): void {
    for (const child of node.children) if (child.isNamed) this.read(child);
  }

  private statement(node: SyntaxNode): void {
    switch (node.type) {
      case "block":
      case "if_statement":
      case "for_statement":
      case "expression_switch_statement":
      case "expression_case":
      case "communication_case":
      case "default_case":
        this.builder.block("block", () => this.children(node));
        break;
      case "type_switch_statement":
        this.builder.block("block", () => this.typeSwitch(node));
        break;
      case "short_var_declaration":
      case "receive_statement":
      case "range_clause":
        if (node.child(":=")) this.shortDeclaration(node);
        else this.children(node);
        break;
      case "var_spec":
      case "const_spec": {
        const names = node.childrenOf("identifier");
        const values = this.values(node.field("value"), names.length);
        const type = node.field("type") && this.types.value(node.field("type"));
        for (const [i, name] of names.entries()) this.builder.declare(name.text, type ?? values[i] ?? UNKNOWN);
        break;
      }
      case "type_declaration":
        this.localType(node);
        break;
      default:
        this.children(node);
    }
  }

  private shortDeclaration(node: SyntaxNode): void {
    const names = node.field("left")?.parts ?? [];
    const range = node.type === "range_clause" ? this.read(node.field("right")) : undefined;
    const values = range ? [element(range), index(range)] : this.values(node.field("right"), names.length);
    for (const [i, name] of names.entries()) this.builder.declare(name.text, values[i] ?? UNKNOWN);
  }

  private typeSwitch(node: SyntaxNode): void {
    this.read(node.field("initializer"));
    const subject = this.read(node.field("value"));
    const alias = node.field("alias")?.text;
    for (const clause of node.children) {
      if (clause.type !== "type_case" && clause.type !== "default_case") continue;
      const listed = clause.fields("type").filter((type) => type.isNamed);
      const values = listed.map((type) => (type.text === "nil" ? subject : this.types.value(type)));
      this.builder.block("block", () => {
        if (alias) this.builder.declare(alias, values.length === 1 ? (values[0] ?? subject) : subject);
        for (const part of clause.parts) if (part.role !== "type") this.read(part);
      });
    }
  }

  /** Like `read`, but the last name is not recorded as used. */
  private callee(node: SyntaxNode | undefined): Expr {
    if (node?.type === "identifier") return nameSoFar(this.builder, node.text);
    if (node?.type === "parenthesized_expression") return this.callee(node.parts[0]);
    if (node?.type === "unary_expression" && node.child("*")) return this.callee(node.field("operand"));
    const [operand, field] = [node?.field("operand"), node?.field("field")];
    if (!operand || !field) return this.read(node);
    return this.imports.qualified(operand, field) ?? member(this.read(operand), field.text);
  }

  private call(node: SyntaxNode): Expr {
    const target = node.field("function");
    const given = node.field("arguments")?.parts ?? [];
    if (target?.type === "identifier" && !this.builder.isLocal(target.text)) {
      if (BUILT_INS.test(target.text) || isPredeclared(target.text)) return this.builtIn(target.text, given);
    }
    const subscript = target?.type === "index_expression" ? target.field("index") : undefined;
    const named = subscript ? target?.field("operand") : target;
    const base = this.callee(named);
    const isSubscript = subscript && (subscript.type !== "identifier" || this.builder.isLocal(subscript.text));
    let callee = base;
    // `f[x]()` gives a type argument to a function, or calls an element: only the linker can tell which.
    if (isSubscript && !/^(selector|unary)_expression$/.test(subscript.type)) {
      this.read(subscript);
      callee = index(this.builder.use(base, named ?? node));
    } else if (subscript) callee = instance(this.builder.use(base, node), [this.types.value(subscript)]);
    else if (node.field("type_arguments")) callee = instance(base, this.types.arguments(node));
    const args = given.map((each) => this.read(each));
    return this.builder.invoke(call(callee, args), named?.field("field") ?? node);
  }

  private builtIn(name: string, given: SyntaxNode[]): Expr {
    // `new` also takes a value.
    const takesType = (node: SyntaxNode): boolean =>
      /(identifier|selector_expression|_type)$/.test(node.type) && !this.builder.isLocal(node.text);
    const makes = name === "new" || name === "make";
    const [first = UNKNOWN] = given.map((each, i) =>
      makes && i === 0 && takesType(each) ? this.types.value(each) : this.read(each),
    );
    return makes || name === "append" ? first : isPredeclared(name) ? library(name) : UNKNOWN;
  }

  /** The grammar also takes `f[T](x)` and `table[key](x)` for conversions. */
  private conversion(node: SyntaxNode): Expr {
    const type = node.field("type");
    const operand = this.read(node.field("operand"));
    if (type?.type !== "generic_type") return this.types.value(type);
    const from = type.field("type");
    const [head, field] = from?.type === "qualified_type" ? from.parts : [from];
    if (!head) return UNKNOWN;
    const name = nameSoFar(this.builder, head.text);
    const base = field ? (this.imports.qualified(head, field) ?? member(name, field.text)) : name;
    const typeArguments = this.types.arguments(type);
    this.builder.use(base, node);
    const callee = this.builder.isLocal(head.text) ? index(base) : instance(base, typeArguments);
    return this.builder.invoke(call(callee, [operand]), node);
  }

  private composite(node: SyntaxNode): Expr {
    const type = node.field("type");
    const value =
      type && NAMED_TYPES.has(type.type)
        ? instance(this.types.named(type), this.types.arguments(type))
        : this.types.value(type);
    return this.literal(node.field("body") ?? node, { value, node: type });
  }

  private literal(body: SyntaxNode, type: Implied): Expr {
    const written = type.node?.type === "pointer_type" ? type.node.parts[0] : type.node;
    if (written && NAMED_TYPES.has(written.type)) this.builder.invoke(call(this.types.named(written)), body);
    else if (!written) this.builder.invoke(call(classOf(type.value)), body);
    const isMap = written?.type === "map_type";
    const inner = written?.field(isMap ? "value" : "element");
    for (const part of body.parts) {
      const key = part.field("key")?.parts[0];
      // A bare name before a colon is a field, unless the literal is plainly a map or an array.
      if (key && (inner || key.type !== "identifier")) {
        this.item(key, { value: element(type.value), node: written?.field("key") });
      }
      this.item((part.field("value") ?? part).parts[0], { value: index(type.value), node: inner });
    }
    return type.value;
  }

  private item(node: SyntaxNode | undefined, type: Implied): void {
    if (node?.type === "literal_value") this.literal(node, type);
    else this.read(node);
  }
}
