import type { Builder, Draft, DraftScope } from "../../syntax/builder.ts";
import { classOf, type Expr, expr, member, namespace, self, UNKNOWN } from "../../syntax/expr.ts";
import { classSide } from "../../syntax/facts.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

/** The body of a class or module, or the top level of a file. */
export interface Place {
  owner?: Draft;
  superclass?: Expr;
  /** The dotted names of the enclosing classes and modules, innermost first. */
  nesting: string[];
  /** The scope in which constants are sought. */
  constants: DraftScope;
  /** Inside `class << self`. */
  singleton: boolean;
  /** What a bare `private` or `module_function` has made of the methods that follow. */
  mode: string;
  methods: Map<string, Draft>;
}

/** Constants are sought in the enclosing modules, then in the ancestors of the innermost, then at the top. */
export function newPlace(builder: Builder, nesting: string[], owner?: Draft): Place {
  const scope = builder.newScope();
  scope.opens.push(...nesting.map(namespace), ...(owner ? [owner.value] : []), namespace(""));
  return { owner, nesting, constants: scope, singleton: false, mode: "public", methods: new Map() };
}

/** Brings the constants of an included module into scope, also those of files that only wrap their classes in it. */
export function openModule({ constants, nesting }: Place, path: string[]): void {
  const prefixes = path[0] === "" ? [""] : [...nesting, ""];
  constants.opens.splice(-1, 0, ...prefixes.map((prefix) => namespace([prefix, ...path].filter(Boolean).join("."))));
}

/** The names in `A::B`, after an empty one if it begins with `::`. Undefined if a part is computed. */
export function constantPath(node: SyntaxNode | undefined): string[] | undefined {
  if (node?.type === "constant") return [node.text];
  if (node?.type !== "scope_resolution") return undefined;
  const scope = node.field("scope") ? constantPath(node.field("scope")) : [""];
  return scope && [...scope, node.field("name")?.text ?? ""];
}

/**
 * A path is sought as one dotted name. So the modules along it are never looked up, and one that hundreds of files
 * reopen as a namespace costs nothing.
 */
export function constantValue(path: string[], place: Place): Expr {
  if (path[0] === "") return member(namespace(path.slice(1, -1).join(".")), path.at(-1) ?? "");
  return expr("name", path.join("."), [place.constants.value]);
}

/** The dotted name that defining a constant here gives it. */
export function qualifiedName(path: string[], { nesting }: Place): string {
  const [first, ...rest] = path;
  // In `module A; class A::B`, the second `A` is the first.
  const repeated = rest.length > 0 ? nesting.find((name) => `.${name}`.endsWith(`.${first}`)) : undefined;
  return (first === "" || repeated ? [repeated, ...rest] : [nesting[0], ...path]).filter(Boolean).join(".");
}

export function selfAt({ owner }: Place, onClass: boolean): Expr {
  if (!owner) return UNKNOWN;
  return onClass ? classOf(self(owner.value)) : self(owner.value);
}

/** A method that a block defines outside any class is known only in that block, like a local variable. */
export const blockMethod = (name: string): string => `def ${name}`;

export const memberKey = (name: string, onClass: boolean): string => (onClass ? classSide(name) : name);

/** The text of a symbol, or of a string with nothing computed in it. */
export function literalText(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === "simple_symbol") return node.text.slice(1);
  if (node?.type === "hash_key_symbol") return node.text;
  const [only, more] = node?.type === "string" || node?.type === "delimited_symbol" ? node.parts : [];
  return only?.type === "string_content" && !more ? only.text : undefined;
}
