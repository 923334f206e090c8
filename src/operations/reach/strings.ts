import { ensure } from "../../graph/collections.ts";
import { roleOf } from "../../workspace/roles.ts";
import { ancestry, type Code, type CodeFile, type Definition, holderAt, isVisible } from "./code.ts";
import { exportsOf } from "./exports.ts";
import type { RootSet } from "./graph.ts";
import type { Mentions } from "./mentions.ts";
import { inSight } from "./names.ts";
import type { Steps } from "./steps.ts";

/** A string without spaces, or the start of one that goes on with a placeholder. */
const STRING = /(["'`])([\w.:$/\\@-]{2,300}?)(?:\1(\s*\+)?|(\$?\{|#\{|%s|\*))/g;
const COMMENT_LINE = /^\s*(\/\/|\/?\*|#(?!\[))/;
const LOADS_BY_NAME = /\b(import|require|glob|context|import_module|__import__|load\w*)\b[^(]*\(/;
const EVALUATED = /\b(?:eval|evaluate|exec)\(\s*f?["'`](.*)/;
const MAX_LINE = 2000;
const MAX_TEXT = 500_000;

/** Files that start programs or name classes for a framework to load. */
const LAUNCHER =
  /(^|\/)(package\.json|composer\.json|manifest\.json|[^/.]*([mM]akefile|[jJ]ustfile|Procfile|Rakefile)|Dockerfile[^/]*|(bin|exe|scripts?|\.ci|\.husky)\/[^/.]+|META-INF\/.*)$|\.(sh|bat|ps1|ya?ml|toml|cfg|ini|xml|properties|html?|service|mk|ru)$/;
/** Templates, grammars and other files that use names, in languages that are not read. */
const TEMPLATE =
  /\.(html?|jinja2?|j2|njk|erb|haml|slim|twig|hbs|ejs|tm?pl|gohtml|jsp|ftl|cshtml|razor|xaml|mdx|astro|y|l|yy|ll|jjt?|g4|cup|flex|rl|lalrpop|peg(js|gy)?|pyx|in|inc|def|[sS]|asm|lds?)$/;

/** Adds the steps that rest on a string in code: paths, qualified names, and the names that reflection looks up. */
export function addStrings(code: Code, mentions: Mentions, named: Map<string, Definition[]>, steps: Steps): void {
  const routines = [...code.definitions.values()].filter(({ kind }) => kind !== "variable");
  const byPrefix = new Map<string, Definition[]>();
  const startingWith = (prefix: string): Definition[] =>
    ensure(byPrefix, prefix, () => routines.filter(({ entry }) => entry.name.startsWith(prefix)));
  for (const file of code.files.values()) {
    const isSeen = (target: Definition): boolean => inSight(file, target);
    for (const [index, text] of file.text.split("\n").entries()) {
      if (text.length > MAX_LINE || COMMENT_LINE.test(text)) continue;
      const line = index + 1;
      let found: string | undefined;
      const holder = (): string => (found ??= holderAt(file, line));
      for (const word of EVALUATED.exec(text)?.[1]?.match(/\w+/g) ?? []) {
        steps.possibleAmong(holder(), named.get(word), isSeen, "evaluates a string that names", line);
      }
      for (const { 1: quote, 2: written = "", 3: plus, 4: placeholder, index: at } of text.matchAll(STRING)) {
        const before = text.slice(0, at);
        if (placeholder || plus || written.endsWith("_")) {
          const loaded = LOADS_BY_NAME.test(before) ? mentions.startingWith(written, file.path) : [];
          for (const other of loaded) {
            for (const { id } of [other, ...exportsOf(code, other)]) steps.possible(holder(), id, "may load", line);
          }
          const isPrefix =
            /^\w{2,}_$/.test(written) || (/^\w{2,}$/.test(written) && /getattr|send|method/i.test(before));
          if (isPrefix) steps.possibleAmong(holder(), startingWith(written), isSeen, "may build the name of", line);
        }
        if (placeholder || (quote === "`" && file.family !== "javascript")) continue;
        if (/\b(from|import|require|include)\s*\(?\s*$/.test(before)) {
          if (/import\s*\(\s*$/.test(before)) addLazyImport(code, file, holder(), line, steps);
          continue;
        }
        if (named.has(written))
          steps.possibleAmong(holder(), named.get(written), isSeen, "has a string that names", line);
        for (const id of file.family === "javascript" ? [] : mentions.assets(written))
          steps.possible(holder(), id, "may serve", line);
        const module = mentions.relative(written, file);
        for (const { id } of module ? [module, ...exportsOf(code, module)] : [])
          steps.possible(holder(), id, "may load", line);
        const other = mentions.file(written, file.path);
        if (other && (other.role === "source" || file.role !== "source"))
          steps.implied(holder(), other.id, "names the file");
        for (const id of other ? [] : mentions.qualified(written)) {
          for (const each of withOffers(code, id)) steps.implied(holder(), each, "names");
        }
      }
    }
  }
}

/** Whoever loads a class by its name calls its public methods. */
function withOffers(code: Code, id: string): string[] {
  const type = code.definitions.get(id);
  const members = type?.kind === "class" ? ancestry(type).flatMap((each) => each.members) : [];
  return [id, ...members.filter(isVisible).map((member) => member.id)];
}

/** A module that is imported for another to unpack, as in `lazy(() => import("./page"))`. */
function addLazyImport(code: Code, file: CodeFile, holder: string, line: number, steps: Steps): void {
  for (const { to, kind, sites } of code.edges.get(file.id) ?? []) {
    const module = kind === "imports" && sites?.includes(line) ? code.files.get(to) : undefined;
    const exported = module ? exportsOf(code, module) : [];
    const used = new Set(code.edges.get(holder)?.map((edge) => edge.to));
    if (exported.some(({ id }) => used.has(id))) continue;
    for (const { id } of exported) steps.implied(holder, id, "lazily imports");
  }
}

/** What files other than code say: the nodes that they launch or load, and those whose names templates use. */
export function namedOutside(
  code: Code,
  mentions: Mentions,
  named: Map<string, Definition[]>,
): { launched: RootSet; suspects: RootSet } {
  const launched: RootSet = new Map();
  const suspects: RootSet = new Map();
  for (const path of code.paths) {
    const [launches, renders] = [LAUNCHER.test(path), TEMPLATE.test(path)];
    if ((!launches && !renders) || code.files.has(path) || /(^|\/)\.rpgraph\/|lock\b/.test(path)) continue;
    const text = roleOf(path) === "source" ? (code.project.read(path) ?? "") : "";
    if (text.length > MAX_TEXT) continue;
    const lines = text.split("\n").filter((line) => line.length <= MAX_LINE && !/^\s*#/.test(line));
    for (const word of new Set(launches ? lines.flatMap((line) => line.match(/[\w.:$/\\@-]+/g) ?? []) : [])) {
      const file = mentions.file(word, path);
      for (const id of file ? [file.id] : mentions.qualified(word)) launched.set(id, `named in ${path}`);
    }
    for (const word of new Set(renders ? text.match(/(?<![\w./-])[\w./-]{1,300}\.m?js\b/g) : [])) {
      for (const id of mentions.file(word, path) ? [] : mentions.assets(word))
        suspects.set(id, `its file's name is used in ${path}`);
    }
    for (const word of new Set(renders ? codeIn(path, text).match(/[A-Za-z_]\w*[?!]?/g) : [])) {
      for (const { id, test } of named.get(word) ?? []) if (!test) suspects.set(id, `its name is used in ${path}`);
    }
  }
  return { launched, suspects };
}

/** Of a page, only tags, attribute values and scripts can name code. */
function codeIn(path: string, text: string): string {
  if (!/\.html?$/.test(path)) return text;
  const parts = text.match(/\{[{%][^{}]{0,500}\}|<%[^%]{0,500}|[(\w)\]]="[^"]{0,500}"|\w{1,80}\(/g) ?? [];
  return parts.filter((part) => !/^\w="[\w /.#-]*"$/.test(part)).join(" ");
}
