// Puts valid scripts that the grammar misreads into a form that it knows. Nodes still read their text from the source.
import { blanked, type Rewrite, rewriteAll } from "../../syntax/rewrite.ts";

const filled = (text: string): string => "x".repeat(text.length);

/** What most projects have. Canonical hashes depend on these. */
const COMMON: Rewrite[] = [
  // A test of Bats is a block with a title, which is read as a command and a group.
  [/^([ \t]*@test .*) \{(?=[ \t]*(#.*)?\r?$)/gm, (_, header) => `${header};{`],
  // An escaped dollar or backtick starts nothing, and nor do brackets at the start of a string.
  [/\\[\\$`]|(?<=")\(\(/g, filled],
  // `[` is a command like any other. After `==` the grammar seeks a pattern, which may swallow the lines below.
  [/(?<=^|[\s;&|!])\[( .{0,300}? \])(?![\])=])/gm, (_, rest = "") => `:${rest.replaceAll(" == ", " xx ")}`],
  // A here string after another redirection
  [/<<<(?<=>.{1,200})/g, "<"],
  // The offsets of a substring, and what a pattern is replaced with
  [/(?<=\$\{\w{1,80}(?:\[[@*]\])?):(?![-=+?])[^{}"'`\n]{1,80}(?=\})/g, (part) => `#${filled(part.slice(1))}`],
  [/(?<=\$\{\w{1,80}\/)[^{}"'`$\n]{1,80}(?=\})/g, filled],
];

const RARE: Rewrite[] = [
  // A file that is opened both ways, and a loop over the arguments
  [/(?<=\d)<>/g, ">>"],
  [/\b(for \w+) (?=do\b)/g, (_, header) => `${header};`],
  // A number in a given base, as in `10#$n`
  [/#(?<=[( ]\d\d?#)(?=\$)/g, "+"],
  [/;;&|;&(?=\s)/g, ";;"],
  // The grammar goes wrong in many ways inside these three, and little is lost with them: a here document, a pattern
  // in an expansion, and a test that runs no command.
  [
    /(?<!<)(<<-? ?\\?(["']?)(\w+)\2)(.*\r?\n)((?:.*\r?\n){0,2000}?\t*\3)(?=\r?$)/gm,
    (_, opening = "", _quote, _word, rest = "", body = "") => blanked(opening) + rest + blanked(body),
  ],
  [/<<</g, "<"],
  [/(?<=\$\{\w{1,80})[/%#^,](?:[^{}\n$]|\$\{\w+\}|\$[\w']){0,200}(?=\})/g, (part) => `#${filled(part.slice(1))}`],
  [/(?<=\[\[ )(?:(?!\$\(| \]\]).){1,300}(?= \]\])/g, filled],
];

export const mask = (text: string): string => rewriteAll(text, COMMON);

export const rewrite = (text: string, broken: boolean): string => (broken ? rewriteAll(text, RARE) : text);
