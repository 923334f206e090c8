import { comma, looseCode, SLASH_COMMENT, verbatim } from "../../syntax/tokens/rules.ts";
import type { TokenRules } from "../../syntax/tokens/scanner.ts";

export const java: TokenRules = {
  nodes: { "string_literal character_literal": verbatim },
  marks: { ",": comma() },
  loose: looseCode(SLASH_COMMENT),
  freeForm: true,
};
