import { named, namedAfterClass } from "../../syntax/hints/patterns.ts";
import { eachToken, readStringToken, readWord } from "../../syntax/hints/strings.ts";
import type { HintRules, HintWriter } from "../../syntax/hints/writer.ts";

const KEYWORDS = new Set(
  `break case char const continue default define do double else endif enum extern float for goto if ifdef ifndef include
  int long return short sizeof static struct switch typedef union unsigned void while`.split(/\s+/),
);
const PASTE = /\s*##/y;

/** Macros often break the tree and always hide their bodies from it, so words and strings come from the tokens. */
function readTokens(hints: HintWriter): void {
  const { text: source } = hints.source;
  /** The end of the current directive, while the file has had nothing but directives. */
  let directiveEnd: number | undefined = 0;
  let lastSystemHeader = 0;
  eachToken(hints, (text, start, end) => {
    if (directiveEnd !== undefined && start >= directiveEnd)
      directiveEnd = text === "#" ? lineEnd(source, end) : undefined;
    if (directiveEnd !== undefined && /^<.+>$/.test(text)) lastSystemHeader = start;
    if (text.endsWith('"')) readStringToken(hints, text, start);
    if (!/^[A-Za-z_]\w*$/.test(text) || KEYWORDS.has(text)) return;
    PASTE.lastIndex = end;
    readWord(hints, text, start, PASTE.test(source));
  });
  // Before the first declaration, a macro that a system header follows may be there for that header to read.
  for (const index of hints.definitionsIn([0, lastSystemHeader])) hints.tag("exposed", index);
}

function lineEnd(source: string, from: number): number {
  const end = /(?<!\\\r?)\n|$/g;
  end.lastIndex = from;
  return end.exec(source)?.index ?? source.length;
}

export const hints: HintRules = {
  nodes: {},
  tags: { special: named(/^(~.*|operator\b.*|c?begin|c?end)$/) },
  isConstructor: namedAfterClass,
  inertDecorators: /^$/,
  file: readTokens,
};
