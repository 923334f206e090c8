// Jinja and Django templates.
import { element, UNKNOWN } from "../../syntax/expr.ts";
import { blank, type Chains, Template, type TemplateReader } from "../../syntax/templates/template.ts";

const TAG = /\{\{(.{0,2000}?)\}\}|\{%[-+]?\s*(\w+)(.{0,2000}?)[-+]?%\}/dgs;
const COMMENT = /\{#.{0,5000}?#\}|\{%-?\s*(comment|raw|verbatim)\b.{0,20000}?\bend\1\s*-?%\}/gs;
const COMPUTED = /\{[{%].*?[%}]\}/;
/** Tags that no Go or Angular template has. A file without one is Jinja only by its name or its folder. */
const OWN = /\{%|\burl_for\(/;
const FOREIGN =
  /\{\{-?\s*(\.|\$|(define|template|block|range|with|if|end)\b)|\sth:\w+=|\s(\*ng\w+|\(\w+\)|\[[\w.]+\])=/;

export const readJinja: TemplateReader = (file) => {
  const isPlaced = /\.(j2|jinja2?)$|(^|\/)templates\//.test(file.path) && file.text.includes("{{");
  if (!OWN.test(file.text) && (!isPlaced || FOREIGN.test(file.text))) return undefined;
  const template = new Template({ ...file, text: file.text.replace(COMMENT, blank) });
  const chains: Chains = {
    root: (name, offset, isCalled) =>
      isCalled || /\|\s*$/.test(template.text.slice(Math.max(0, offset - 4), offset))
        ? template.helper(name, offset)
        : template.variable(name),
  };
  for (const match of template.text.matchAll(TAG)) {
    const [, shown, tag, rest] = match;
    const code = shown ?? rest ?? "";
    const offset = (match.indices?.[1] ?? match.indices?.[3])?.[0] ?? 0;
    const quoted = /^\s*["']([^"']+)["']/.exec(code)?.[1];
    if (quoted && /^(extends|include|import|from)$/.test(tag ?? "")) template.uses("template", [quoted], offset);
    if (quoted && tag === "static") template.uses("read path", [quoted], offset);
    if (quoted && tag === "url") template.route(quoted, match.index);
    for (const [, name = ""] of code.matchAll(/\burl_for\(\s*["']([^"']+)/g)) template.route(name, match.index);
    if (tag) template.helper(tag, offset);
    const binding = /^(for|set|with)$/.test(tag ?? "") ? /^\s*([\w, ]{1,80}?)(?:\s+in\s|\s*=)/.exec(code) : null;
    const start = binding?.[0].length ?? 0;
    const value = template.read(code.slice(start), offset + start, chains);
    const names = binding?.[1]?.match(/\w+/g) ?? [];
    for (const name of names) template.bind(name, names.length > 1 ? UNKNOWN : tag === "for" ? element(value) : value);
  }
  template.links(COMPUTED);
  return template.finish();
};
