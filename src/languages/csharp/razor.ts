// Razor views and pages. Markup and code are not told apart: a chain counts where it starts with `@`, the model or a local.
import { posix } from "node:path";
import { type Expr, element, instance, UNKNOWN } from "../../syntax/expr.ts";
import { blank, type Chains, Template, type TemplateReader } from "../../syntax/templates/template.ts";
import { anywhere, either, MODEL, symbol } from "../../syntax/templates/views.ts";
import { typeKey } from "./frameworks/razor-views.ts";

const CHAIN = String.raw`[A-Za-z_]\w*(?:\([^()\n]{0,300}\)|\[[^\]\n]{0,80}\]|[?!]?\.[A-Za-z_]\w*)*`;
const CODE = new RegExp(String.raw`(?:\b(?:var|[A-Z]\w*) +(\w+) +(in|=) +)?(?<![\w.])(${CHAIN})`, "dg");
const PARTIAL =
  /<partial\s[^<>]{0,300}?name="([^"]+)"|\b(?:Render)?Partial(?:Async)?\(\s*"([^"]+)"|\bLayout *= *"([^"]+)"/g;

export const readRazor: TemplateReader = (file) => {
  const template = new Template({ ...file, text: file.text.replace(/@\*.{0,20000}?\*@/gs, blank) });
  const { text } = template;
  const declared = /^@model +(.+)/m.exec(text);
  const model = either(
    declared ? typeOf(template, declared[1] ?? "", declared.index) : UNKNOWN,
    template.variable(MODEL),
  );
  template.bind("Model", model);
  for (const { 1: type = "", 2: name = "", index } of text.matchAll(/^@inject +(\S+) +(\w+)/gm)) {
    template.bind(name, typeOf(template, type, index));
  }
  const chains: Chains = {
    root: (name) => (template.hasLocal(name) ? template.variable(name) : symbol(typeKey(name))),
  };
  for (const match of text.matchAll(CODE)) {
    const [, local, operator, chain = ""] = match;
    const offset = match.indices?.[3]?.[0] ?? 0;
    const root = /^\w+/.exec(chain)?.[0] ?? "";
    if (!local && !template.hasLocal(root) && !(text[offset - 1] === "@" && /^[A-Z]|\(/.test(chain))) continue;
    const value = template.read(chain, offset, chains);
    if (local) template.bind(local, operator === "in" ? element(value) : value);
  }
  for (const { 1: path = "", index } of text.matchAll(/\sasp-(?:validation-)?for="([\w.]+)"/g)) {
    path.split(".").reduce((object, name) => template.member(object, name, index), model);
  }
  const folder = posix.dirname(file.names.find((name) => !name.startsWith("*")) ?? ".");
  for (const match of text.matchAll(PARTIAL)) {
    const name = (match[1] ?? match[2] ?? match[3] ?? "").replace(/^~?\/(Views|Pages)\//, "");
    template.uses("template", [posix.join(folder, name), `Shared/${name}`, name, anywhere(name)], match.index);
  }
  template.links(/@\(.*?\)|@[\w.]+/);
  return template.finish();
};

/** A value of a type as a directive writes it. Of `List<Order>`, only `Order` is recorded. */
function typeOf(template: Template, written: string, offset: number): Expr {
  const types = (written.match(/[\w.]+/g) ?? []).map((name) =>
    either(symbol(name), symbol(typeKey(name.replace(/^.*\./, "")))),
  );
  for (const type of types) template.invoke(type, offset);
  return instance(types[0] ?? UNKNOWN);
}
