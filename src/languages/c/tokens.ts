import { eachMatch, SLASH_COMMENT, TOKEN } from "../../syntax/tokens/rules.ts";
import type { Scanner, TokenRules } from "../../syntax/tokens/scanner.ts";

const PATTERN = new RegExp(
  [
    String.raw`(//(?:\\\r?\n|[^\r\n])*|${SLASH_COMMENT})|(\\\r?\n)|(\n)`,
    String.raw`(?:u8|[uUL])?R"([^\s()\\]{0,16})\([\s\S]*?(?:\)\4"|$)`,
    String.raw`(?:u8|[uUL@])?(?:"(?:[^"\\\n]|\\\r?[\s\S])*"\w*|'(?:[^'\\\n]|\\.)*')`,
    String.raw`<(?<=#[ \t]{0,40}(?:include|include_next|import)[ \t]{0,40}<)[^>\n]*>`,
    TOKEN,
  ].join("|"),
  "g",
);
const CLOSES = /(?:\s|\/\/[^\n]*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*\}/y;

/** Reads code that has a preprocessor. Its tokens need no tree, which macros would often break. */
export function preprocessed(scanner: Scanner, limit: number): void {
  const { source } = scanner;
  let startsLine = scanner.cursor === 0 || source[scanner.cursor] === "#";
  /** How many tokens the current directive has had, or -1 outside one. */
  let position = -1;
  let defines = false;
  eachMatch(scanner, limit, PATTERN, ({ 0: text, 1: comment, 2: continuation, 3: lineEnd }, start, end) => {
    if (comment) return scanner.note(start, end);
    if (continuation) return scanner.skip(start, end);
    if (lineEnd) {
      if (position >= 0) scanner.newLine();
      position = -1;
      startsLine = true;
      return;
    }
    if (position >= 0) position++;
    else if (startsLine && text === "#") {
      scanner.newLine();
      position = 0;
    }
    startsLine = false;
    if (position === 1) defines = text === "define";
    // `#define A (x)` has no parameters.
    if (position === 3 && defines && (text !== "(" || start > scanner.cursor)) scanner.space();
    CLOSES.lastIndex = end;
    if (text === "," && CLOSES.test(source)) scanner.skip(start, end);
    else scanner.token(start, end);
  });
  if (position >= 0) scanner.newLine();
}

export const c: TokenRules = { lexical: true, loose: preprocessed, freeForm: true };
