import type { Builder } from "../../syntax/builder.ts";
import { call, imported, member } from "../../syntax/expr.ts";
import { WHOLE } from "../../syntax/facts.ts";
import { SyntaxNode } from "../../syntax/tree.ts";

// Comments are matched so that a script inside one is passed over.
const BLOCKS =
  /<!--[\s\S]*?(?:-->|$)|(<(script|style)(?=[\s>])(?:"[^"]*"|'[^']*'|[^<>"'])*>)([\s\S]*?)(?:<\/\2\s*>|$)/g;
const IMPORTS = /\bimport\(\s*(["'])([^"']+)\1\s*\)/g;
const TAGS = /<([A-Za-z][\w.-]*)/g;
const NAMES = /'[^'\n]*'|"[^"\n]*"|(?<![\w$]|^[#:@/]|[^.]\.)([A-Za-z_$][\w$]*(?:\??\.[A-Za-z_$][\w$]*)*)(\s*\()?/g;

/** How a kind of component file puts code in its markup. The last group that matches holds the code or the names. */
export interface Markup {
  code: RegExp;
  /** Places that declare variables of the markup's own. */
  locals: RegExp;
  /** Attributes that stand for a name in the script. */
  directives: RegExp;
  directiveName(attribute: string): string;
}

const pascalCase = (name: string): string => name.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());

export const VUE: Markup = {
  code: /\{\{([\s\S]*?)(?:\}\}|$)|\s(?:(?:v-|[:@#])[^\s=>]*|ref)=(?:"([^"]*)"|'([^']*)')/dg,
  locals: /\sv-for=["']([^"']*?)\s(?:in|of)\s|\s(?:v-slot|#)[^\s=>]*=["']([^"']*)/g,
  directives: /\s(v-[\w-]+|:[\w-]+(?=[\s/>]))/g,
  directiveName: (attribute) => {
    const name = pascalCase(attribute.replace(/^:/, ""));
    return name.charAt(0).toLowerCase() + name.slice(1);
  },
};

export const SVELTE: Markup = {
  code: /\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}/dg,
  locals: /\{#each\s[^{}]*?\sas\s([^(}]*)|\{(?::then|:catch|#snippet)\s([^}]*)|\{@const\s([^=]*)|\slet:(\w+)/g,
  directives: /\s(?:use|transition|in|out|animate|bind|class):(\w+)(?!\w)/g,
  directiveName: (attribute) => attribute,
};

const blank = (text: string): string => text.replace(/[^\r\n]/g, " ");
const isCode = (tag: string): boolean =>
  tag.startsWith("<script") && !/\stype=["'][^"']*(json|template|html)/.test(tag);

/** A component file with everything but its scripts blanked out. */
export function maskMarkup(text: string): string {
  let masked = "";
  for (const { index, 1: tag = "", 3: content = "" } of text.matchAll(BLOCKS)) {
    if (isCode(tag)) masked += blank(text.slice(masked.length, index + tag.length)) + content;
  }
  return masked + blank(text.slice(masked.length));
}

export function scriptGrammar(text: string): string {
  const tags = [...text.matchAll(BLOCKS)]
    .map((match) => match[1] ?? "")
    .filter(isCode)
    .join();
  const language = /\slang=["']?(tsx|ts|typescript)\b/.exec(tags)?.[1];
  return language === "tsx" ? "tsx" : language ? "typescript" : "javascript";
}

/** The quoted values in a component's markup, and in the tags of its scripts and styles. */
export function attributeValues(source: string): { text: string; start: number }[] {
  const markup = source.replace(BLOCKS, (block, tag = "") => tag + blank(block.slice(tag.length)));
  return [...markup.matchAll(/(["'])[^\s"']+\1/g)].map(({ 0: text, index: start }) => ({ text, start }));
}

/** Where the script exports no default, the component is the file itself. */
export function exportFile({ exports, file }: Builder): void {
  if (exports.bindings.has("default")) return;
  exports.bind("default", exports.value);
  exports.bind(WHOLE, file.value);
}

/** Records what the markup renders, calls and reads of the script's names. */
export function readMarkup(root: SyntaxNode, builder: Builder, markup: Markup): void {
  const text = root.source.text.replace(BLOCKS, blank);
  const locals = new Set(
    [...text.matchAll(markup.locals)].flatMap(
      (match) =>
        match
          .slice(1)
          .join(" ")
          .match(/[\w$]+/g) ?? [],
    ),
  );
  const siteAt = (offset: number): SyntaxNode =>
    new SyntaxNode(root.source, undefined, "identifier", true, "", offset, offset);
  const record = (dotted: string, offset: number, isCall: boolean): void => {
    const [written = "", ...path] = dotted.split(/\??\./);
    // Svelte reads a store as `$name`.
    const name = builder.file.bindings.has(written) ? written : written.replace(/^\$/, "");
    if (locals.has(name)) return;
    const isOption = !builder.file.bindings.has(name);
    const component = builder.exports.bindings.get("default")?.[0];
    if (isOption && !component) return;
    const site = siteAt(offset);
    let value = isOption && component ? member(component, name) : builder.name(name);
    for (const part of path) value = member(builder.use(value, site), part);
    if (isCall) builder.invoke(call(value), site);
    else builder.use(value, site);
  };
  for (const { index, 1: tag = "" } of text.matchAll(TAGS)) {
    const name = pascalCase(tag);
    if (/[A-Z-]/.test(tag) && builder.file.bindings.has(name.split(".")[0] ?? "")) record(name, index, true);
  }
  for (const { index, 1: attribute = "" } of text.matchAll(markup.directives)) {
    const name = markup.directiveName(attribute);
    if (builder.file.bindings.has(name)) record(name, index + 1, false);
  }
  for (const match of text.matchAll(markup.code)) {
    const [start = 0, end = 0] = match.indices?.findLast((range) => range !== undefined) ?? [];
    const code = text.slice(start, end);
    for (const { index, 2: specifier = "" } of code.matchAll(IMPORTS)) {
      builder.imports(imported(specifier), siteAt(start + index));
    }
    for (const { index, 1: name, 2: opens } of code.matchAll(NAMES)) {
      const isKey =
        /[{,]\s*$/.test(code.slice(Math.max(0, index - 40), index)) && code[index + (name?.length ?? 0)] === ":";
      if (name && !isKey) record(name, start + index, opens !== undefined);
    }
  }
}
