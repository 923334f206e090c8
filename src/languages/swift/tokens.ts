import {
  comma,
  eachMatch,
  lines,
  ownLine,
  SLASH_COMMENT,
  skipped,
  spaced,
  TOKEN,
  verbatim,
} from "../../syntax/tokens/rules.ts";
import type { Handler, Scanner, TokenRules } from "../../syntax/tokens/scanner.ts";

const LOOSE = new RegExp(
  String.raw`(${SLASH_COMMENT})|(#(?:if|elseif|else|endif)\b(?:[^\r\n/]*[^\s/])?|#(?:error|warning)\(".*"\))|(;)|${TOKEN}`,
  "g",
);

/** Conditional compilation is hidden from the grammar, and semicolons are not in its tree. */
function loose(scanner: Scanner, limit: number): void {
  eachMatch(scanner, limit, LOOSE, ([, comment, directive, semicolon], start, end) => {
    if (comment) scanner.note(start, end);
    else if (directive) scanner.line(start, end);
    else if (semicolon) scanner.skip(start, end);
    else scanner.token(start, end);
  });
}

/** Whether an operator is infix, prefix or postfix depends on the spaces around it. */
const spacedMark: Handler = (scanner, node) => {
  scanner.space();
  verbatim(scanner, node);
  scanner.space();
};

export const swift: TokenRules = {
  nodes: {
    "source_file statements class_body enum_class_body protocol_body": lines,
    "switch_entry computed_getter computed_setter computed_modify willset_clause didset_clause": ownLine,
    "additive_expression multiplicative_expression comparison_expression equality_expression conjunction_expression":
      spaced,
    "disjunction_expression nil_coalescing_expression infix_expression bitwise_operation ternary_expression": spaced,
    "try_expression await_expression as_expression assignment modifiers control_transfer_statement": spaced,
    "line_string_literal multi_line_string_literal raw_string_literal regex_literal": verbatim,
    // A bracket that touches an attribute would hold its arguments.
    "attribute parameter_modifier"(scanner, node) {
      scanner.plain(node);
      scanner.space();
    },
    "shebang_line diagnostic": (scanner, node) => scanner.line(node.start, node.start + node.text.trimEnd().length),
  },
  marks: { ";": skipped, ",": comma(), "= -> case in": spacedMark },
  loose,
  isDirective: (text) => /^\/\/ ?swift-tools-version/.test(text),
  wordCharacters: "@#`",
};
