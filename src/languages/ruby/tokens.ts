import {
  comma,
  HASH_COMMENT,
  looseCode,
  ownLine,
  plainString,
  skipped,
  spaced,
  template,
  verbatim,
} from "../../syntax/tokens/rules.ts";
import type { Handler, TokenRules } from "../../syntax/tokens/scanner.ts";

const MAGIC = /^#.*\b(coding[:=]|(frozen[_-]string[_-]literal|warn_indent|shareable_constant_value):)/;

const statements: Handler = (scanner, node) => {
  for (const child of node.children) {
    if (child.isNamed && !child.isComment && child.type !== "heredoc_body") scanner.newLine();
    scanner.visit(child);
  }
};

/** Statements that stay on the line of their bracket, if there is only one. */
const inline: Handler = (scanner, node) => (node.parts.length > 1 ? statements(scanner, node) : scanner.plain(node));

/** `puts -1` is not `puts - 1`, and `f [1]` is not `f[1]`. */
const detached: Handler = (scanner, node) => {
  if (node.children[0]?.type !== "(") scanner.space();
  scanner.plain(node);
};

const keyword: Handler = (scanner, node) => {
  scanner.space();
  verbatim(scanner, node);
  scanner.space();
};

export const ruby: TokenRules = {
  nodes: {
    "program body_statement begin": statements,
    "then else ensure do"(scanner, node) {
      if (node.type === "else" || node.type === "ensure") scanner.newLine();
      statements(scanner, node);
    },
    "block_body parenthesized_statements interpolation begin_block end_block": inline,
    "elsif when in_clause rescue": ownLine,
    "binary conditional assignment operator_assignment alias singleton_class superclass": spaced,
    pair: (scanner, node) => {
      const [key, mark] = node.children;
      if (!key || mark?.type !== ":") return spaced(scanner, node);
      scanner.visit(key);
      scanner.glue();
      scanner.visit(mark);
      scanner.space();
      scanner.plain(node);
    },
    "argument_list method_parameters block do_block": detached,
    string: plainString(/["\\]|#[{$@]/, template("interpolation")),
    "regex subshell delimited_symbol character setter": verbatim,
    "string_array symbol_array": spaced,
    "bare_string bare_symbol": verbatim,
    // Its text begins with the end of the line that opened it.
    heredoc_body(scanner, node) {
      scanner.reach(node.start);
      scanner.newLine(false);
      scanner.glue();
      verbatim(scanner, node);
      scanner.newLine();
    },
    uninterpreted(scanner, node) {
      const marker = scanner.source.lastIndexOf("__END__", node.start);
      scanner.line(Math.max(marker, scanner.cursor), node.end);
    },
    empty_statement: skipped,
  },
  marks: {
    ";": (scanner, node) => (node.parent?.type.endsWith("_parameters") ? verbatim : skipped)(scanner, node),
    ",": comma((node) => /^(destructured_|array_pattern)/.test(node.parent?.type ?? "")),
    end: ownLine,
    "if unless while until when in case elsif rescue then and or": keyword,
  },
  loose: looseCode(HASH_COMMENT, String.raw`\\`),
  isDirective: (text, node) =>
    (node.start === 0 && text.startsWith("#!")) ||
    (MAGIC.test(text) && node.parent?.children.find((child) => !child.isComment || child === node) === node),
  blockWords: "def class module if unless while until case begin for".split(" "),
  wordCharacters: "@",
};
