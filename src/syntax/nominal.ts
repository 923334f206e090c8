import type { Builder, DefinitionSpec, Draft, DraftScope } from "./builder.ts";
import {
  argument,
  call,
  deferred,
  type Expr,
  expr,
  generic,
  lambda,
  library,
  memberOrExtension,
  self,
  superOf,
  UNKNOWN,
  union,
} from "./expr.ts";
import type { Parameter } from "./facts.ts";
import type { SyntaxNode } from "./tree.ts";

/** A package, a named type or an anonymous one: what receives the definitions that are being read. */
export interface Container {
  /** The named type. */
  type?: Draft;
  /** The members of an anonymous type. */
  scope?: DraftScope;
  /** What an anonymous type extends. */
  base?: Expr;
  /** The fully qualified name, where other files can reach it. */
  name?: string;
  /** The value of `this`. */
  receiver: Expr;
  public: boolean;
}

export interface TypeParameter {
  name: string;
  bound: SyntaxNode | undefined;
}

export interface Argument {
  node: SyntaxNode;
  keyword: string;
}

/** Gives the value of a lambda's parameter by its position. */
export type Passed = (position: number) => Expr;

export const NOTHING_PASSED: Passed = () => UNKNOWN;

/** What a lambda of a declared type is passed: the same as if it were given to a function that takes that type. */
export function passedBy(type: Expr): Passed {
  return (position) => argument(call(lambda(UNKNOWN, [type])), position);
}

/** Deeper expressions are skipped, so that no file can overflow the stack. */
const MAX_DEPTH = 400;
const COMPARISON = /^([=!<>]==?|[<>!]|&&|\|\|)$/;

export const qualified = (prefix: string, name: string): string => (prefix ? `${prefix}.${name}` : name);

/** The same description for each of several space-separated names. */
export function forNames<T>(names: string, description: T): Record<string, T> {
  return Object.fromEntries(names.split(" ").map((name) => [name, description]));
}

/** Extensions have names of their own, so that no member or variable hides them. */
export const extensionKey = (name: string): string => `<extension>${name}`;

/** The key of an extension property. Reading `a.name` finds only those. */
export const propertyKey = (name: string): string => extensionKey(`.${name}`);

/** A definition's header, from its first modifier that is not an annotation. */
export function header(node: SyntaxNode, end: number = node.end): string {
  const tokens = node.children.flatMap((each) => (each.type === "modifiers" ? each.children : [each]));
  const first = tokens.find((each) => !each.isComment && !/annotation$|^attribute(_list)?$/.test(each.type)) ?? node;
  return node.source.text
    .slice(first.start, end)
    .replace(/\n[ \t]*#.*/g, "")
    .replace(/(?<![\s;=])[\s;=]+$/, "");
}

/** What languages with nominal types have in common: packages of nested, generic classes, with an implicit `this`. */
export abstract class NominalReader {
  readonly builder: Builder;
  container: Container = { name: "", receiver: UNKNOWN, public: true };
  /** The type parameters in scope, as values. */
  generics: ReadonlyMap<string, Expr> = new Map();
  /** What the innermost lambda returns. */
  returned: Expr[] | undefined;
  private depth = 0;

  constructor(builder: Builder) {
    this.builder = builder;
  }

  /** A value of the type that a node names. */
  abstract type(node: SyntaxNode | undefined): Expr;

  protected abstract visit(node: SyntaxNode, passed: Passed): Expr;

  /** Reads any node and gives its value. `passed` is for a lambda. */
  read(node: SyntaxNode | undefined, passed: Passed = NOTHING_PASSED): Expr {
    if (!node || this.depth > MAX_DEPTH) return UNKNOWN;
    this.depth++;
    const value = this.visit(node, passed);
    this.depth--;
    return value;
  }

  /** Reads a node's children and gives the value of the last. */
  readAll(node: SyntaxNode | undefined): Expr {
    let value = UNKNOWN;
    for (const child of node?.children ?? []) if (child.isNamed && !child.isComment) value = this.read(child);
    return value;
  }

  /** A name as the stored scopes see it, whatever local variable shares it. */
  stored(name: string, scope: DraftScope = this.builder.scope): Expr {
    return expr("name", name, [scope.value]);
  }

  /**
   * A name in a language whose variables are declared before their use and keep their type, so that `let a = a` reads an
   * outer `a`. Only a local function can be named before its declaration.
   */
  declared(name: string): Expr {
    const value = this.builder.name(name);
    if (this.builder.isLocal(name)) return value.later?.() ?? UNKNOWN;
    const stored = this.stored(name);
    return deferred(() => (value.later?.().op === "def" ? value : stored));
  }

  /** Reads a local name of such a language. Of what it may hold, only a local function is used by naming it. */
  local(name: string, node: SyntaxNode): Expr {
    const value = this.declared(name);
    return value.op === "def" ? this.builder.use(value, node) : value;
  }

  /** The value of `super`. */
  inherited(): Expr {
    const { receiver } = this.container;
    return receiver.op === "self" ? superOf(receiver.operands[0] ?? UNKNOWN) : receiver;
  }

  /** An operator gives a truth value, a string if either side is plainly one, or else the type of its left side. */
  operation(node: SyntaxNode, truth: string): Expr {
    const operands = node.parts.map((each) => this.read(each));
    if (node.children.some((each) => COMPARISON.test(each.type))) return library(truth);
    const text = operands.find((each) => each.op === "library" && /^string$/i.test(String(each.data)));
    return (node.child("+") && text) || (operands[0] ?? UNKNOWN);
  }

  /** A member, or else an extension of that name that is in scope. */
  select(object: Expr, name: string, key: string = extensionKey(name)): Expr {
    return memberOrExtension(object, name, this.stored(key));
  }

  /** Declares a function's parameters as local variables. */
  declareParameters(parameters: Parameter<Expr>[] = []): void {
    for (const { name, type = UNKNOWN, rest } of parameters) {
      this.builder.declare(name, rest ? library("Array", [type]) : type);
    }
  }

  define(spec: DefinitionSpec): Draft {
    return this.builder.define({ ...spec, public: spec.public !== false && this.container.public });
  }

  /** Makes a definition known as a member of the container, or as a local name. */
  expose(draft: Draft, name: string = draft.entry.name): void {
    const { type, scope, name: prefix } = this.container;
    if (type) this.builder.addMember(type, name, draft.value);
    else if (scope) scope.bind(name, draft.value);
    else if (prefix === undefined) this.builder.bind(name, draft.value);
    else this.builder.publish(qualified(prefix, name), draft.value);
  }

  contain<T>(container: Container, read: () => T): T {
    const outer = this.container;
    this.container = container;
    const result = read();
    this.container = outer;
    return result;
  }

  /** Reads the body of a named type. */
  inType(draft: Draft, read: (scope: DraftScope) => void, key: string = draft.entry.name): void {
    const outer = this.container.name;
    const receiver = self(draft.value);
    const name = outer === undefined ? undefined : qualified(outer, key);
    this.contain({ type: draft, name, receiver, public: draft.entry.public }, () =>
      this.builder.within([receiver], read),
    );
  }

  /** Reads the body of an anonymous type. It is no node, so its members belong to the enclosing definition. */
  inAnonymous(base: Expr, instances: Expr[], read: () => void): void {
    this.builder.within(instances, (scope) =>
      this.contain({ scope, base, receiver: union(instances), public: false }, read),
    );
  }

  /** Reads code, whose definitions are local. */
  inCode<T>(read: () => T): T {
    const { receiver } = this.container;
    const outer = this.returned;
    this.returned = undefined;
    const result = this.contain({ receiver, public: false }, () => this.builder.block("function", read));
    this.returned = outer;
    return result;
  }

  /** Reads a definition with its type parameters in scope. */
  inDefinition(draft: Draft, parameters: TypeParameter[], read: () => void): void {
    const outer = this.generics;
    this.builder.inside(draft, () => {
      if (parameters.length > 0) this.addGenerics(draft, parameters);
      read();
    });
    this.generics = outer;
  }

  /** A lambda whose parameters and body `read` reads, giving the body's value. */
  lambda(read: () => Expr): Expr {
    return this.inCode(() => {
      const returned: Expr[] = [];
      this.returned = returned;
      return lambda(union([read(), ...returned]));
    });
  }

  /** Reads the arguments of a call, and records it at `site`. */
  invoke(callee: Expr, args: Argument[], site: SyntaxNode): Expr {
    const values: Expr[] = [];
    const keywords = args.map((each) => each.keyword);
    for (const { node } of args) {
      const count = values.length;
      const passed: Passed = (position) =>
        argument(call(callee, values.slice(0, count), keywords.slice(0, count + 1)), position);
      values.push(this.readArgument(node, passed));
    }
    return this.builder.invoke(call(callee, values, keywords), site);
  }

  protected readArgument(node: SyntaxNode, passed: Passed): Expr {
    return this.read(node, passed);
  }

  private addGenerics(draft: Draft, parameters: TypeParameter[]): void {
    draft.traits.generics = parameters.map((each) => each.name);
    const generics = new Map(this.generics);
    this.generics = generics;
    // A bound may name the parameter itself, as in `T extends Comparable<T>`.
    for (const { name } of parameters) generics.set(name, generic(draft.value, name));
    for (const { name, bound } of parameters) {
      if (bound) generics.set(name, generic(draft.value, name, this.type(bound)));
    }
  }
}
