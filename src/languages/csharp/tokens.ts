import { comma, verbatim } from "../../syntax/tokens/rules.ts";
import type { Handler, TokenRules } from "../../syntax/tokens/scanner.ts";
import { preprocessed } from "../c/tokens.ts";

/** A directive is read as text, up to the end of its line. */
const directive: Handler = (scanner, node) => {
  const { source } = scanner;
  const end = source.indexOf("\n", source.indexOf("#", node.start));
  scanner.reach(end < 0 ? source.length : end);
};

const DIRECTIVES = "if elif else endif region endregion pragma nullable define undef line error warning";

export const csharp: TokenRules = {
  nodes: {
    "string_literal raw_string_literal interpolated_string_expression character_literal": verbatim,
    shebang_directive: (scanner, node) => scanner.line(node.start, node.start + node.text.trimEnd().length),
  },
  marks: {
    [DIRECTIVES.replace(/\w+/g, "#$&")]: directive,
    // The commas of `int[,]` and `Dictionary<,>` count dimensions and parameters.
    ",": comma((node) => node.parent?.type === "array_rank_specifier" || node.parent?.type === "type_argument_list"),
  },
  loose: preprocessed,
  wordCharacters: "@",
  freeForm: true,
};
