import type { Builder } from "../../syntax/builder.ts";
import { classOf, deferred, type Expr, instance, lambda, library, member, UNKNOWN, union } from "../../syntax/expr.ts";
import { own } from "../../syntax/facts.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { library as standard } from "./library.ts";
import type { Modules } from "./modules.ts";

/** Makes the value of a type parameter from its place in the list and its bounds. */
export type MakeGeneric = (name: string, position: number, bound: Expr) => Expr;

/** The name that a path or type ends in: `Vec` for `&std::vec::Vec<T>`. */
export function lastName(node: SyntaxNode | undefined): string {
  if (node?.type === "tuple_type" || node?.type === "unit_type") return "tuple";
  if (node?.type === "array_type") return "slice";
  const inner = node && (node.field("name") ?? node.field("type") ?? node.field("trait") ?? node.parts[0]);
  return inner ? lastName(inner) : (node?.text ?? "");
}

export const typeParameters = (node: SyntaxNode): SyntaxNode[] =>
  node.field("type_parameters")?.parts.filter((each) => /^(type|const)_parameter$/.test(each.type)) ?? [];

export const typeArguments = (node: SyntaxNode): SyntaxNode[] =>
  node.field("type_arguments")?.parts.filter((each) => each.type !== "lifetime") ?? [];

/** Reads types as values, and paths. A reference is the same as what it refers to. */
export class Types {
  private readonly builder: Builder;
  private readonly modules: Modules;
  /** Type parameters, `Self`, and associated types as `Self::Name`. */
  private known = new Map<string, Expr>();

  constructor(builder: Builder, modules: Modules) {
    this.builder = builder;
    this.modules = modules;
  }

  /** Reads an item with its type parameters in scope. */
  withGenerics(node: SyntaxNode, make: MakeGeneric, read: () => void): void {
    const outer = this.known;
    this.known = new Map(outer);
    const bounds = new Map<string, Expr[]>();
    const parameters = typeParameters(node);
    for (const [i, parameter] of parameters.entries()) {
      const name = lastName(parameter);
      const list: Expr[] = [];
      bounds.set(name, list);
      const bound = deferred(() => union(list));
      this.known.set(name, make(name, i, bound));
    }
    for (const each of [...parameters, ...(node.child("where_clause")?.parts ?? [])]) {
      // A type that is written without the argument has its default.
      const bound = union([this.value(each.field("default_type")), this.value(each.field("bounds"))]);
      const name = each.field("left")?.text ?? lastName(each);
      const inherited = bounds.has(name) ? undefined : this.known.get(name);
      if (inherited) this.known.set(name, union([inherited, bound]));
      else bounds.get(name)?.push(bound);
    }
    read();
    this.known = outer;
  }

  /** Names a type until the item that is being read ends. */
  set(name: string, value: Expr): void {
    this.known.set(name, value);
  }

  get(name: string): Expr | undefined {
    return this.known.get(name);
  }

  /** The first name of a longer path, as something that has members. */
  head(name: string): Expr {
    const known = this.known.get(name);
    if (known) return name === "Self" && known.op !== "generic" ? classOf(known) : known;
    return this.modules.head(name);
  }

  /** `from::name`. The functions of a standard type are described with its methods, so they need a value of it. */
  step(from: Expr, fromName: string, name: string, node: SyntaxNode): Expr {
    if (/^[A-Z]/.test(fromName) && !this.known.has(fromName)) this.builder.use(from, node);
    return own(own(standard, fromName)?.methods, name) ? member(instance(from), name) : this.modules.step(from, name);
  }

  /** What a path names. The types on the way are recorded as used, but its end is not. */
  path(node: SyntaxNode | undefined): Expr {
    if (!node) return UNKNOWN;
    switch (node.type) {
      case "scoped_identifier":
      case "scoped_type_identifier": {
        const [from, name] = [node.field("path"), node.field("name")?.text ?? ""];
        if (!from) return this.modules.head(name);
        if (from.type === "bracketed_type") return this.qualified(from.parts[0], name);
        if (from.field("type_arguments")) return member(this.value(from), name);
        return this.step(this.path(from), lastName(from), name, from);
      }
      case "generic_type":
      case "generic_type_with_turbofish":
        return this.path(node.field("type"));
      default:
        return node.parts.length === 0 ? this.head(node.text) : UNKNOWN;
    }
  }

  value(node: SyntaxNode | undefined): Expr {
    if (!node) return UNKNOWN;
    switch (node.type) {
      case "lifetime":
      case "removed_trait_bound":
      case "macro_invocation":
        return UNKNOWN;
      case "primitive_type":
        return library(node.text);
      case "identifier":
      case "type_identifier":
      case "scoped_identifier":
      case "scoped_type_identifier":
      case "generic_type":
      case "generic_type_with_turbofish":
        if (node.text === "_") return UNKNOWN;
        return this.known.get(node.text) ?? instance(this.builder.use(this.path(node), node), this.arguments(node));
      case "reference_type":
      case "pointer_type":
      case "type_binding":
      case "higher_ranked_trait_bound":
        return this.value(node.field("type"));
      case "array_type":
        this.value(node.field("length"));
        return library("Vec", [this.value(node.field("element"))]);
      case "tuple_type": {
        const items = node.parts.map((part) => this.value(part));
        return items.length === 1 && !node.child(",") ? union(items) : library("tuple", items);
      }
      case "function_type": {
        const parameters = node.field("parameters")?.parts.map((part) => this.value(part.field("type") ?? part));
        return lambda(this.value(node.field("return_type")), parameters);
      }
      case "abstract_type":
      case "dynamic_type":
      case "bounded_type":
      case "trait_bounds":
        return union(node.parts.map((part) => this.value(part)));
      default:
        return UNKNOWN;
    }
  }

  arguments(node: SyntaxNode): Expr[] {
    return typeArguments(node).map((each) => this.value(each));
  }

  /** `<Type as Trait>::name` or `<Type>::name`. */
  private qualified(node: SyntaxNode | undefined, name: string): Expr {
    if (node?.type !== "qualified_type") return member(this.value(node), name);
    const [type, trait] = [node.field("type"), node.field("alias")];
    const [value, required] = [this.value(type), this.value(trait)];
    const isOpen = value.op !== "instance" || /^[A-Z]/.test(name);
    return isOpen ? member(classOf(required), name) : member(classOf(value), `${lastName(trait)}::${name}`);
  }
}
