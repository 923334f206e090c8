import type { TermId } from "../syntax/facts.ts";
import type { Def, Link, LinkerFile } from "./file.ts";

/** A class, function or variable itself. `holder` is the ancestor of the receiver in which a member was found. */
export interface DefinitionValue {
  kind: "definition";
  def: Def;
  receiver?: Value;
  holder?: InstanceValue;
  typeArguments?: Value[][];
  /** The class of the receiver, as Python's `cls` is. */
  self?: boolean;
  inferred?: boolean;
}

export interface InstanceValue {
  kind: "instance";
  def: Def;
  args: Value[][];
  /** It stands for whatever a method is called on. */
  self?: boolean;
  /** Only call sites show this type. */
  inferred?: boolean;
}

/** A name from outside the repository, or with `args` a value of such a type. `free` if nothing binds the name. */
export interface LibraryValue {
  kind: "library";
  file: LinkerFile;
  name: string;
  args?: Value[][];
  free?: boolean;
}

/** A type parameter, or an untyped parameter: a call replaces it, and elsewhere `open` makes the best of it. */
export type Placeholder =
  | { kind: "generic"; def: Def; name: string; bound: TermId; file: LinkerFile }
  | { kind: "parameter"; def: Def; index: number };

/** A member that may be assigned outside its class, or whose receiver is unknown. `open` looks for the assignments. */
export interface AttributeValue {
  kind: "attribute";
  file: LinkerFile;
  name: string;
  owner?: Def;
  /** What the receiver's class has under that name. */
  declared: Value[];
  /** What `open` found. */
  held?: Value[];
}

export type Value =
  | AttributeValue
  | DefinitionValue
  | InstanceValue
  | LibraryValue
  | Placeholder
  | { kind: "libraryMember"; receiver: LibraryValue; name: string }
  | { kind: "scope"; file: LinkerFile; index: number }
  | { kind: "namespace"; file: LinkerFile; name: string }
  | { kind: "super"; def: Def }
  | { kind: "lambda"; result: () => Value[]; parameter: (index: number) => Value[] };

/** No value: nothing is known. */
export const NOTHING: Value[] = [];

/** An expression with more possible values than this says too little to link. */
const MAX_VALUES = 48;
const MAX_DEPTH = 60;
/** The work that one reference may cost. */
const MAX_STEPS = 5000;

/** Applies `each` to every possible value and merges the results. */
export function gather<T>(items: readonly T[], each: (item: T) => Value[]): Value[] {
  if (items.length === 1) return each(items[0] as T);
  if (items.length === 0) return NOTHING;
  const merged: Value[] = [];
  for (const item of items) {
    for (const value of each(item)) if (!holds(merged, value)) merged.push(value);
    if (merged.length > MAX_VALUES) return NOTHING;
  }
  return merged;
}

export const mayStep = (link: Link): boolean => link.depth <= MAX_DEPTH && ++link.steps <= MAX_STEPS;

/** Runs a step that may lead back to itself, and gives up where steps nest too deeply or grow too many. */
export function bounded(file: LinkerFile, step: () => Value[]): Value[] {
  if (!mayStep(file.link)) return NOTHING;
  file.link.depth++;
  const values = step();
  file.link.depth--;
  return values;
}

function holds(values: Value[], value: Value): boolean {
  for (let i = 0; i < values.length; i++) if (same(value, values[i] as Value)) return true;
  return false;
}

function same(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind) return false;
  if (a.kind === "definition" && b.kind === "definition") return a.def === b.def;
  if (a.kind === "instance" && b.kind === "instance") return a.def === b.def && sameArguments(a.args, b.args);
  if (a.kind === "scope" && b.kind === "scope") return a.file === b.file && a.index === b.index;
  if (a.kind === "attribute" && b.kind === "attribute") return a.name === b.name && a.owner === b.owner;
  if (a.kind === "parameter" && b.kind === "parameter") return a.def === b.def && a.index === b.index;
  if (a.kind === "namespace" && b.kind === "namespace") return a.name === b.name;
  if (a.kind === "library" && b.kind === "library") return a.name === b.name && sameArguments(a.args, b.args);
  return false;
}

function sameArguments(a: Value[][] | undefined, b: Value[][] | undefined): boolean {
  if (!a || !b || a.length !== b.length) return a === b;
  return a.every((values, i) => values.length === b[i]?.length && values.every((v, j) => same(v, b[i]?.[j] as Value)));
}

/** What is reached through a value that only flow shows is no surer than that value. */
export function viaFlow(source: Value, values: Value[]): Value[] {
  if (!("inferred" in source && source.inferred)) return values;
  return values.map((each) =>
    each.kind === "instance" || each.kind === "definition" ? { ...each, inferred: true } : each,
  );
}

export function isClass(value: Value): value is DefinitionValue {
  return value.kind === "definition" && value.def.info.kind === "class";
}

export function isCallable(def: Def): boolean {
  return (def.info.kind === "function" || def.info.kind === "method") && !def.info.property;
}

export const holdsValue = ({ info }: Def): boolean => info.kind === "variable" || info.property === true;

export const isFunction = (value: Value): boolean => value.kind === "definition" && isCallable(value.def);

export const isField = (value: Value): boolean => value.kind === "definition" && value.def.info.kind === "variable";

export const isReadAsField = (value: Value): boolean => value.kind === "definition" && holdsValue(value.def);

/** The last part of a dotted or slashed name. */
export function simpleName(name: string): string {
  return name.slice(Math.max(name.lastIndexOf("."), name.lastIndexOf("/")) + 1);
}
