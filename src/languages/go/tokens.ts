import { comma, lines, looseCode, ownLine, SLASH_COMMENT, skipped, verbatim } from "../../syntax/tokens/rules.ts";
import type { Handler, TokenRules } from "../../syntax/tokens/scanner.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

const HEADERS = new Set([
  "for_clause",
  "if_statement",
  "expression_switch_statement",
  "type_switch_statement",
  "ERROR",
]);

const preambles = new WeakMap<SyntaxNode, Set<SyntaxNode>>();

/** The comments directly above `import "C"` are C code. */
function preamblesOf({ children, source }: SyntaxNode): Set<SyntaxNode> {
  const comments = new Set<SyntaxNode>();
  let below: SyntaxNode | undefined;
  for (const node of children.toReversed()) {
    if (below && node.isComment && below.line <= source.lineAt(node.end) + 1) {
      comments.add(node);
      below = node;
    } else below = node.type === "import_declaration" && /^import\s+"C"/.test(node.text) ? node : undefined;
  }
  return comments;
}

function isPreamble(node: SyntaxNode): boolean {
  const file = node.parent;
  if (file?.type !== "source_file") return false;
  if (!preambles.has(file)) preambles.set(file, preamblesOf(file));
  return preambles.get(file)?.has(node) ?? false;
}

const group: Handler = (scanner, node) => (node.child("(") ? lines(scanner, node) : scanner.plain(node));

export const go: TokenRules = {
  nodes: {
    "source_file statement_list block import_spec_list var_spec_list field_declaration_list interface_type": lines,
    "const_declaration type_declaration var_declaration": group,
    "expression_case type_case default_case communication_case": ownLine,
    "interpreted_string_literal raw_string_literal": verbatim,
  },
  marks: {
    ";": (scanner, node) => (HEADERS.has(node.parent?.type ?? "") ? verbatim : skipped)(scanner, node),
    // `type T[P *C,] ...` would be an array without its comma.
    ",": comma((node) => node.parent?.type === "type_parameter_list" && /^\[\s*\w+\s*\*/.test(node.parent.text)),
  },
  setApart: /^\/\/(go:build| ?\+build) /,
  loose: looseCode(SLASH_COMMENT),
  isDirective: (text, node) => /^\/\/(go:\w|line |export |extern | ?\+build )/.test(text) || isPreamble(node),
};
