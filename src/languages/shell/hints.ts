import type { HintRules, HintWriter } from "../../syntax/hints/writer.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { UNSEEN, wordOf } from "./words.ts";

/** Any word may be a command's name, as in `eval`, an alias or a dispatch on `$1`. A path may name a program in any language. */
function readWord(hints: HintWriter, node: SyntaxNode): void {
  if (node.parent?.type === "concatenation") return;
  const word = wordOf(node);
  const isCommand = node.parent?.type === "command_name";
  const prefix = isCommand ? /^([\w:-]*)\*/.exec(word)?.[1] : undefined;
  if (prefix !== undefined && !word.includes("/")) hints.mention("name prefix", prefix, node.start);
  for (const written of word.replaceAll(`${UNSEEN}/`, "").match(/[\w.:/@-]{2,300}/g) ?? []) {
    if (!isCommand || written.includes(".")) hints.mention("string", written, node.start);
  }
}

export const hints: HintRules = {
  nodes: { word: readWord, regex: readWord, string: readWord, raw_string: readWord, concatenation: readWord },
  tags: {
    // The programs that a script starts may read what it exports.
    exposed: ({ signature }) => /^(export|declare -\w*x)\b/.test(signature),
    special: ({ name }) => /^(PATH|IFS|LANG|LC_\w+|PS\d|TZ|command_not_found_handle)$/.test(name),
  },
  inertDecorators: /^/,
};
