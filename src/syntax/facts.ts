import type { DefinitionKind } from "../graph/types.ts";
import type { ResourceUse } from "./templates/views.ts";
import type { TermList } from "./term-list.ts";
import type { Wiring } from "./wiring/facts.ts";

/** The operations of the small expression language that every source language is lowered to; see `expr.ts`. */
export type Op =
  | "unknown"
  | "def"
  | "scope"
  | "name"
  | "import"
  | "namespace"
  | "member"
  | "call"
  | "instance"
  | "self"
  | "class"
  | "super"
  | "parameter"
  | "argument"
  | "generic"
  | "union"
  | "library"
  | "element"
  | "index"
  | "await"
  | "lambda"
  | "extends"
  | "assign"
  | "text"
  | "symbol"
  | "either"
  | "agreed";

/** An index into `Facts.terms`. Term 0 is `unknown`, and a term's operands come before it. */
export type TermId = number;
export type Term = [op: Op, data: string | number, ...operands: TermId[]];

export interface Parameter<E = TermId> {
  name: string;
  /** The declared type, as a value. */
  type?: E;
  /** The default value. */
  initial?: E;
  optional?: boolean;
  /** A call must give its name. */
  byName?: boolean;
  /** It takes any number of arguments. */
  rest?: boolean;
  /** It takes any number of named arguments. */
  keywords?: boolean;
}

/** What the linker may need to know of a definition. */
export interface Traits<E = TermId> {
  /** What a class extends, implements or mixes in, in lookup order. */
  bases?: E[];
  /** The names of its type parameters. */
  generics?: string[];
  /** Without `self` or a receiver. */
  parameters?: Parameter<E>[];
  /** What a function returns, a variable holds, or a type alias stands for. */
  value?: E;
  /** The type that a method belongs to, where it is defined outside that type, or that an extension extends. */
  owner?: E;
  /** The one base whose method this one overrides, where the source names it. */
  implements?: E;
  /** Static, private or the like: sharing a name with a base's method means nothing. */
  neverOverrides?: boolean;
  /** A prototype or an overload's signature. A definition with a body wins over it. */
  declaration?: boolean;
  /** A requirement of an interface. A method of its name that is attached to that interface is its default. */
  abstract?: boolean;
  /** For a declaration, the symbol under which its definition is published. Edges lead to that. */
  body?: string;
  /** A method for a receiver that cannot be changed. It may stand beside one for other receivers. */
  constant?: boolean;
  /** A method that is read like a field. */
  property?: boolean;
  /** Called through its class, the method takes the receiver as its first argument. */
  explicitSelf?: boolean;
  /** A type that stands for `value`. */
  alias?: boolean;
  /** It exists only in types, so a value of the same name may stand beside it. */
  typeOnly?: boolean;
  /** An interface that a type implements by having its methods. */
  structural?: boolean;
  /** Parameter and result types as text. Where both have one, a method overrides only a method of the same shape. */
  shape?: string;
  /** The symbol under which the other parts of a partial or reopened class are found. */
  partial?: string;
  /** The strings that a variable holds, as `text` terms: its own under "", and those of a map by their dotted keys. */
  texts?: Record<string, E>;
  /** A function that puts a parameter into the URL of a request. */
  forwardsUrl?: boolean;
}

export interface Definition extends Traits {
  name: string;
  localId: string;
  kind: DefinitionKind;
  parent: number;
  /** The index of the scope that holds its members. */
  members?: number;
}

/** A file, namespace, class or object literal. The scopes of functions are resolved while the file is read. */
export interface Scope {
  /** Names the scope in a way that survives edits elsewhere in the file. */
  key: string;
  /** Where a name is sought next, or -1. */
  parent: number;
  bindings: ReadonlyMap<string, TermId>;
  /** Values whose members are in scope: star imports, the package, an implicit `this`. */
  opens: TermId[];
}

export const REFERENCE_KINDS = ["call", "use", "import", "inherit", "assign"] as const;
export type ReferenceKind = (typeof REFERENCE_KINDS)[number];

/** A place in the code that names something. */
export interface Reference {
  kind: ReferenceKind;
  /** The index of the definition that it stands in, or -1 for the file. */
  from: number;
  term: TermId;
  line: number;
}

/** What the linker knows of a file. It depends only on the file's content and language. */
export interface Facts {
  definitions: Definition[];
  terms: TermList;
  /** Scope 0 is the file's. */
  scopes: Scope[];
  /** The scope that importers see. */
  exports: number;
  /** What the file adds to the repository-wide symbol table: qualified names, and the keys below. */
  symbols: ReadonlyMap<string, TermId>;
  references: Reference[];
  /** What frameworks wire up. */
  wiring?: Wiring;
  /** The templates, files and settings that it names. */
  resources?: ResourceUse[];
}

/** The member name under which a class's constructors are bound. */
export const CONSTRUCTOR = "<init>";
/** In place of a keyword: the argument is a closure after the brackets, which needs no name. */
export const TRAILING = "{";
/** After the keywords of a call: its receiver cannot be changed. */
export const CONSTANT = "<constant>";
/** The binding that stands for a whole scope when it is called or constructed, as `module.exports = f` does. */
export const WHOLE = "<whole>";

/** With `Rules.classSide`: the name of a member of the class object itself, and the modules that extend that object. */
export const classSide = (name: string): string => `<class>${name}`;
export const EXTENDED_BY = "<extended>";

/** A symbol that begins with this is seen by every language, and not only by those of one family. */
export const SHARED = "<shared>";

/** Keys in the symbol table that no qualified name can collide with. */
export const symbolKey = {
  attachedMember: (type: string, member: string): string => `<member>${type}.${member}`,
  attachedBases: (type: string): string => `<bases>${type}`,
  structuralMethod: (method: string): string => `<requires>${method}`,
  assigned: (member: string): string => `<assigned>${member}`,
  subclasses: (type: string): string => `<subclasses>${type}`,
  className: (name: string): string => `<named>${name}`,
  classEnding: (words: string): string => `<ending>${words}`,
  calls: (name: string): string => `<calls>${name}`,
};

/** A record's own entry: source code may well name something `constructor` or `__proto__`. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** The name that a call, member or free name ends in. */
export function nameOfTerm(terms: TermList, id: TermId): string | undefined {
  const op = terms.op(id);
  if (op === "call" || op === "instance") return nameOfTerm(terms, terms.operand(id));
  if (op !== "name" && op !== "member") return undefined;
  const name = terms.name(id);
  return op === "name" ? name.slice(name.lastIndexOf(".") + 1) : name;
}
