import { DEDENT, INDENT, MARK, SPACED, TIGHT } from "../../syntax/tokens/buffer.ts";
import type { TokenRules } from "../../syntax/tokens/scanner.ts";
import { malformed } from "./sections.ts";
import type { Stream } from "./stream.ts";

const MAX_DEPTH = 100;
const OPERATOR = /^(=>|&&|\|\||\?\?=?|[=!]==?|([-+*/%&|^:<>]|<<|>>)?=)$/;
const KEYWORD = /^(if|elif|else|for|foreach|while|switch|catch|return|in|and|or|not|case|import|from|const|var)$/;
const CLOSING = /^[)\]}]$/;
const CONTINUES = /^([,;.)\]]|else|catch|finally)$/;
/** After these, the rest of the file is data. */
const LAST = /^(\?>|__END__)|\n$/;

/** Spaces that only help the reader. */
function wantsSpace(previous: string, token: string): boolean {
  if (/^[,;)\]]$/.test(token) || /^[([]$/.test(previous)) return false;
  if (previous === "," || previous === ";" || OPERATOR.test(previous) || OPERATOR.test(token)) return true;
  if (token === "{") return /[\w)>]$/.test(previous);
  if (previous === "}" || previous === ")") return /^\w/.test(token);
  return KEYWORD.test(previous) && !/^[.:]/.test(token);
}

export type Style = Pick<TokenRules, "freeForm" | "blockWords" | "setApart">;

/** Lays out a stream as plain, readable code that gives the same stream again, in at most `limit` characters. */
export function render({ freeForm, blockWords, setApart }: Style, { texts, joints }: Stream, limit = Infinity): string {
  /** For each open bracket or block, the depth of the line that opened it. */
  const open: { token: string; depth: number }[] = [];
  let text = "";
  let depth = 0;
  let previous = "";
  let breaks = false;
  let inDirective = false;
  for (const [index, token] of texts.entries()) {
    if (joints[index] === MARK) {
      if (token === ";") text += token;
      else breaks = true;
      if (token === INDENT) open.push({ token, depth });
      if (token === DEDENT) open.pop();
      previous = token === ";" ? token : previous;
      inDirective = false;
      continue;
    }
    if (freeForm && token === "#" && (breaks || index === 0) && texts[index + 1] !== "[" && texts[index + 1] !== "!") {
      inDirective = true;
    } else if (freeForm && !inDirective && joints[index] !== TIGHT) {
      const inList = /^[([]$/.test(open.at(-1)?.token ?? "");
      const ends = previous === ";" || (previous === "}" && !CONTINUES.test(token));
      breaks ||= (ends && !inList) || (previous === "{") !== (token === "}");
    }
    const startsLine = breaks || index === 0;
    const closed = !inDirective && (CLOSING.test(token) || (blockWords && token === "end" && startsLine)) && open.pop();
    if (breaks) {
      const isClause = blockWords && /^(else|elsif|when|rescue|ensure)$/.test(token);
      depth = closed ? closed.depth : (open.at(-1)?.depth ?? -1) + (isClause ? 0 : 1);
      if (setApart?.test(previous) && !token.startsWith("//")) text += "\n";
      text += `\n${"    ".repeat(inDirective ? 0 : Math.max(0, Math.min(depth, MAX_DEPTH)))}`;
    } else if (joints[index] === SPACED || (index > 0 && joints[index] !== TIGHT && wantsSpace(previous, token))) {
      text += " ";
    }
    text += token;
    const opensBlock = blockWords && (token === "do" || (startsLine && blockWords.includes(token)));
    if (!inDirective && (opensBlock || /^([$#]|%[wiWI])?[([{]$/.test(token))) open.push({ token, depth });
    if (text.length > limit) throw malformed("a file is larger than it declares");
    previous = token;
    breaks = false;
  }
  return text === "" || LAST.test(previous) ? text : `${text}\n`;
}
