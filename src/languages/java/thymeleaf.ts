// Thymeleaf templates, and settings that name a class in full.
import { type Expr, element, namespace, UNKNOWN } from "../../syntax/expr.ts";
import { blank, type Chains, Template, type TemplateReader } from "../../syntax/templates/template.ts";

const ATTRIBUTE = /\s(?:th:|data-th-|layout:)([\w-]+)=(?:"([^"]*)"|'([^']*)')|\[[[(]([$*#]\{.{0,500}?\})[\])]\]/dg;
const COMMENT = /<!--(?!\/\*\/).{0,20000}?-->/gs;
const EXPRESSION = /([$*])\{([^{}]*)\}/g;
const CLASS = /(?<![\w.])((?:[a-z]\w*\.){2,})([A-Z]\w*)/g;

export const readThymeleaf: TemplateReader = (file) => {
  if (!/\s(th:|data-th-)\w+=/.test(file.text)) return undefined;
  const template = new Template({ ...file, text: file.text.replace(COMMENT, blank) });
  const step = (object: Expr, name: string, offset: number, isCalled: boolean): Expr => {
    const capital = name.charAt(0).toUpperCase() + name.slice(1);
    return template.anyMember(object, isCalled ? [name] : [`get${capital}`, `is${capital}`], offset);
  };
  // What `th:object` selects holds until the next one, which is near enough to its element's end.
  let selected = UNKNOWN;
  const chains: Record<string, Chains> = {
    $: { step },
    "*": { step, root: (name, offset, isCalled) => step(selected, name, offset, isCalled) },
  };
  for (const match of template.text.matchAll(ATTRIBUTE)) {
    const [attribute = "", code = ""] = [match[1], match[2] ?? match[3] ?? match[4]];
    const offset = match.indices?.findLast((range) => range !== undefined)?.[0] ?? 0;
    const [value = UNKNOWN] = [...code.matchAll(EXPRESSION)].map(({ 1: mark = "", 2: inner = "", index }) =>
      template.read(inner, offset + index + 2, chains[mark]),
    );
    const variable = /^\s*(\w+)\s*[,:=]/.exec(code)?.[1];
    if (attribute === "object") selected = value;
    if (variable && attribute === "each") template.bind(variable, element(value));
    if (variable && attribute === "with") template.bind(variable, value);
    const fragment =
      /^(replace|insert|include|decorate)$/.test(attribute) && /^\s*(?:~\{\s*)?([\w/.-]+)/.exec(code)?.[1];
    if (fragment) template.uses("template", [fragment], offset);
    for (const [, key = ""] of code.matchAll(/#\{([\w.-]+)/g)) template.uses("setting", [key], offset);
    const link = /@\{[|']?(\/.*)\}/s.exec(code)?.[1]?.replace(/\(.*|[|']\s*$/s, "");
    if (link) template.url(link.replace(/'\s*\+\s*|\s*\+\s*'/g, ""), /(?:__)?[$*]?\{[^{}]*\}(?:__)?/, offset);
  }
  return template.finish();
};

export const readNamedClasses: TemplateReader = (file) => {
  const found = [
    ...file.text
      .replace(/^[ \t]*#.*/gm, blank)
      .replace(COMMENT, blank)
      .matchAll(CLASS),
  ];
  if (found.length === 0) return undefined;
  const template = new Template(file);
  for (const { 1: prefix = "", 2: name = "", index } of found)
    template.member(namespace(prefix.slice(0, -1)), name, index);
  return template.finish();
};
