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
  // The indentation of code inside a string closes no block outside it.
  [/\$\{[^{}]{1,2000}\}/g, (code) => code.replace(/[\r\n](?=\s*\.)/g, " ")],
];

export const rewrite = (text: string, broken: boolean): string => (broken ? rewriteAll(text, REWRITES) : text);
