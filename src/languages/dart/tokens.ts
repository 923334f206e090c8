import { comma, isOnlyComma, looseCode, SLASH_COMMENT } from "../../syntax/tokens/rules.ts";
import type { TokenRules } from "../../syntax/tokens/scanner.ts";

const looseText = looseCode(SLASH_COMMENT);

export const dart: TokenRules = {
  nodes: {
    string_literal(scanner, node) {
      // Adjacent literals are one node, and the formatter chooses where the lines between them end.
      const { children } = node;
      let start = node.start;
      let quote = "";
      for (const { type, start: from, end } of children) {
        if (!/^r?["']+$/.test(type)) continue;
        if (quote === "") [start, quote] = [from, type.replace("r", "")];
        else if (type === quote) {
          scanner.space();
          scanner.token(start, end);
          [start, quote] = [end, ""];
        }
      }
      if (start < node.end) scanner.token(start, node.end);
    },
    "annotation marker_annotation"(scanner, node) {
      scanner.plain(node);
      scanner.space();
    },
    script_tag: (scanner, node) => scanner.line(node.start, node.start + node.text.trimEnd().length),
  },
  // A record of one field needs its comma.
  marks: { ",": comma((node) => /^record_/.test(node.parent?.type ?? "") && isOnlyComma(node)) },
  loose(scanner, end) {
    const text = scanner.source.slice(scanner.cursor, end);
    looseText(scanner, end);
    // An annotation that is masked must not touch the record type after it.
    if (/@\w+\s+$/.test(text)) scanner.space();
  },
  isDirective: (text) => /^\/\/\s*@dart\s*=/.test(text),
  wordCharacters: "@",
  freeForm: true,
};
