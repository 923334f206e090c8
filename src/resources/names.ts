// The names that a resource defines, and by which code asks for it: a template's names, and the keys of settings.
import { posix } from "node:path";
import { visit } from "jsonc-parser";
import { isManifest } from "../languages/registry.ts";
import { anywhere } from "../syntax/templates/views.ts";
import type { Category } from "./catalog.ts";

const MAX_KEYS = 3000;
const TEMPLATE_FOLDER = /(?<=^|\/)(?:templates?|views|pages|jinja2?|jsp)\//gi;
/** An environment variable, as shells, `.env` files, Dockerfiles, YAML and JSON set or pass on one. */
const VARIABLE =
  /^[ \t]*(?:(?:export|ENV|ARG|-? ?name:|-) +["']?([A-Z][A-Z\d_]+)["']?(?:[ =]|\r?$)|["']?([A-Z][A-Z\d_]+)["']? *[:?]?[=:])/gm;

/** Its path below each folder of templates, and its name alone. Each comes with and without the extensions. */
export function templateNames(path: string, category: Category): string[] {
  const below = [...path.matchAll(TEMPLATE_FOLDER)].map((match) => path.slice(match.index + match[0].length));
  const names = category === "template" ? [...below, anywhere(posix.basename(path))] : category === "docs" ? [] : below;
  return [...new Set(names.flatMap((name) => [name, name.replace(/\.[^/]*$/, "")]))];
}

/** Environment variables, and nested keys joined with dots. */
export function settingNames(path: string, text: string, category: Category): string[] {
  if (category !== "settings" && category !== "script") return [];
  const variables = [...text.matchAll(VARIABLE)].map((match) => match[1] ?? match[2] ?? "");
  // The keys of these are for the tools that build the project, and not for its code.
  const isForTools = isManifest(path) || /(^|\/)\.|compose[^/]*\.ya?ml$/.test(path);
  const keys = isForTools ? [] : keysOf(path, text).map((key) => key.replace(/^en\.(?=.*\.)/, ""));
  return [...new Set([...variables, ...keys])].slice(0, MAX_KEYS);
}

function keysOf(path: string, text: string): string[] {
  const extension = posix.extname(path);
  if (/^\.(properties|ini|cfg|conf|toml)$/.test(extension)) return sectionKeys(text);
  const nested = /^\.ya?ml$/.test(extension) ? indentedKeys(text) : /^\.jsonc?$/.test(extension) ? jsonKeys(text) : [];
  return nested.filter((key) => key.includes("."));
}

function sectionKeys(text: string): string[] {
  let section = "";
  return [...text.matchAll(/^[ \t]*(?:\[([\w.-]+)\]|([\w.-]+)[ \t]*[=:])/gm)].flatMap(([, heading, key]) => {
    if (heading) section = `${heading}.`;
    return key ? section + key : [];
  });
}

/** By indentation alone, since settings often hold template tags that a YAML parser would refuse. */
function indentedKeys(text: string): string[] {
  const open: { indent: number; key: string }[] = [];
  return [...text.matchAll(/^( {0,40})["']?([\w.-]{1,80})["']?:(?=\s|$)/gm)].map(([, spaces = "", name]) => {
    while ((open.at(-1)?.indent ?? -1) >= spaces.length) open.pop();
    const key = [open.at(-1)?.key, name].filter(Boolean).join(".");
    open.push({ indent: spaces.length, key });
    return key;
  });
}

function jsonKeys(text: string): string[] {
  const keys: string[] = [];
  const isShallow = (path: () => unknown[]): boolean => path().length < 8;
  try {
    visit(text, {
      onArrayBegin: () => false,
      onObjectBegin: (_offset, _length, _line, _column, path) => isShallow(path),
      onObjectProperty: (name, _offset, _length, _line, _column, path) => keys.push([...path(), name].join(".")),
    });
  } catch (error) {
    // The reader recurses, and a file can nest more deeply than the stack allows.
    if (!(error instanceof RangeError)) throw error;
  }
  return keys;
}
