import type { Op, TermId } from "./facts.ts";

/** An expression while its file is being read. Types are written as values: a parameter of type T holds `instance(T)`. */
export interface Expr {
  readonly op: Op;
  readonly data: string | number;
  readonly operands: readonly Expr[];
  /** Gives the real expression once the whole file has been seen. */
  readonly later: (() => Expr) | undefined;
  /** Its term in `table`. A constant expression is shared between files, so it is numbered anew for each. */
  id: TermId;
  table: symbol | undefined;
}

const NO_OPERANDS: readonly Expr[] = [];

export function expr(op: Op, data: string | number, operands: readonly Expr[] = NO_OPERANDS): Expr {
  return { op, data, operands, later: undefined, id: 0, table: undefined };
}

/** An expression that cannot be known until the whole file has been read. One that depends on itself is unknown. */
export function deferred(later: () => Expr): Expr {
  return { op: "unknown", data: "", operands: NO_OPERANDS, later, id: 0, table: undefined };
}

export const UNKNOWN: Expr = expr("unknown", "");

/** The module that the language's rules resolve a specifier to. */
export const imported = (specifier: string): Expr => expr("import", specifier);

/** A package or namespace by its dotted name, "" for the root. Its members come from the symbol table. */
export const namespace = (name: string): Expr => expr("namespace", name);

export const member = (object: Expr, name: string): Expr => expr("member", name, [object]);

/** A member, or one of `extensions` whose `traits.owner` the object fits. */
export const memberOrExtension = (object: Expr, name: string, extensions: Expr): Expr =>
  expr("member", name, [object, extensions]);

export const memberPath = (object: Expr, names: string[]): Expr => names.reduce(member, object);

/** The result of calling or constructing. `keywords` runs beside `args`: a name, "" by position, or "*" for a spread. */
export const call = (callee: Expr, args: Expr[] = [], keywords: string[] = []): Expr =>
  expr("call", keywords.some(Boolean) ? keywords.join(",") : "", [callee, ...args]);

/** A value of a type. On a generic function, it gives the function with those type arguments. */
export const instance = (type: Expr, typeArguments: Expr[] = []): Expr =>
  expr("instance", "", [type, ...typeArguments]);

/** The receiver inside a class. Returned from a method, it stands for whatever the method was called on. */
export const self = (type: Expr): Expr => expr("self", "", [type]);

export const classOf = (value: Expr): Expr => expr("class", "", [value]);

/** The receiver with lookup starting after `type`. */
export const superOf = (type: Expr): Expr => expr("super", "", [type]);

/** What callers pass for an untyped parameter of a definition. */
export const parameter = (definition: Expr, index: number): Expr => expr("parameter", index, [definition]);

/** Parameter `index` of a callback. `before` is the call that receives it, with only the arguments before the callback. */
export const argument = (before: Expr, index: number): Expr => expr("argument", index, [before]);

/** The type that a call expects of its next argument. `before` is the call with only the arguments before that one. */
export const expectedBy = (before: Expr): Expr => argument(before, -1);

/** A value of a definition's type parameter. `bound` is a value too. */
export const generic = (definition: Expr, name: string, bound: Expr = UNKNOWN): Expr =>
  expr("generic", name, [definition, bound]);

export function union(values: Expr[]): Expr {
  const known = values.filter((value) => value !== UNKNOWN);
  return known.length > 1 ? expr("union", "", known) : (known[0] ?? UNKNOWN);
}

/** A value of a built-in type: a literal, `library("list", [element])`, or `library("tuple", items)`. */
export const library = (type: string, typeArguments: Expr[] = []): Expr => expr("library", type, typeArguments);

/** What iterating over a value gives. */
export const element = (collection: Expr): Expr => expr("element", "", [collection]);

/** What a subscript gives. `position` picks from a tuple. */
export const index = (collection: Expr, position = -1): Expr => expr("index", position, [collection]);

export const awaited = (value: Expr): Expr => expr("await", "", [value]);

/** An anonymous function, or a value of a function type. */
export const lambda = (result: Expr, parameterTypes: Expr[] = []): Expr =>
  expr("lambda", "", [result, ...parameterTypes]);
