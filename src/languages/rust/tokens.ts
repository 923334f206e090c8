import {
  comma,
  isOnlyComma,
  looseCode,
  neighbor,
  SLASH_COMMENT,
  skipped,
  verbatim,
} from "../../syntax/tokens/rules.ts";
import type { TokenRules } from "../../syntax/tokens/scanner.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

const TUPLES = new Set(["tuple_expression", "tuple_type", "tuple_pattern"]);
const STANDARD_MACROS =
  /^(vec|format|e?print(ln)?|write(ln)?|panic|todo|unreachable|matches|(debug_)?assert(_eq|_ne)?|derive)$/;

/** A macro may demand a trailing comma, so only the standard ones are known to do without. */
function commaMatters(node: SyntaxNode): boolean {
  const list = node.parent;
  if (!list?.type.startsWith("token_")) return TUPLES.has(list?.type ?? "") && isOnlyComma(node);
  return list.parent?.type.startsWith("token_") || !STANDARD_MACROS.test(list.parent?.children[0]?.text ?? "");
}

/** The commas that end a `where` clause, the last arm of a `match`, and an arm whose value is a block. */
function isOptional(node: SyntaxNode): boolean {
  const { parent } = node;
  if (parent?.type === "where_clause") return !neighbor(node);
  return parent?.type === "match_arm" && (parent.field("value")?.type === "block" || neighbor(parent)?.type === "}");
}

const listComma = comma(commaMatters);

export const rust: TokenRules = {
  nodes: {
    "string_literal raw_string_literal char_literal lifetime label": verbatim,
    shebang: (scanner, node) => scanner.line(node.start, node.start + node.text.trimEnd().length),
  },
  marks: {
    ",": (scanner, node) => (isOptional(node) ? skipped : listComma)(scanner, node),
    // In a macro's arguments, the quote of a lifetime is a leaf of its own.
    "'"(scanner, node) {
      verbatim(scanner, node);
      scanner.glue();
    },
  },
  loose: looseCode(SLASH_COMMENT),
  wordCharacters: "#",
  freeForm: true,
};
