import { clip } from "../shared/format.ts";

/** How the parts of an answer are set. `code` and `text` take what users wrote, which must stay text. */
export interface Style {
  heading(text: string): string;
  group(text: string): string;
  item(line: string, inGroup: boolean): string;
  code(text: string): string;
  text(text: string): string;
}

const MAX_LENGTH = 300;

const oneLine = (text: string): string => clip(text, MAX_LENGTH).replace(/[\r\n]/g, " ");

export const PLAIN: Style = {
  heading: (text) => `\n${text}`,
  group: (text) => `  ${text}`,
  item: (line, inGroup) => `${inGroup ? "    " : "  "}${line}`,
  code: oneLine,
  text: oneLine,
};

/** The fence is longer than any run of backticks in the text. */
function codeSpan(text: string): string {
  const fence = "`".repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  const pad = fence.length > 1 ? " " : "";
  return `${fence}${pad}${text}${pad}${fence}`;
}

/** A word with a mark in it is set as code. An escape would not stop GitHub from making a link or a mention of it. */
function prose(text: string): string {
  return text
    .replace(/[\r\n]/g, " ")
    .replace(/\S+/g, (word) => (/^\(?[\p{L}\p{N}',-]+[.:)]?$/u.test(word) ? word : codeSpan(word)));
}

export const MARKDOWN: Style = {
  heading: (text) => `\n### ${text}\n`,
  group: (text) => `- **${prose(text)}**`,
  item: (line, inGroup) => `${inGroup ? "  " : ""}- ${line}`,
  code: (text) => codeSpan(oneLine(text)),
  text: (text) => prose(oneLine(text)),
};
