import { type Expr, imported, instance, library, memberPath, UNKNOWN, union } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { Reader } from "./reader.ts";

const TAGS = /@(param|returns?|type|this|typedef|template)\s+(?:\{((?:[^{}]|\{[^{}]*\})*)\}[ \t]*)?\[?([\w$.]*)/g;
const IMPORTS = /@import\s+([^"'@]+)\sfrom\s+["']([^"']+)["']/g;
const TOKENS = /import\(["'][^"']+["']\)(?:\.[\w$]+)*|[\w$]+(?:\.[\w$]+)*|\[\]|[^\s?!=.*]|=>/g;
const MAX_TOKENS = 200;
const UNINFORMATIVE = /^(any|unknown|[oO]bject|Function|void|null|undefined|never|\d.*)$/;
/** A function's comment stands before the statement or member that holds it. */
const HOLDERS =
  /^(variable_declarator|(lexical|variable)_declaration|assignment_expression|(export|expression)_statement|pair|field_definition)$/;

/** The types that a JSDoc comment gives, by `type`, `return`, `this` or `param NAME`. Only untyped files have any. */
export function documentedTypes(reader: Reader, node: SyntaxNode): Map<string, Expr> | undefined {
  if (!reader.hasJsDoc) return undefined;
  const before = node.parent?.children[node.position - 1];
  if (!before?.isComment || !before.text.startsWith("/**")) {
    const { parent } = node;
    const climbs =
      parent && (HOLDERS.test(parent.type) || (parent.start === node.start && node.source.text[node.start] === "("));
    return climbs ? documentedTypes(reader, parent) : undefined;
  }
  const types = new Map<string, Expr>();
  const tags = [...before.text.matchAll(TAGS)];
  const variables = tags.filter((tag) => tag[1] === "template").map((tag) => tag[3]);
  for (const [, tag = "", text = "", name] of tags) {
    const type = variables.some((each) => each === text) ? UNKNOWN : parseType(reader, text);
    if (type !== UNKNOWN) types.set(tag === "param" ? `param ${name}` : tag.replace("returns", "return"), type);
  }
  return types;
}

/** A value, with the `@type` that is written above or before its node. */
export function withDocumentedType(reader: Reader, node: SyntaxNode, value: Expr): Expr {
  return union([documentedTypes(reader, node)?.get("type") ?? UNKNOWN, value]);
}

/** Binds the names that `@typedef {T} Name` and `@import` declare. */
export function bindDocumentedNames(reader: Reader, root: SyntaxNode): void {
  const { file } = reader.builder;
  const bind = (name: string, value: Expr): void => {
    if (!file.bindings.has(name)) file.bind(name, value);
  };
  for (const { text } of reader.hasJsDoc ? root.childrenOf("comment") : []) {
    for (const [, tag, type = "", name] of text.matchAll(TAGS)) {
      if (tag === "typedef" && name) bind(name, parseType(reader, type));
    }
    for (const [, clause = "", specifier = ""] of text.matchAll(IMPORTS)) {
      const module = imported(specifier);
      for (const { index, 1: name = "", 2: alias } of clause.matchAll(/([\w$]+|\*(?= as))(?:\s+as\s+([\w$]+))?/g)) {
        const isNamed = clause.lastIndexOf("{", index) >= 0;
        bind(alias ?? name, memberPath(module, name === "*" ? [] : [isNamed ? name : "default"]));
      }
    }
  }
}

/** Names, arrays, unions and type arguments. Anything else is unknown. */
function parseType(reader: Reader, text: string): Expr {
  const tokens: string[] = text.match(TOKENS) ?? [];
  const take = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;
  const separated = (separator: string, parse: () => Expr): Expr[] => {
    const items = [parse()];
    while (take(separator)) items.push(parse());
    return items;
  };
  const alternatives = (): Expr => union(separated("|", single));
  const single = (): Expr => {
    const name = tokens.shift() ?? "";
    const inner = name === "(" ? [alternatives()] : take("<") ? separated(",", alternatives) : [];
    if (inner.length > 0) tokens.shift();
    let type = name === "(" ? union(inner) : namedType(reader, name, inner);
    while (take("[]")) type = library("Array", [type]);
    return type;
  };
  if (tokens.length > MAX_TOKENS || text.startsWith("...")) return UNKNOWN;
  const type = alternatives();
  return tokens.length === 0 ? type : UNKNOWN;
}

function namedType(reader: Reader, name: string, typeArguments: Expr[]): Expr {
  if (!/^[\w$]/.test(name) || UNINFORMATIVE.test(name)) return UNKNOWN;
  if (name === "this") return reader.receiver.value;
  if (/^(string|number|boolean)$/.test(name)) return library(name.charAt(0).toUpperCase() + name.slice(1));
  const [, specifier, rest = ""] = /^import\(.([^"']+).\)\.?(.*)/.exec(name) ?? [];
  if (specifier) return instance(memberPath(imported(specifier), rest ? rest.split(".") : []), typeArguments);
  const [head = "", ...path] = name.split(".");
  return instance(memberPath(reader.builder.name(head), path), typeArguments);
}
