import { ensure } from "../../graph/collections.ts";
import type { Builder, Draft, DraftScope } from "../../syntax/builder.ts";
import { type Expr, namespace } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { INTERNAL, TAGS } from "./symbols.ts";
import type { Declarator } from "./types.ts";
import { Variables } from "./variables.ts";

/** Where the reader is in a file, and so where a new name belongs. */
export class Context {
  readonly builder: Builder;
  readonly cpp: boolean;
  /** The enclosing namespaces. */
  path: string[] = [];
  /** Inside an unnamed namespace. */
  internal = false;
  /** The class whose body is being read. */
  owner: Draft | undefined;
  /** The fields of the unnamed struct that is being read. */
  fields: DraftScope | undefined;
  isPrivate = false;
  inFunction = false;
  /** What `this` points to. */
  receiver: Expr | undefined;
  /** The names that the file declares as pointers. A subscript on one does not call `operator[]`. */
  readonly pointers = new Set<string>();
  /** The definitions of each macro that the file has made since it last undefined it. */
  readonly macros = new Map<string, Expr[]>();
  readonly variables = new Variables();
  /** The file's macros that write a function's head. The parts of its name are texts and the positions of arguments. */
  readonly heads = new Map<string, { name: (string | number)[]; isStatic: boolean }>();
  /** The file's own names in each namespace. A namespace can be opened more than once. */
  private readonly locals = new Map<string, DraftScope>();

  constructor(builder: Builder, cpp: boolean) {
    this.builder = builder;
    this.cpp = cpp;
    this.locals.set("", builder.file);
    builder.file.opens.push(namespace(""), ...(cpp ? [namespace(TAGS)] : []));
  }

  /** Reads with some of the state changed. */
  with<T>(
    changes: Partial<Pick<Context, "path" | "internal" | "owner" | "fields" | "isPrivate" | "inFunction" | "receiver">>,
    read: () => T,
  ): T {
    const { path, internal, owner, fields, isPrivate, inFunction, receiver } = this;
    Object.assign(this, changes);
    const result = read();
    Object.assign(this, { path, internal, owner, fields, isPrivate, inFunction, receiver });
    return result;
  }

  inNamespace([name, ...rest]: string[], read: () => void): void {
    if (name === undefined) {
      read();
      return;
    }
    const path = [...this.path, name];
    const value = namespace(path.join("."));
    this.builder.publish(path.join("."), value);
    this.with({ path }, () => this.builder.within([this.own.value, value], () => this.inNamespace(rest, read)));
  }

  /** Makes a name known. An `internal` one stays in its file, and in the files that include it. */
  add(name: string, value: Expr, internal: boolean): void {
    const { builder, owner } = this;
    const qualified = [...this.path, name].join(".");
    if (owner) builder.addMember(owner, name, value);
    else if (this.inFunction) builder.bind(name, value);
    else if (internal || this.internal) {
      this.own.bind(name, value);
      builder.publish(INTERNAL + qualified, value);
    } else {
      // In C++ the file's own function must compete with the overloads that it includes.
      if (!this.cpp) this.own.bind(name, value);
      builder.publish(qualified, value);
    }
  }

  noteVariable(declaration: SyntaxNode, declarator: Declarator): void {
    const { name } = declarator;
    if (this.cpp) this.variables.note(declaration, declarator);
    if (name?.parent?.type === "pointer_declarator") this.pointers.add(name.text);
  }

  private get own(): DraftScope {
    return ensure(this.locals, this.path.join("."), () => this.builder.newScope());
  }
}
