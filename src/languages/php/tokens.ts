import { comma, looseCode, plainString, SLASH_COMMENT, spaced, verbatim } from "../../syntax/tokens/rules.ts";
import type { Handler, TokenRules } from "../../syntax/tokens/scanner.ts";

const string = plainString(/["\\$]/);

/** Everything from `?>` to the next opening tag is output, blanks included. */
const output: Handler = (scanner, node) => {
  const opening = node.child("php_tag");
  scanner.token(node.start, opening ? opening.end : scanner.source.length);
  scanner.space();
};

export const php: TokenRules = {
  nodes: {
    program(scanner, node) {
      const opening = node.child("php_tag");
      scanner.token(0, opening ? opening.end : scanner.source.length);
      scanner.newLine();
      scanner.plain(node);
    },
    text_interpolation: output,
    string,
    "encapsed_string shell_command_expression heredoc nowdoc": verbatim,
    binary_expression: spaced,
  },
  marks: { ",": comma() },
  loose: looseCode(SLASH_COMMENT),
  wordCharacters: "\\",
  freeForm: true,
};
