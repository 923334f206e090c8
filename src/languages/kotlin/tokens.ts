import {
  comma,
  lines,
  looseCode,
  neighbor,
  ownLine,
  SLASH_COMMENT,
  skipped,
  template,
  verbatim,
} from "../../syntax/tokens/rules.ts";
import type { TokenRules } from "../../syntax/tokens/scanner.ts";

const listComma = comma();

export const kotlin: TokenRules = {
  nodes: {
    "source_file block class_body enum_class_body": lines,
    "when_entry getter setter": ownLine,
    lambda_literal(scanner, node) {
      for (const child of node.children) {
        const isStatement = child.isNamed && !child.isComment && child.type !== "lambda_parameters";
        if (isStatement || child.type === "}") scanner.newLine();
        scanner.visit(child);
      }
    },
    "string_literal multiline_string_literal": template("interpolation"),
    character_literal: verbatim,
    // A bracket that touches an annotation would hold its arguments.
    annotation(scanner, node) {
      scanner.plain(node);
      if (scanner.source[node.end] !== "(") scanner.space();
    },
    shebang: (scanner, node) => scanner.line(node.start, node.start + node.text.trimEnd().length),
  },
  marks: {
    // A sign after a line end begins a statement, though the grammar reads on.
    "+ -"(scanner, node) {
      const isSign = node.parent?.type === "binary_expression";
      if (isSign && scanner.source.slice(scanner.cursor, node.start).includes("\n")) scanner.newLine();
      verbatim(scanner, node);
    },
    // Only the semicolon between an enum's entries and its members is needed.
    ";"(scanner, node) {
      const isNeeded = node.parent?.type === "enum_class_body" && neighbor(node)?.type !== "}";
      (isNeeded || /^(for|while)_/.test(node.parent?.type ?? "") ? verbatim : skipped)(scanner, node);
    },
    ",": (scanner, node) => (neighbor(node)?.type === ";" ? skipped : listComma)(scanner, node),
  },
  loose: looseCode(SLASH_COMMENT, ";"),
  wordCharacters: "@",
};
