import type { Builder } from "../../syntax/builder.ts";
import { type Expr, generic, instance, lambda, library, UNKNOWN } from "../../syntax/expr.ts";
import type { Parameter } from "../../syntax/facts.ts";
import { nameSoFar } from "../../syntax/name-so-far.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { Imports } from "./imports.ts";

const PREDECLARED =
  /^(any|bool|byte|comparable|complex(64|128)|error|float(32|64)|u?int(8|16|32|64|ptr)?|rune|string)$/;
const SYNONYMS = new Map([
  ["byte", "uint8"],
  ["rune", "int32"],
  ["any", "interface{}"],
]);

export const isPredeclared = (name: string): boolean => PREDECLARED.test(name);

export interface Signature {
  parameters: Parameter<Expr>[];
  results: Parameter<Expr>[];
  /** What a call gives: the result, or a tuple of them. */
  value: Expr;
}

/** Reads types as values, and records the names in them. A pointer is the same as what it points to. */
export class Types {
  private readonly builder: Builder;
  private readonly imports: Imports;
  private generics = new Map<string, Expr>();

  constructor(builder: Builder, imports: Imports) {
    this.builder = builder;
    this.imports = imports;
  }

  /** Type parameters are known by position, because a method may rename those of its type. */
  withGenerics(owner: Expr, names: SyntaxNode[], read: (positions: string[]) => void): void {
    const outer = this.generics;
    if (names.length > 0) this.generics = new Map(outer);
    for (const [i, name] of names.entries()) this.generics.set(name.text, generic(owner, String(i)));
    for (const [i, name] of names.entries()) {
      this.generics.set(name.text, generic(owner, String(i), this.value(name.parent?.field("type"))));
    }
    read(names.map((_, i) => String(i)));
    this.generics = outer;
  }

  /** The type that a name stands for, not a value of it. Nothing is recorded. */
  named(node: SyntaxNode | undefined): Expr {
    switch (node?.type) {
      case "identifier":
      case "type_identifier":
        return this.generics.has(node.text) ? UNKNOWN : nameSoFar(this.builder, node.text);
      case "qualified_type":
      case "selector_expression": {
        const [from, name] = node.parts;
        return from && name ? (this.imports.qualified(from, name) ?? UNKNOWN) : UNKNOWN;
      }
      case "generic_type":
        return this.named(node.field("type"));
      default:
        return UNKNOWN;
    }
  }

  arguments(node: SyntaxNode): Expr[] {
    return node.field("type_arguments")?.parts.map((each) => this.value(each)) ?? [];
  }

  /** A value of the type. Types in argument lists and subscripts are parsed as expressions, so those forms count too. */
  value(node: SyntaxNode | undefined): Expr {
    if (!node) return UNKNOWN;
    switch (node.type) {
      case "identifier":
      case "type_identifier":
        if (isPredeclared(node.text)) return library(node.text);
        return this.generics.get(node.text) ?? instance(this.builder.use(this.named(node), node));
      case "qualified_type":
      case "selector_expression":
      case "generic_type":
        return instance(this.builder.use(this.named(node), node), this.arguments(node));
      case "slice_type":
      case "array_type":
      case "implicit_length_array_type":
        this.value(node.field("length"));
        return library("slice", [this.value(node.field("element"))]);
      case "map_type":
        return library("map", [this.value(node.field("key")), this.value(node.field("value"))]);
      case "channel_type":
        return library("chan", [this.value(node.field("value"))]);
      case "function_type":
      case "method_elem":
        return functionValue(this.signature(node));
      case "struct_type":
      case "interface_type":
        return this.anonymous(node);
      default: {
        const values = node.parts.map((part) => this.value(part));
        return values.length === 1 ? (values[0] ?? UNKNOWN) : UNKNOWN;
      }
    }
  }

  signature(node: SyntaxNode): Signature {
    const parameters = this.parameters(node.field("parameters"));
    const results = this.parameters(node.field("result"));
    const values = results.map((each) => each.type ?? UNKNOWN);
    return { parameters, results, value: values.length > 1 ? library("tuple", values) : (values[0] ?? UNKNOWN) };
  }

  /** Reports a struct's fields, and returns the types that it embeds. */
  fields(struct: SyntaxNode, add: (name: string, value: Expr) => void): Expr[] {
    const embedded: Expr[] = [];
    for (const field of struct.child("field_declaration_list")?.parts ?? []) {
      const type = field.field("type");
      const value = this.value(type);
      for (const name of field.fields("name")) if (name.isNamed) add(name.text, value);
      if (!type || field.field("name")) continue;
      add(simpleName(type), value);
      embedded.push(value);
    }
    return embedded;
  }

  /** The types that a method takes and gives, without names. Undefined where type parameters leave them open. */
  shape(node: SyntaxNode): string | undefined {
    const text = shapeOf(node);
    return text.split(/[^\p{L}\p{N}_]+/u).some((word) => this.generics.has(word)) ? undefined : text;
  }

  private parameters(list: SyntaxNode | undefined): Parameter<Expr>[] {
    if (list?.type !== "parameter_list") return list ? [{ name: "_", type: this.value(list) }] : [];
    return list.parts.flatMap((each) => {
      const type = this.value(each.field("type"));
      const rest = each.type === "variadic_parameter_declaration";
      const names = each.childrenOf("identifier").map((name) => name.text);
      return (names.length > 0 ? names : ["_"]).map((name) => ({ name, type, rest }));
    });
  }

  private anonymous(node: SyntaxNode): Expr {
    if (node.parts.length === 0 || node.parts[0]?.text === "{}") return UNKNOWN;
    const scope = this.builder.newScope();
    if (node.type === "struct_type") scope.opens.push(...this.fields(node, (name, value) => scope.bind(name, value)));
    else {
      for (const part of node.parts) {
        const name = part.field("name");
        if (name) scope.bind(name.text, this.value(part));
        else scope.opens.push(this.value(part));
      }
    }
    return scope.value;
  }
}

export function functionValue({ value, parameters }: Signature): Expr {
  return lambda(
    value,
    parameters.map((each) => each.type ?? UNKNOWN),
  );
}

/** `Store` for `*db.Store[T]`. */
export function simpleName(type: SyntaxNode): string {
  const inner = type.type === "qualified_type" ? type.field("name") : type.parts[0];
  return inner ? simpleName(inner) : type.text;
}

/** Packages are left out, since each file may know them by other names. */
function shapeOf(node: SyntaxNode | undefined): string {
  if (!node) return "";
  switch (node.type) {
    case "method_declaration":
    case "method_elem":
    case "function_type":
      return `(${shapeOf(node.field("parameters"))})(${shapeOf(node.field("result"))})`;
    case "parameter_list":
      return node.parts.map(shapeOf).join(",");
    case "parameter_declaration":
      return Array(node.childrenOf("identifier").length || 1)
        .fill(shapeOf(node.field("type")))
        .join(",");
    case "variadic_parameter_declaration":
      return `...${shapeOf(node.field("type"))}`;
    case "qualified_type":
      return simpleName(node);
    default:
      if (node.isComment) return "";
      return node.children.length > 0 ? node.children.map(shapeOf).join("") : (SYNONYMS.get(node.text) ?? node.text);
  }
}
