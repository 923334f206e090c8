// Brings every router's way of writing a path into one form. A parameter is `{name}`, with a mark before the closing
// brace where it is special: `*` takes any number of segments, `?` may be absent, and `#` takes only digits.
import type { Joining } from "../../syntax/wiring/facts.ts";
import type { Piece } from "./types.ts";

const NESTED_BRACES = String.raw`(?:[^{}]|\{[^{}]*\})*`;
const PARAMETER = new RegExp(
  [
    String.raw`\{\/:(?<group>\w+)\}`,
    String.raw`(?<=^|[/.(@~-]):(?<colon>\w+)(?<colonRule>\([^)]*\)|\{${NESTED_BRACES}\})?(?<colonMark>[?*+])?`,
    String.raw`<(?:(?<converter>\w+)(?:\([^)]*\))?:)?(?<angle>\w+)>`,
    String.raw`\{(?<star>\*{1,2})?(?<brace>\w+)(?<braceRule>${NESTED_BRACES})\}(?<braceMark>\*)?`,
    String.raw`(?<=^|\/)\*+(?<splat>\w*)`,
    String.raw`\{\$\}`,
  ].join("|"),
  "g",
);
const DIGITS = /^[:({]?(int|long|\\+d\+|\[0-9\]\+)[)}]?$/;
const ANYTHING = /^[:({]?(path|\.[*+]\??)[)}]?$|^\.\.\.$/;

const markOf = (rule = ""): string =>
  DIGITS.test(rule) ? "#" : ANYTHING.test(rule) ? "*" : rule.endsWith("?") ? "?" : "";

function fromTemplate(path: string): string {
  return path.replace(PARAMETER, (...match) => {
    const found: Record<string, string | undefined> = match.at(-1);
    if (found.group) return `/{${found.group}?}`;
    if (found.colon) return `{${found.colon}${found.colonMark?.replace("+", "*") ?? markOf(found.colonRule)}}`;
    if (found.angle) return `{${found.angle}${markOf(found.converter)}}`;
    if (found.brace) return `{${found.brace}${found.star || found.braceMark ? "*" : markOf(found.braceRule)}}`;
    return found.splat === undefined ? "" : `{${found.splat || "path"}*}`;
  });
}

const GROUP = /\((?:\?P?<(\w+)>|\?:)?((?:\\.|\[[^\]]*\]|[^()\\[]|\((?:\\.|[^()\\])*\))*)\)([?*+]?)/g;

function fromRegex(path: string): string {
  let unnamed = 0;
  return path
    .replace(/^\^|(\$|\\Z)$/g, "")
    .replace(GROUP, (all: string, name: string | undefined, rule: string, repeat: string) => {
      if (all.startsWith("(?:") && /\(\?P?</.test(rule)) return fromRegex(rule).replace(/[#]?\}/g, repeat ? "?}" : "}");
      return `{${name ?? `arg${++unnamed}`}${repeat === "?" ? "?" : markOf(rule)}}`;
    })
    .replace(/\.[*+]/g, "{path*}")
    .replace(/\/\?/g, "/")
    .replace(/\\(\W)/g, "$1");
}

/** A piece that is computed may stand for any number of segments. */
export function patternOf(pieces: Piece[] | undefined, regex = false): string {
  const path = (pieces ?? []).map((piece) => (typeof piece === "string" ? piece : `\0${piece.name}\0`)).join("");
  return (regex ? fromRegex(path) : fromTemplate(path)).replace(/\0(\w*)\0/g, (_, name) => `{${name || "unknown"}*}`);
}

/** Puts a route's own path, which comes last, behind its prefixes. */
export function joinPaths(parts: string[], joining: Joining | undefined): string {
  const own = parts.at(-1) ?? "";
  const kept = parts.filter((part, i) => part && (joining || part !== "/" || i < parts.length - 1));
  const path = `/${kept.join(joining === "concatenated" ? "" : "/")}`.replace(/\/{2,}/g, "/");
  return joining !== "no trailing slash" && (joining || own.length > 1) ? path : path.replace(/(?<=.)\/$/, "");
}

/** The path as a route's ID has it. */
export function plainPath(pattern: string): string {
  return pattern.replace(/[*?#]\}/g, "}");
}
