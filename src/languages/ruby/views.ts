// Rails views and schedules, read as the Ruby that they hold. A view's instance variables are its controller's, and its
// bare names are helpers or locals. Where their types are not known, Rails's own convention decides: `note` is a `Note`.
import { posix } from "node:path";
import { Builder } from "../../syntax/builder.ts";
import { type Expr, instance, lambda, member, UNKNOWN, union } from "../../syntax/expr.ts";
import type { Facts } from "../../syntax/facts.ts";
import { finishFacts } from "../../syntax/finish.ts";
import { parseTree } from "../../syntax/grammar.ts";
import { camelize } from "../../syntax/inflect.ts";
import type { TemplateFile, TemplateReader } from "../../syntax/templates/template.ts";
import { either, helperKey, symbol, viewVariable } from "../../syntax/templates/views.ts";
import { TermTable } from "../../syntax/terms.ts";
import { FileView } from "../../syntax/wiring/file.ts";
import { readWiring } from "../../syntax/wiring/read.ts";
import { BodyReader } from "./code.ts";
import { frameworks } from "./frameworks/index.ts";
import { railsViews, readRenders } from "./frameworks/rails-views.ts";
import { rubyInErb, rubyInIndented, rubyInSchedule } from "./view-masks.ts";

const instanceOf = (dotted: string): Expr => instance(symbol(dotted));
const namedAfter = (variable: string): Expr => instanceOf(camelize(variable.replace("@", "")));

class ViewReader extends BodyReader {
  override bind(variable: string, value: Expr): void {
    super.bind(variable, either(value, namedAfter(variable)));
  }
}

export const readView: TemplateReader = (file) => {
  const { path, text } = file;
  const ruby = path.endsWith(".erb") ? rubyInErb(text) : /\.(haml|slim)$/.test(path) ? rubyInIndented(text) : text;
  return readRuby(file, ruby, true);
};

export const readSchedule: TemplateReader = (file) => readRuby(file, rubyInSchedule(file.text), false);

async function readRuby({ names }: TemplateFile, ruby: string, isView: boolean): Promise<Facts | undefined> {
  if (ruby.trim() === "") return undefined;
  const { root } = await parseTree({ name: "ruby" }, ruby, ruby);
  const builder = new Builder();
  const folder = posix.dirname(names.find((name) => !name.startsWith("*")) ?? ".");
  const code = new ViewReader(builder);
  if (isView) {
    code.self = builder.file.value;
    bindNames(builder, ruby, names, folder);
  }
  code.readFile(root);
  readRenders(new FileView(root, builder, frameworks.dialect), folder);
  const terms = new TermTable();
  const others = frameworks.frameworks.filter((each) => each !== railsViews);
  const wiring = readWiring(root, builder, { ...frameworks, frameworks: others }, terms);
  return { ...finishFacts(builder, terms), wiring };
}

function bindNames({ file }: Builder, ruby: string, views: string[], folder: string): void {
  const owner = folder.split("/").map(camelize).join(".");
  const controller = either(...[`${owner}Controller`, owner, "ApplicationController"].map(instanceOf));
  for (const name of new Set(ruby.match(/(?<![\w.:@$])@?[a-z_]\w*[?!]?/g))) {
    const passed = name.startsWith("@") ? member(controller, name) : viewVariable(views, name);
    const value = /[?!]$/.test(name) ? UNKNOWN : either(passed, namedAfter(name));
    file.bind(name, name.startsWith("@") ? value : union([symbol(helperKey(name)), lambda(value)]));
  }
}
