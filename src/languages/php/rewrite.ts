// PHP that the grammar rejects, and the known form that it is shown instead. Nodes still give the real text.
import { BRACKETS, type Rewrite, rewriteAll } from "../../syntax/rewrite.ts";

const MODIFIERS = /(?<![\w$>])(?:(?:public|protected|private|readonly|final)(?:\(set\))?[ \t]+)+/g;

const asName = (word: string): string => `_${word.slice(1)}`;

const REWRITES: Rewrite[] = [
  // The grammar knows few of the modifiers that make a parameter a property.
  [
    new RegExp(String.raw`\b__construct\s*${BRACKETS}`, "g"),
    (head) => head.replace(MODIFIERS, (words) => (words.length > "public".length ? "public" : "").padEnd(words.length)),
  ],
  [/(?<![\w$>:])clone(?=\()/g, asName],
  [/\(void\)/g, ""],
  // A keyword as the name of a typed constant or of an argument.
  [/\b(const\s+[\w?|\\]+\s+)(\w+)(?=\s*=)/g, (_, head, name) => head + asName(name)],
  [/\b[a-z]+(?=:[^:])(?<=[(,]\s{0,80}[a-z]+)/g, asName],
  // The placeholders of a partial application.
  [/\?(?<=[(,:]\s{0,80}\?)(?=\s*[,)])/g, "0"],
  [/,\s*\.\.\.(?=\s*\))/g, ""],
];

export const rewritePhp = (text: string, broken: boolean): string => (broken ? rewriteAll(text, REWRITES) : text);
