import { commentsAbove } from "../../syntax/docs.ts";
import { type Expr, generic, instance, lambda, library, self, UNKNOWN, union } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { Names } from "./names.ts";

const LISTS = /^(non-empty-)?(array|list|iterable)$/;
const SCALARS = /^(string|int|integer|float|double|bool|boolean|true|false|resource|scalar|numeric)$/;
const SILENT = /^(null|void|never|mixed|object|callable)$|-|^[^a-z_\\]/;
const MAX_TYPE_LENGTH = 500;

/** Splits at the separators that lie outside every bracket. */
function split(text: string, separators: string): string[] {
  const pieces: string[] = [];
  let depth = 0;
  let start = 0;
  for (let i = 0; i < text.length; i++) {
    const char = text.charAt(i);
    if ("<({[".includes(char)) depth++;
    else if (">)}]".includes(char)) depth--;
    else if (depth === 0 && separators.includes(char)) {
      pieces.push(text.slice(start, i));
      start = i + 1;
    }
  }
  return [...pieces, text.slice(start)].map((piece) => piece.trim()).filter(Boolean);
}

/** A value of a type that is written in code or in a docblock. */
export function typeFrom(written: string, names: Names): Expr {
  if (written.length > MAX_TYPE_LENGTH) return UNKNOWN;
  return union(split(written, "|&").map((each) => singleType(each.replace(/^\?\s*/, ""), names)));
}

function singleType(text: string, names: Names): Expr {
  if (text.endsWith("[]")) return library("array", [typeFrom(text.slice(0, -2), names)]);
  if (text.startsWith("(")) return text.includes(" is ") ? UNKNOWN : typeFrom(text.slice(1, -1), names);
  if (text === "static" || text === "$this") return names.owner ? self(names.owner.draft.value) : UNKNOWN;
  if (/^\\?(callable|Closure)\(/.test(text)) return lambda(typeFrom(split(text, ":")[1] ?? "", names));
  const [, name = "", inner = ""] = /^([^<{]*)(?:<(.*)>$)?/s.exec(text) ?? [];
  const typeArguments = split(inner, ",").map((each) => typeFrom(each, names));
  const lower = name.toLowerCase();
  if (LISTS.test(lower)) return library("array", typeArguments.slice(-1));
  // A class and its instances have the same members here.
  if (lower === "class-string") return typeArguments[0] ?? UNKNOWN;
  if (SCALARS.test(lower)) return library("scalar");
  if (SILENT.test(lower) || !/^[\w\\]+$/.test(name)) return UNKNOWN;
  return names.templates.get(name) ?? instance(names.className(name), typeArguments);
}

/** The type of a declaration. The docblock wins where it can say more than the code. */
export function declaredType(node: SyntaxNode | undefined, documented: string | undefined, names: Names): Expr {
  if (node) useClasses(node, names);
  const vague = !node || /\b(array|iterable|mixed|object|callable|self)\b/.test(node.text) || documented?.includes("<");
  const fromDoc = documented && vague ? typeFrom(documented, names) : UNKNOWN;
  return fromDoc === UNKNOWN && node ? typeFrom(node.text, names) : fromDoc;
}

function useClasses(type: SyntaxNode, names: Names): void {
  if (type.type !== "named_type") for (const part of type.parts) useClasses(part, names);
  else if (!/^(self|static)$/.test(type.text)) names.builder.use(names.className(type.text), type);
}

export interface Tag {
  name: string;
  /** The words after the tag. A type is one word, whatever spaces its brackets hold. */
  words: string[];
}

/** The tags of the docblock above a node. */
export function tagsAbove(node: SyntaxNode): Tag[] {
  return [...commentsAbove(node).matchAll(/^[ \t]*@(?:phpstan-|psalm-)?([\w-]+)[ \t]+(.*)/gm)].map((match) => ({
    name: match[1] ?? "",
    words: split((match[2] ?? "").replace(/\): /g, "):").replace(/ \| /g, "|"), " \t"),
  }));
}

/** The type that a tag gives, to `variable` if one is named. */
export function taggedType(tags: Tag[], name: string, variable?: string): string | undefined {
  const fits = (tag: Tag): boolean => !variable || tag.words[1]?.replace(/^[&.]+/, "") === variable;
  return tags.findLast((tag) => tag.name === name && fits(tag))?.words[0];
}

/** Reads a definition with the type parameters of its `@template` tags in scope, and gives their names. */
export function withTemplates(tags: Tag[], definition: Expr, names: Names, read: () => void): string[] | undefined {
  const outer = names.templates;
  const declared = tags.filter((tag) => /^template(-covariant|-contravariant)?$/.test(tag.name));
  for (const [name = "", keyword, bound = ""] of declared.map((tag) => tag.words)) {
    const value = generic(definition, name, keyword === "of" ? typeFrom(bound, names) : UNKNOWN);
    names.templates = new Map([...names.templates, [name, value]]);
  }
  read();
  names.templates = outer;
  return declared.length > 0 ? declared.map((tag) => tag.words[0] ?? "") : undefined;
}
