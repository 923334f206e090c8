// Laravel's views. A Blade file is PHP source to the parser, which sees its directives as plain text, so they are read here.
import { type Expr, element, instance, member, namespace } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import { camelize } from "../../../syntax/inflect.ts";
import { blank, type Chains, Template } from "../../../syntax/templates/template.ts";
import { either, passEntries, passToView, symbol, useResource } from "../../../syntax/templates/views.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import type { Wire } from "../../../syntax/wiring/wire.ts";

const ARGUMENTS = String.raw`(?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]{0,500}\)){0,500}\)){0,500}\)){0,1000}`;
const CODE = new RegExp(
  String.raw`(?<!@)\{\{(.{0,2000}?)\}\}|\{!!(.{0,2000}?)!!\}|\s:[\w-]+="([^"]*)"|(?<![\w@])@(\w+) ?\((${ARGUMENTS})\)`,
  "dgs",
);
const NOT_MARKUP = /\{\{--.{0,20000}?--\}\}|<\?(php|=).*?(\?>|$)/gs;
const OWN = /\{\{ *(\$|\w+\()|\{!!|^\s*@(extends|section|if|foreach|include|props) ?\(|<x-[\w.-]+/m;

const fileOf = (view: string): string => `views/${view.replaceAll(".", "/")}.blade.php`;
const pascalCase = (name: string): string => camelize(name.replaceAll("-", "_"));

export const blade: Framework = {
  name: "Blade",
  read(file, wire) {
    for (const call of file.calls("view", "markdown", "make")) {
      if (call.name !== "make" || call.receiver?.name === "View") readView(call);
    }
    const { text } = file.root.source;
    if (!/^\s*<\?php(?!.*\?>)/s.test(text) && OWN.test(text)) readMarkup(text.replace(NOT_MARKUP, blank), wire);
  },
};

function readView(call: Expression): void {
  // `Route::view("/path", "name")` has the path first.
  const [name, data] = call.receiver?.name === "Route" ? call.args.slice(1) : call.args;
  if (!name?.string || !/^[\w./-]+$/.test(name.string)) return;
  useResource(call, "template", [fileOf(name.string)]);
  // The facts of a source file do not depend on its path, so a view can only ask what all views get under a name.
  for (const each of [data, ...call.callsAfter.map(({ args }) => args[0])]) passEntries([], each);
  for (const { name, args } of call.callsAfter) {
    const [key, value] = [args[0]?.string, args[1]];
    if (name === "with" && key && value) passToView(call.file.builder, [], key, value.value);
  }
}

function readMarkup(text: string, { file: { builder }, terms, wiring }: Wire): void {
  const template = new Template({ text, names: [] }, { builder, terms, wiring });
  const model = (name: string): Expr => symbol(`App.Models.${pascalCase(name)}`);
  const chains: Chains = {
    root(name, offset, isCalled) {
      // Route model binding and `compact` both name a variable after its model.
      if (name.startsWith("$")) return either(template.variable(name.slice(1)), instance(model(name.slice(1))));
      const qualifier = /(?:\w+\\)*$/.exec(text.slice(Math.max(0, offset - 100), offset))?.[0] ?? "";
      const named = member(namespace(qualifier.split("\\").slice(0, -1).join(".")), name);
      return isCalled ? template.invoke(named, offset) : named;
    },
  };
  for (const match of text.matchAll(CODE)) {
    const [start = 0, end = 0] = match.indices?.findLast((range) => range !== undefined) ?? [];
    const [code, directive = ""] = [text.slice(start, end), match[4]];
    const value = template.read(code, start, chains);
    const item = /^for(each|else)$/.test(directive) && /\$(\w+)\s*$/.exec(code)?.[1];
    if (item) template.bind(item, element(value));
    const view = /^(extends|include\w*|component|each)$/.test(directive) && /["']([\w./-]+)["']/.exec(code)?.[1];
    if (view) template.uses("template", [fileOf(view)], start);
    for (const [, name = ""] of code.matchAll(/\broute\(\s*["']([^"']+)/g)) template.route(name, match.index);
    for (const [, path = ""] of code.matchAll(/\burl\(\s*["']\/?([^"']*)["']\s*\)/g))
      template.url(`/${path}`, /\{\$.*?\}/, match.index);
  }
  for (const { 1: tag = "", index } of text.matchAll(/<x-([\w.-]+)/g)) {
    template.uses("template", [fileOf(`components.${tag}`), fileOf(`components.${tag}.index`)], index);
    template.invoke(symbol(`App.View.Components.${tag.split(".").map(pascalCase).join(".")}`), index);
  }
  template.links(/\{\{.*?\}\}/);
}
