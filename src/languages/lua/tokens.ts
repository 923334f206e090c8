import {
  comma,
  lines,
  looseCode,
  neighbor,
  ownLine,
  plainString,
  skipped,
  spaced,
  verbatim,
} from "../../syntax/tokens/rules.ts";
import type { TokenRules } from "../../syntax/tokens/scanner.ts";

export const lua: TokenRules = {
  nodes: {
    "chunk block": lines,
    "elseif_statement else_statement": ownLine,
    // `1 .. 2` and `a - -b` need their spaces.
    binary_expression: spaced,
    string(scanner, node) {
      // `t[ [[a]] ]` does too.
      if (scanner.source[node.start] === "[") scanner.space();
      plainString(/["\\]/)(scanner, node);
    },
    // Only before a bracket does a semicolon keep two statements apart.
    empty_statement(scanner, node) {
      scanner.newLine(false);
      (neighbor(node)?.text.startsWith("(") ? verbatim : skipped)(scanner, node);
    },
    hash_bang_line: (scanner, node) => scanner.line(node.start, node.start + node.text.trimEnd().length),
  },
  marks: { ",": comma(), "end until": ownLine },
  loose: looseCode(String.raw`--[^\r\n]*`),
  blockWords: ["function", "if", "repeat"],
};
