import { named, oneOf } from "../../syntax/hints/patterns.ts";
import { readLongString, readString } from "../../syntax/hints/strings.ts";
import type { HintRules, HintWriter } from "../../syntax/hints/writer.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

/** `X.class.getMethods`, or in Kotlin `X::class.members`. */
const LISTS_MEMBERS =
  /^(?:\w+\.)*(\w+)(?:\.class|::class(?:\.java)?)\s*\.\s*(?:get)?(?:[dD]eclared)?(?:[mM]ethods|[mM]embers|[fF]unctions)/;

function readLiteral(hints: HintWriter, node: SyntaxNode): void {
  readString(hints, node);
  if (node.text.startsWith('"""')) readLongString(hints, node);
}

function readReflection(hints: HintWriter, node: SyntaxNode | undefined): void {
  const name = node && LISTS_MEMBERS.exec(node.text)?.[1];
  if (node && name) hints.mention("reflected", name, node.start);
}

/** Kotlin shares them. */
export const hints: HintRules = {
  nodes: {
    string_literal: readLiteral,
    multiline_string_literal: readLiteral,
    class_literal: (hints, node) => readReflection(hints, node.parent),
    navigation_expression(hints, node) {
      if (node.child("::")) readReflection(hints, node.parent?.parent);
    },
  },
  tags: {
    special: named(
      /^(toString|equals|hashCode|compareTo|finalize|clone|close|(read|write)Object|readResolve|writeReplace|Companion|component\d+|invoke|iterator|[gs]etValue)$/,
    ),
    reflected: named(/^((get|set|is)[A-Z]|valueOf$)/),
    visible: (entry) => !entry.public && /\b(public|protected|override)\b/.test(entry.signature),
  },
  inertDecorators: oneOf(`Override Deprecated Suppress\\w* SafeVarargs FunctionalInterface Nullable Non[Nn]ull NotNull
    Jvm\\w+ CanIgnoreReturnValue VisibleForTesting Transactional Throws OptIn Retention Target Documented`),
};
