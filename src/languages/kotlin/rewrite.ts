// Kotlin that the grammar rejects, and the known form that it is shown instead. Nodes still give the real text.
import { BRACKETS, blanked, type Rewrite, rewriteAll } from "../../syntax/rewrite.ts";

const MODIFIERS =
  `abstract actual annotation const crossinline data enum expect external final infix inline inner internal
  lateinit noinline open operator override private protected public sealed tailrec value vararg`.replace(/\s+/g, "|");
const DECLARATION = String.raw`\s*(?:@|/[/*]|(?:${MODIFIERS}|suspend|fun|va[lr]|class)\s)`;
/** An `if` that is no expression: it has no brackets, or an operator or the arrow follows them. */
const GUARD = String.raw`if\b(?=\s*(?:[^\s(/]|${BRACKETS}\s*(?:->|&&|\|\||[=!]=|\??\.)))`;

const asName = (word: string): string => `_${word.slice(1)}`;

/** In `$$"…"`, only that many dollars begin a template. */
function singleDollars(_: string, prefix: string, literal: string): string {
  const single = (run: string): string => (run.length < prefix.length ? "_" : "$").padStart(run.length, "_");
  return blanked(prefix) + literal.replace(/\$+/g, single);
}

const REWRITES: Rewrite[] = [
  [/(?<=[\s(,=+[{])(\${2,9})("""[\s\S]*?"{3,}|"(?:\\.|[^"\\\n])*")/g, singleDollars],
  // A guard becomes one more condition of its entry.
  [new RegExp(String.raw`\belse\s+${GUARD}`, "g"), ""],
  [new RegExp(String.raw`(?<=\s)${GUARD}`, "g"), ","],
  // Context parameters become an annotation with their types as its arguments; `contextOf` reads them back.
  [
    new RegExp(String.raw`(?<=^|[\s{;])context\s?(?=\(\s*\w)(${BRACKETS})(?=${DECLARATION})`, "g"),
    (match, list) =>
      `${"@ontext".padEnd(match.length - list.length)}<${list.slice(1, -1).replace(/\w+\s*:|,\s*$/g, blanked)}>`,
  ],
  [new RegExp(String.raw`\bcontext${BRACKETS}(?=\s*(?:suspend\s+)?(?:[\w.<>?]{1,80}\.)?${BRACKETS}\s*->)`, "g"), ""],
  // An explicit backing field becomes a getter.
  [/field(?<=\bval\s[^=\n]{1,200}\n\s{0,80}field)(?=\s*[:=])/g, "get()"],
  // The last member of a body inside another, on one line, needs a semicolon.
  [/(?<=[^\s{;]) (?=\} \})/g, ";"],
  [/@all:/g, "@get:"],
  // Destructuring by name, and in square brackets.
  [
    /(?<=^[ \t]{0,80})\(va[lr] [^()\n]*\)(?=\s*=[^=])/gm,
    (list) => `val(${list.slice(4).replace(/\bva[lr] |=\s*\w+/g, blanked)}`,
  ],
  [/\[(?<=(?:\bva[lr] |\bfor ?\(|\{ ?)\[)([\w, ]+)\](?=\s*(?:=[^=]|in\b|->))/g, (_, names) => `(${names})`],
  // Words that are keywords only in some places, and names that begin with one.
  [new RegExp(String.raw`\b(?:${MODIFIERS})(?=[(),:]|\s*(?:[-+]?=|\??\.|\[))`, "g"), asName],
  [/\b[gs]et(?=[ \t]*(?:[-+]?=|\??\.|\[))/g, asName],
  [/\b(?:in|is|as)(?=[\d_])|(?<=!)i[ns](?=\w)/g, asName],
  [/(?:@\w+\s+){1,4}(?=[gs]et\()/g, ""],
];

export const rewriteKotlin = (text: string, broken: boolean): string => (broken ? rewriteAll(text, REWRITES) : text);
