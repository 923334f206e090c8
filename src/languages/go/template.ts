// Templates of `text/template` and `html/template`.
import { type Expr, index, UNKNOWN } from "../../syntax/expr.ts";
import { blank, Template, type TemplateReader } from "../../syntax/templates/template.ts";
import { anywhere, either, MODEL } from "../../syntax/templates/views.ts";

const ACTION = /\{\{-?\s*(.{0,2000}?)\s*-?\}\}/dgs;
const COMMENT = /\{\{-?\s*\/\*.{0,5000}?\*\/\s*-?\}\}/gs;
const OWN = /\{\{-?\s*(\.[A-Za-z]|\$\w*\.|(define|template|block) +"|range |end\s*-?\}\})/;
const OPERAND = /"(?:[^"\\]|\\.)*"|`[^`]*`|(\$\w*|[A-Za-z_]\w*)?((?:\.[A-Za-z_]\w*)+)|(\$\w*|[A-Za-z_]\w*|\.)/g;
const KEYWORD = /^(if|else|end|range|with|define|template|block|not|and|or|eq|ne|lt|le|gt|ge|len|index|printf?)$/;
/** A function that makes a link of a path, or of a route's name. */
const LINKS = /\b\w*(?:route|url|path|reverse)\w* +"([^"]+)"/gi;

/** What `.` stands for. At the top it is what the code passed: an object, or a map whose keys are variables. */
type Dot = Expr | "passed";

export const readGoTemplate: TemplateReader = (file) => {
  if (!OWN.test(file.text)) return undefined;
  for (const [, name = ""] of file.text.matchAll(/\{\{-?\s*define +"([^"]+)"/g)) file.names.push(`define ${name}`);
  const names = file.names.filter((name) => !name.startsWith("define "));
  const template = new Template({ names, text: file.text.replace(COMMENT, blank) });
  const dots: Dot[] = [];
  for (const match of template.text.matchAll(ACTION)) {
    const [code = "", offset = 0] = [match[1], match.indices?.[1]?.[0]];
    const [head = "", keyword, first, second] = /^(?:(\w+)\b *)?(?:(\$\w+)(?:, *(\$\w+))? *:?= *)?/.exec(code) ?? [];
    const start = first ? head.length : 0;
    const dot = dots.at(-1) ?? "passed";
    const value = readPipeline(template, code.slice(start), offset + start, dot);
    const held = keyword === "range" ? index(value) : value;
    if (first) template.bind(second ?? first, held);
    if (keyword === "end") dots.pop();
    else if (keyword === "range" || keyword === "with") dots.push(held);
    else if (keyword === "if" || keyword === "block" || keyword === "define") dots.push(dot);
    const included = keyword === "template" ? /"([^"]+)"/.exec(code)?.[1] : undefined;
    if (included) template.uses("template", [`define ${included}`, included, anywhere(included)], offset);
    for (const [, target = ""] of code.matchAll(LINKS)) {
      if (target.startsWith("/")) template.url(target, /%[sdv]/, match.index);
      else template.route(target, match.index);
    }
  }
  template.links(/\{\{.*?\}\}/);
  return template.finish();
};

/** Gives the value of the first operand that is no keyword. */
function readPipeline(template: Template, code: string, offset: number, dot: Dot): Expr {
  let first: Expr | undefined;
  for (const { 1: before, 2: path = "", 3: bare, index: start } of code.matchAll(OPERAND)) {
    const root = before ?? bare ?? (path ? "." : "");
    if (root === "" || KEYWORD.test(root)) continue;
    const at = offset + start;
    let value: Dot = code[start - 1] === ")" ? UNKNOWN : rootOf(template, root, at, dot);
    for (const name of path.split(".").slice(1)) {
      const object: Expr = value === "passed" ? template.variable(MODEL) : value;
      // Only a name with a capital can be a field or a method.
      const own: Expr = /^[A-Z]/.test(name) ? template.member(object, name, at) : UNKNOWN;
      value = value === "passed" ? either(own, template.variable(name)) : own;
    }
    first ??= value === "passed" ? template.variable(MODEL) : value;
  }
  return first ?? UNKNOWN;
}

function rootOf(template: Template, root: string, offset: number, dot: Dot): Dot {
  if (root === "." || root === "$") return root === "." ? dot : "passed";
  return root.startsWith("$") ? template.variable(root) : template.helper(root, offset);
}
