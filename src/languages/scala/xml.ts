// The grammar does not know XML literals, whose text need be neither indented nor balanced in its quotes.
import { blanked, nested } from "../../syntax/rewrite.ts";

const SKIPPED = String.raw`//.*|/\*[^]*?\*/|"""[^]*?"{3,}|"(?:\\.|[^"\\\n])*"|'\\?.'`;
const START = String.raw`(?<=[\s({>])<(?=[\p{L}_]|!--|!\[CDATA\[|\?\w)`;
const ATTRIBUTE = String.raw`\s+[\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*'|${nested("{", "}")})`;
const TAG = new RegExp(
  String.raw`<!--[^]*?-->|<!\[CDATA\[[^]*?\]\]>|<\?[^]*?\?>|<(/?)[\p{L}_][\p{L}\d_:.-]*(?:${ATTRIBUTE})*\s*(/?)>`,
  "gu",
);
/** So that a text full of open tags takes linear time. */
const MAX_UNCLOSED = 20;

/** Where the element that begins at `start` ends, if it does. */
function endOf(code: string, start: number): number | undefined {
  let depth = 0;
  TAG.lastIndex = start;
  for (let tag = TAG.exec(code); tag && (depth > 0 || tag.index === start); tag = TAG.exec(code)) {
    if (tag[1] === "/") depth--;
    else if (tag[2] === "") depth++;
    if (depth <= 0) return TAG.lastIndex;
  }
  return undefined;
}

/** Shows the grammar a number in place of each run of elements. */
export function blankXml(code: string): string {
  const token = new RegExp(`${SKIPPED}|(${START})`, "gu");
  let [shown, unclosed] = ["", 0];
  for (let found = token.exec(code); found && unclosed < MAX_UNCLOSED; found = token.exec(code)) {
    if (!found[1]) continue;
    const end = endOf(code, found.index);
    if (end === undefined) {
      unclosed++;
      continue;
    }
    const between = code.slice(shown.length, found.index);
    shown += between + (between.trim() === "" ? " " : "0") + blanked(code.slice(found.index + 1, end));
    token.lastIndex = end;
  }
  return shown + code.slice(shown.length);
}
