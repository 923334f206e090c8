import { DEDENT, INDENT } from "../../syntax/tokens/buffer.ts";
import {
  comma,
  lines,
  looseCode,
  ownLine,
  SLASH_COMMENT,
  skipped,
  spaced,
  verbatim,
} from "../../syntax/tokens/rules.ts";
import type { Handler, Scanner, TokenRules } from "../../syntax/tokens/scanner.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

/** Reads some nodes as a block whose indentation matters. */
function indented(scanner: Scanner, nodes: SyntaxNode[]): void {
  scanner.mark(INDENT);
  let isFirst = true;
  for (const child of nodes) {
    if (child.isNamed && !child.isComment) {
      scanner.reach(child.start);
      scanner.newLine(!isFirst);
      isFirst = false;
    }
    scanner.visit(child);
  }
  scanner.mark(DEDENT);
}

/** One plain expression means the same on the line before, where a formatter may put it. */
function isWrapped({ parts, parent }: SyntaxNode): boolean {
  const isPlain = /^(identifier|string|(call|field|infix|instance|tuple)_expression)$|_literal$/.test(
    parts[0]?.type ?? "",
  );
  return parts.length === 1 && isPlain && parent?.type !== "colon_argument";
}

/** A body in braces, or after a colon or `with`. */
const body: Handler = (scanner, node) => {
  if (node.child("{")) return lines(scanner, node);
  const start = node.children.findIndex((each) => each.isNamed);
  if (start < 0) return scanner.plain(node);
  for (const child of node.children.slice(0, start)) scanner.visit(child);
  indented(scanner, node.children.slice(start));
};

const spacedMark: Handler = (scanner, node) => {
  scanner.space();
  verbatim(scanner, node);
  scanner.space();
};

export const scala: TokenRules = {
  nodes: {
    "compilation_unit block case_block": lines,
    "template_body with_template_body enum_body": body,
    indented_block: (scanner, node) => (isWrapped(node) ? scanner.plain(node) : indented(scanner, node.children)),
    indented_cases: (scanner, node) => indented(scanner, node.children),
    "case_clause extension_definition"(scanner, node) {
      const statements = node.fields("body").filter((each) => each.isNamed && !each.isComment);
      const [first] = statements;
      if (!first || statements.length === 1 || node.child("{")) return scanner.plain(node);
      for (const child of node.children.slice(0, first.position)) scanner.visit(child);
      indented(scanner, node.children.slice(first.position));
    },
    enumerators: (scanner, node) => (node.parent?.child("(") ? scanner.plain(node) : indented(scanner, node.children)),
    // Any run of marks is one name, so they keep apart from each other.
    "infix_expression infix_pattern infix_type postfix_expression": spaced,
    operator_identifier: (scanner, node) =>
      (node.parent?.type === "prefix_expression" ? verbatim : spacedMark)(scanner, node),
    "string interpolated_string_expression character_literal": verbatim,
  },
  marks: {
    ";": (scanner, node) =>
      (node.parent?.parent?.child("(") && node.parent.type === "enumerators" ? verbatim : skipped)(scanner, node),
    ",": comma(),
    "= => <- <: >: ?=> |": spacedMark,
    ":"(scanner, node) {
      if (scanner.source[scanner.cursor - 1] === "_") scanner.space();
      verbatim(scanner, node);
      scanner.space();
    },
    end: ownLine,
  },
  loose: looseCode(SLASH_COMMENT, ";"),
  isDirective: (text) => /^(\/\/>|#!)/.test(text),
  wordCharacters: "`",
};
