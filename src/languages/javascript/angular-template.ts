// Angular's templates, in a file of their own or inside the component.
import { type Expr, element, instance, UNKNOWN } from "../../syntax/expr.ts";
import { blank, type Chains, Template, type TemplateReader } from "../../syntax/templates/template.ts";
import { helperKey, MODEL, symbol } from "../../syntax/templates/views.ts";

const CODE =
  /\{\{(.{0,2000}?)\}\}|\s(?:\*\w+|\[\(?[\w.@-]+\)?\]|\([\w.@:-]+\))=(?:"([^"]*)"|'([^']*)')|@(?:if|else if|for|switch|case|defer) *\((.{0,1000}?)\)\s*\{|@let +(\w+ *=[^;]{0,1000});/dgs;
const OWN = /\s(\*ng\w+|\([\w.]+\)|\[\(?[\w.]+\)?\])=["']|@(if|for) *\(/;

export const selectorKey = (tag: string): string => helperKey(`<${tag}>`);

export const readAngularFile: TemplateReader = (file) => {
  if (!file.path.endsWith(".component.html") && !OWN.test(file.text)) return undefined;
  const template = new Template(file);
  readAngular(template, instance(template.variable(MODEL)), 0, file.text.length);
  return template.finish();
};

/** Reads the markup between two offsets, where a bare name is a member of `component`. */
export function readAngular(template: Template, component: Expr, start: number, end: number): void {
  const text = template.text.slice(start, end).replace(/<!--.{0,20000}?-->/gs, blank);
  for (const [, name = ""] of text.matchAll(/\s(?:#|let-)(\w+)/g)) template.bind(name, UNKNOWN);
  const chains: Chains = {
    root(name, offset) {
      if (/[^|]\|\s*$/.test(template.text.slice(Math.max(0, offset - 8), offset))) return template.helper(name, offset);
      if (name === "this") return component;
      return template.hasLocal(name) ? template.variable(name) : template.member(component, name, offset);
    },
  };
  for (const match of text.matchAll(CODE)) {
    const [from = 0, to = 0] = match.indices?.findLast((range) => range !== undefined) ?? [];
    const code = text.slice(from, to);
    const binding = match[5] ? /^(\w+) *=/.exec(code) : /^\s*(?:let +)?(\w+) +of\s/.exec(code);
    const skipped = binding?.[0].length ?? 0;
    if (binding?.[1]) template.bind(binding[1], UNKNOWN);
    const value = template.read(code.slice(skipped), start + from + skipped, chains);
    if (binding?.[1]) template.bind(binding[1], match[5] ? value : element(value));
    const alias = /\bas +(\w+)/.exec(code)?.[1];
    if (alias) template.bind(alias, value);
  }
  for (const { 1: tag = "", index } of text.matchAll(/<([a-z]\w*-[\w-]+)/g)) {
    template.invoke(symbol(selectorKey(tag)), start + index);
  }
}
