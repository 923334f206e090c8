// Turns a view or a schedule into the Ruby that it holds. Every piece of code stays on its line.
import { blank } from "../../syntax/templates/template.ts";

export function rubyInErb(text: string): string {
  let ruby = "";
  for (let start = text.indexOf("<%"); start >= 0; start = text.indexOf("<%", ruby.length)) {
    const end = text.indexOf("%>", start + 2);
    if (end < 0) break;
    const tag = text.slice(start + 2, end).replace(/^(==?|-)|-$/g, blank);
    // A comment would hide the tags after it on its line.
    const code = /^[%#]/.test(tag) ? blank(tag) : tag.replace(/(?<=^|\s)#(?:\s[^\n"']*)?$/, blank);
    ruby += `${blank(text.slice(ruby.length, start + 2))}${code}; `;
  }
  return ruby;
}

const CODE_LINE = /^\s*(?:-(?!#)|(?:[%.#]?[\w.#:-]+(\{.*\})?(?:\(.*\))? ?)?[!&]?={1,2}(?=\s))(.*)$/;
const OPENS_BLOCK = /^\s*(if|unless|case|while|until|for|begin)\b|\bdo\s*(\|[^|]*\|)?\s*$/;
const CONTINUES_BLOCK = /^\s*(else|elsif|when|in|rescue|ensure)\b/;
const MAX_LINE = 1000;

/** Haml and Slim, whose blocks end where their indentation does. */
export function rubyInIndented(text: string): string {
  const open: number[] = [];
  let [commentAt, goesOn] = [Infinity, false];
  const lines = text.split(/\r?\n/).map((whole) => {
    const line = whole.slice(0, MAX_LINE);
    const indent = line.search(/\S/);
    if (indent < 0 || indent > commentAt) return "";
    commentAt = /^\s*(-#|\/)/.test(line) ? indent : Infinity;
    const [, attributes, statement] = goesOn ? ["", undefined, line] : (CODE_LINE.exec(line) ?? []);
    let ends = "";
    const level = indent + Number(CONTINUES_BLOCK.test(statement ?? ""));
    for (; !goesOn && (open.at(-1) ?? -1) >= level; open.pop()) ends += "end; ";
    if (commentAt === indent) return ends;
    if (OPENS_BLOCK.test(statement ?? "")) open.push(indent);
    goesOn = statement?.trimEnd().endsWith(",") ?? false;
    const hash = attributes ?? (statement === undefined ? /^\s*[%.#][\w.#:-]+(\{.*\})/.exec(line)?.[1] : undefined);
    const inText =
      statement === undefined && !hash ? [...line.matchAll(/#\{([^{}]*)\}/g)].map((match) => match[1]) : [];
    return ends + [hash && `_ = ${hash}`, ...inText, statement].filter(Boolean).join("; ");
  });
  return `${lines.join("\n")}\n${"end\n".repeat(open.length)}`;
}

/** A schedule's commands are Ruby, and its classes are jobs, which the queue performs. */
export function rubyInSchedule(text: string): string {
  const lines = text.split(/\r?\n/).map((line) => {
    const [, key, , value] =
      /^\s*(?:- )?:?(command|class|klass|job): *(["']?)(.+?)\2\s*$/.exec(line.slice(0, MAX_LINE)) ?? [];
    return !value ? "" : key === "command" ? value : `${value}.new.perform`;
  });
  return lines.join("\n");
}
