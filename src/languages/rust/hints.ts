import { named, oneOf } from "../../syntax/hints/patterns.ts";
import { eachToken, readString, readWord } from "../../syntax/hints/strings.ts";
import type { HintRules, HintWriter } from "../../syntax/hints/writer.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

const ONLY_FOR_TESTS = /^#\[cfg\((all\()?test\b/;
const CONDITION = /^#\[(cfg|cfg_attr|path)\b/;
const QUOTES = /(^|:)(parse_)?quote(_spanned)?$/;
const MARKER_TRAIT = /\btrait \w+\s*:\s*(\w+::)*(Send|Sync|Unpin|\w*UnwindSafe)\b/;
const KEYWORDS = new Set(
  "as else enum fn for if impl in let match mod mut pub return self Self struct trait type use where while".split(" "),
);

function leavesOf(node: SyntaxNode): SyntaxNode[] {
  return node.children.length === 0 || node.type === "string_literal" ? [node] : node.children.flatMap(leavesOf);
}

/** Notes the modules that some builds leave out, by their own names and those of their files. */
function markConditional(hints: HintWriter, node: SyntaxNode): void {
  const leaves = leavesOf(node);
  for (const [index, { text }] of leaves.entries()) {
    const isDeclared = leaves[index - 1]?.text === "mod" && leaves[index + 1]?.text === ";";
    const name = isDeclared ? text : /(\w+)\.rs"$/.exec(text)?.[1];
    if (name && name !== "mod") hints.mark("conditional module", name);
  }
}

function readAttribute(hints: HintWriter, node: SyntaxNode): void {
  if (!CONDITION.test(node.text)) return;
  const siblings = node.parent?.children ?? [];
  let position = node.position;
  while (siblings[position]?.type === "attribute_item" || siblings[position]?.isComment) position++;
  const item = siblings[position];
  if (item?.type === "mod_item" && !item.field("body")) for (const each of [node, item]) markConditional(hints, each);
  if (item && ONLY_FOR_TESTS.test(node.text) && /^(mod|impl|function)_item$/.test(item.type)) {
    hints.testRegion([node.start, item.end]);
  }
}

function readQuoted(hints: HintWriter, node: SyntaxNode): void {
  for (const { type, text } of leavesOf(node)) if (type === "identifier") hints.mention("quoted", text, node.start);
}

function readMacroCall(hints: HintWriter, node: SyntaxNode): void {
  const name = node.field("macro")?.text ?? "";
  if (QUOTES.test(name)) readQuoted(hints, node);
  if (/(^|:)cfg_\w+$/.test(name)) markConditional(hints, node);
}

export const hints: HintRules = {
  nodes: {
    string_literal: readString,
    raw_string_literal: readString,
    attribute_item: readAttribute,
    macro_invocation: readMacroCall,
    macro_definition: readQuoted,
  },
  tags: {
    // The compiler takes a leading underscore to mean that a definition is there only to be checked.
    special: named(/^_/),
    ambient: ({ name, signature }, hints) => MARKER_TRAIT.test(signature) && hints.isRepeated(name),
  },
  inertDecorators: oneOf(`derive cfg cfg_attr allow expect warn deny inline cold must_use doc deprecated repr
    non_exhaustive track_caller macro_export serde default error skip instrument async_trait`),
  file(hints) {
    eachToken(hints, (text, start) => {
      // Outside definitions there are only imports, and an import is no use.
      if (/^[A-Za-z_]\w*$/.test(text) && !KEYWORDS.has(text) && hints.definitionAt(start) >= 0) {
        readWord(hints, text, start);
      }
    });
  },
};
