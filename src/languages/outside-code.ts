// Files that are not source can still start or use code: a Dockerfile, a CI file, a template, a grammar. This gives the
// words in them that may name some.

import type { Project } from "../syntax/rules.ts";
import { readData, stringsIn } from "./manifests.ts";

const MAX_LINE = 2000;
const MAX_TEXT = 500_000;

/** Files that start programs or name classes for a framework to load. */
const LAUNCHER =
  /(^|\/)(package\.json|composer\.json|manifest\.json|[^/.]*([mM]akefile|[jJ]ustfile|Procfile|Rakefile)|Dockerfile[^/]*|(bin|exe|scripts?|\.ci|\.husky)\/[^/.]+|META-INF\/.*)$|\.(sh|bat|ps1|ya?ml|toml|cfg|ini|xml|properties|html?|service|mk|ru)$/;
/** Templates, grammars and other files that use names, in languages that are not parsed. */
const TEMPLATE =
  /\.(html?|jinja2?|j2|njk|erb|haml|slim|twig|hbs|ejs|tm?pl|gohtml|jsp|ftl|cshtml|razor|xaml|mdx|astro|y|l|yy|ll|jjt?|g4|cup|flex|rl|lalrpop|peg(js|gy)?|pyx|in|inc|def|[sS]|asm|lds?|storyboard|xib|plist)$/;

/** Where an Apple application's interface or settings name a class for the system to make. */
const APPLE_CLASS = /(?<=customClass="|MODULE_NAME\)\.|Class(Name)?<\/key>\s{0,40}<string>)\w+/g;

export interface OutsideWords {
  /** Paths and qualified names of code that the file may start or load. */
  launched: Set<string>;
  /** What it starts is loaded by a host, which may use all that the code exports. */
  isHost: boolean;
  /** Paths of scripts that a page includes. */
  scripts: Set<string>;
  /** Names that a template may use. */
  names: Set<string>;
}

export function mayNameCode(path: string): boolean {
  return (LAUNCHER.test(path) || TEMPLATE.test(path)) && !/(^|\/)\.rpgraph\/|lock\b/.test(path);
}

export function outsideWords(path: string, project: Project): OutsideWords {
  const whole = project.read(path) ?? "";
  const text = whole.length > MAX_TEXT ? "" : whole;
  const values = text && LAUNCHER.test(path) ? valuesIn(path, text, project) : [];
  const template = TEMPLATE.test(path) ? text : "";
  return {
    launched: new Set(values.flatMap((value) => value.match(/[\w.:$/\\@-]+/g) ?? [])),
    isHost: /\.(ya?ml|toml)$/.test(path),
    scripts: new Set(template.match(/(?<![\w./-])[\w./-]{1,300}\.m?js\b/g)),
    names: new Set(codeIn(path, template).match(/[A-Za-z_]\w*[?!]?/g)),
  };
}

function valuesIn(path: string, text: string, project: Project): string[] {
  if (path.endsWith(".toml")) return stringsIn(readData(project, path));
  const uncommented = /\.(xml|html?)$/.test(path)
    ? text.replace(/<!--[\s\S]*?(-->|$)/g, "")
    : text.replace(/(^|[ \t])#([ \t].*)?$|^[ \t]*#.*/gm, "");
  return uncommented.split("\n").filter((line) => line.length <= MAX_LINE);
}

/** Of a page, only tags, attribute values and scripts can name code. */
function codeIn(path: string, text: string): string {
  if (/\.(storyboard|xib|plist)$/.test(path)) return text.match(APPLE_CLASS)?.join(" ") ?? "";
  if (!/\.html?$/.test(path)) return text;
  const parts = text.match(/\{[{%][^{}]{0,500}\}|<%[^%]{0,500}|[(\w)\]]="[^"]{0,500}"|\w{1,80}\(/g) ?? [];
  return parts.filter((part) => !/^\w="[\w /.#-]*"$/.test(part)).join(" ");
}
