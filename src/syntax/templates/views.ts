// How code and templates find each other. Code names a template as its framework does, and publishes what it passes to
// it in the symbol table. The template looks its variables up there, so the linker follows types from one to the other.
import type { Builder } from "../builder.ts";
import { type Expr, expr } from "../expr.ts";
import type { Expression } from "../wiring/expression.ts";

/** A file that is not source, as code or a template names it. */
export interface ResourceUse {
  /** The index of the definition that names it, or -1. */
  from: number;
  line: number;
  /**
   * A `template` or a `setting` is a name that resources define. A `path` may be any string that looks like one, and a
   * `read path` is seen to be opened. An `import` is a specifier, and a `glob` is relative to the file.
   */
  kind: "template" | "setting" | "path" | "read path" | "import" | "glob";
  /** The first that is found counts. */
  names: string[];
}

/** The variable that stands for all that a template is given, where that is one object. */
export const MODEL = "<model>";

/** The name of a template in whichever folder it lies. */
export const anywhere = (name: string): string => `*/${name}`;

/** What is published under a key, or nothing. */
export const symbol = (key: string): Expr => expr("symbol", key);

/** The first of the values that leads into the repository. */
export const either = (...values: Expr[]): Expr => expr("either", "", values);

const variableKey = (view: string, name: string): string => `<view>${view.replace(/\.[^/]*$/, "")} ${name}`;

export const isViewKey = (key: string): boolean => key.startsWith("<view>");

/** The key of a helper, filter or tag that every template can use. */
export const helperKey = (name: string): string => `<helper>${name}`;

/** A variable of the template that has these names. Failing that, what all others get under its name, if that is one type. */
export function viewVariable(views: string[], name: string): Expr {
  const own = [...new Set(views.map((view) => variableKey(view, name)))].map(symbol);
  return name === MODEL ? either(...own) : either(...own, expr("agreed", "", [symbol(variableKey("", name))]));
}

export function passToView(builder: Builder, views: string[], name: string, value: Expr): void {
  for (const view of name === MODEL ? views : ["", ...views]) builder.publish(variableKey(view, name), value);
}

export function useResource(at: Expression, kind: ResourceUse["kind"], names: string[]): void {
  const line = (at.nameNode ?? at.node).line;
  at.file.builder.resources.push({ from: at.definition?.index ?? -1, line, kind, names });
}

/** Passes each entry of a map, or each keyword argument of a call. */
export function passEntries(views: string[], from: Expression | undefined): void {
  for (const [name, value] of from?.entries ?? []) passToView(value.file.builder, views, name, value.value);
}
