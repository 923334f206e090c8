// Puts valid Scala that the grammar misreads into a form that it knows. Nodes still read their text from the source.
import { type Rewrite, rewriteAll } from "../../syntax/rewrite.ts";

const REWRITES: Rewrite[] = [
  // An enum takes no modifier there. Its keyword moves up, so that the definition still begins where it did.
  [/\b(private|protected)(\[\w+\] ?| )enum\b/g, "enum"],
  [/\bcase ?\(\)/g, "case _"],
  // `end` closes a block only where one word follows it.
  [/^([ \t]*)end(?=[ \t]*[-+*=<>]+[ \t]*[\w(])/gm, (_, indent) => `${indent}_nd`],
  // The conditions of a given, as in `given [A: Ord] => Ord[List[A]]`
  [/(?<=\bgiven ?(?:\w+: )?)(?:(?:\[[^=\n]{1,200}\]|\([^=\n]{0,200}\)) => )+/g, ""],
  // A self type with nothing after it, and an implicit parameter with a type in a block
  [/(?<=\{ )\w+: [^{}\n]{1,200} =>(?= \})/g, ""],
  [/(?<=\{ implicit \w+): [^{}=\n]{1,200}(?= =>)/g, ""],
  // Old givens of several types
  [/(?<=\bgiven [^=\n]{1,200}) with [A-Z]\S*(?= with\b)/g, ""],
  // `a.match`, and conditions that go on over several lines
  [/(?:(?<=^[^/\n]{0,200})\r?\n[ \t]*)?\.match\b/gm, (words) => "match".padStart(words.length)],
  [/\r?\n(?:(?=[ \t]*(\|\||&&) )|(?<=(\|\||&&)\r?\n))(?<=^[^/\n]{0,200}\r?\n)/gm, (end) => " ".repeat(end.length)],
  // The parameters of a lambda that follows a colon become one name, which `readLambda` takes apart.
  [
    /\((?<=[\w)\]]: \()(?<!\b(case|def|val) [^=\n]{0,200}).{0,300}\)(?= \??=>[ \t]*\r?$)/gm,
    (list) => "x".repeat(list.length),
  ],
  // The indentation of code inside a string closes no block outside it.
  [/\$\{[^{}]{1,2000}\}/g, (code) => code.replace(/[\r\n](?=\s*\.)/g, " ")],
];

export const rewrite = (text: string, broken: boolean): string => (broken ? rewriteAll(text, REWRITES) : text);
