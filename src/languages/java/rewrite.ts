// Java that the grammar rejects, and the known form that it is shown instead. Nodes still give the real text.
import { BRACKETS, blanked, type Rewrite, rewriteAll } from "../../syntax/rewrite.ts";

const TYPE = String.raw`[\w.]+(?:<[\w\s.,<>?]{1,200}>)?`;
const PATTERN = String.raw`${TYPE}(?:\s*${BRACKETS}|\s+\w+)`;

const REWRITES: Rewrite[] = [
  [/\bimport\s+module\s+[\w.]+\s*;/g, ""],
  // A call of another constructor that is not the first statement becomes a call of a method.
  [/(?<![\w.])(?:super|this)(?=\s*\()/g, (word) => `_${word.slice(1)}`],
  [/final(?<=\bcase\s+final)\b/g, ""],
  // The name of a record in a pattern becomes one word. Of several patterns in a label, none binds a name.
  [
    new RegExp(
      String.raw`\b((?:case|instanceof)\s+${PATTERN})((?:\s*,\s*${PATTERN}){1,50}(?=\s*(?:->|:|when\b)))?`,
      "g",
    ),
    (match, first, others = "") =>
      (first.includes("(") ? first.replace(/\.(?=[\w.]+[<(])/g, "_").replace(/\bfinal\b/g, blanked) : first) +
      (match.startsWith("case") ? "" : others),
  ],
  [/(?:@[\w.]+\s*){1,4}(?=\.\.\.)/g, ""],
  [/\bvalue(?=\s+(?:class|record)\s)/g, ""],
];

export const rewriteJava = (text: string, broken: boolean): string => (broken ? rewriteAll(text, REWRITES) : text);
