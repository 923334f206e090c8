// Ruby that the grammar rejects, and the known form that it is shown instead. Lines are counted in the real text.
import { type Rewrite, rewriteAll } from "../../syntax/rewrite.ts";

const COMMENT = String.raw`(?:[ \t]#(?!\{).*)?`;

const REWRITES: Rewrite[] = [
  // A line that begins with a logical operator joins the one before, unless that opens a heredoc.
  [
    new RegExp(String.raw`(?:${COMMENT}\r?\n(?<!<<[~-]?["'A-Z].*\r?\n)){1,9}(?=[ \t]*(?:&&|\|\||and\b|or\b))`, "g"),
    (gap) => " ".repeat(gap.length),
  ],
  // The arguments of a call that is the body of an endless method get brackets, in the place of the line end.
  [
    /(\bdef [\w.?!]+(?:\(.*?\))? = [\w.:@]+[?!]?) (?!(?:if|unless|do|rescue|and|or)\b)([\w"':@].*)(\r?\n)(\s|$|(?=end\b))/g,
    (_, head, args, end, next) =>
      `${head}(${args.replace(/ #(?!\{).*/, (note) => " ".repeat(note.length))}${")".padEnd(end.length)}${next && "\n"}`,
  ],
];

export const rewriteRuby = (text: string, broken: boolean): string => (broken ? rewriteAll(text, REWRITES) : text);
