// Puts valid Swift that the grammar misreads into a form that it knows. Nodes still read their text from the source.
import { type Rewrite, rewriteAll } from "../../syntax/rewrite.ts";

const filled = (text: string): string => "_".repeat(text.length);

/** What most projects have. Canonical hashes depend on these. */
const COMMON: Rewrite[] = [
  // Conditional compilation may stand anywhere, as between cases or in a chain of calls. Every branch is read.
  [/^[ \t]*#((if|elseif|else|endif)\b.*|(error|warning)\(".*"\))/gm, ""],
  // The empty tuple as a value
  [/\(\)(?<=(?:[(,:=]|\breturn)\s{0,40}\(\))(?=\s{0,40}[),}]|[ \t]*$)/gm, filled],
  [/\?\?(?<=\bas\?\s[\w.[\]:<>, ]{1,100}\s\?\?)/g, "||"],
  // After both words, the block that follows a condition is taken for a closure.
  [/await\b(?<=\btry[?!]?\s{1,40}await)/g, ""],
  // `Box<Item>.make()` is taken for two comparisons.
  [/<(?<=\b[A-Z]\w{0,80}<)[A-Z][\w., ]{0,200}>(?=\.[a-z])/g, ""],
  // A macro as a default argument
  [/#(?=_|isolation\b)/g, filled],
  // A name in backticks may hold any character.
  [/`(?<=\b(func|struct|class|enum|case) ?`)[^`\n]+`/g, filled],
];

const RARE: Rewrite[] = [
  [/\b(sending|isolated)(?<=(:|->|\bconsuming|\binout)\s?\w+)(?= ?[(@[]| \w)/g, ""],
  [/@Sendable(?<=\(@\w+)|@isolated\(any\)|\bnonisolated\(unsafe\)(?<=^[ \t]*\w+\(unsafe\))/gm, ""],
  [/\bunsafe(?<![.@]unsafe|\b(let|var|case|func) unsafe)(?= (?!in\b)\w)/g, ""],
  // A composition of protocols over several lines
  [/\r?\n(?=[ \t]*& [A-Z])(?<=^[^/\n]{0,200}\r?\n)/gm, (end) => " ".repeat(end.length)],
  // Integers as generic arguments: `[3 of Int]` and `<let count: Int>`
  [/(?<=\[)\w+ of\b|\blet(?<=[<,] ?let)(?= \w+: ?Int[,>])/g, ""],
  // A guard on the last of several patterns
  [/_ where\b(?<=,\s{0,80}_ where)/g, ""],
];

export const mask = (text: string): string => rewriteAll(text, COMMON);

export const rewrite = (text: string, broken: boolean): string => (broken ? rewriteAll(text, RARE) : text);
