import { DEDENT, INDENT } from "../../syntax/tokens/buffer.ts";
import {
  comma,
  HASH_COMMENT,
  isOnlyComma,
  looseCode,
  ownLine,
  quoted,
  skipped,
  unwrapped,
  verbatim,
} from "../../syntax/tokens/rules.ts";
import type { Handler, Scanner, TokenRules } from "../../syntax/tokens/scanner.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

const STRING = /^([a-z]*)("""|'''|"|')([\s\S]*)\2$/i;
const ONE_TUPLE = new Set(["tuple", "tuple_pattern", "subscript", "type_parameter"]);
/** Where formatters add and remove brackets in order to wrap a line. */
const WRAPS = new Set(
  "assignment augmented_assignment return_statement assert_statement if_statement elif_clause while_statement".split(
    " ",
  ),
);

function isText(node: SyntaxNode): boolean {
  if (node.type === "concatenated_string") return node.parts.every(isText);
  return node.type === "string" && !/[bft]/i.test(node.children[0]?.text ?? "");
}

/** A string that is a whole statement does nothing, wherever it stands. */
const isDocstring = (node: SyntaxNode): boolean =>
  node.type === "expression_statement" && node.children.length === 1 && isText(node.children[0] as SyntaxNode);

function statements(scanner: Scanner, node: SyntaxNode): void {
  const isBlock = node.type === "block";
  let first = true;
  for (const child of node.children) {
    if (!child.isNamed || child.isComment || child.type === "line_continuation") scanner.visit(child);
    else if (!isDocstring(child)) {
      if (!first || !isBlock) scanner.newLine();
      first = false;
      scanner.visit(child);
    } else {
      if (first && isBlock && node.parts.every(isDocstring)) {
        scanner.respell(child.start, child.start, "pass");
        first = false;
      }
      scanner.note(child.start, child.end, true);
    }
  }
}

function canonicalString(text: string): string {
  const [, written = "", quote, content = ""] = STRING.exec(text) ?? [];
  if (!quote) return text;
  const prefix = written.toLowerCase().replace("u", "");
  const isLong = content.includes("\n") && quote.length === 3;
  if (isLong) return /"""|"$/.test(content) ? prefix + quote + content + quote : `${prefix}"""${content}"""`;
  // In a raw string an escape is text, and inside the braces of an f-string it is an error.
  const isFixed = prefix.includes("r") || (/[ft]/.test(prefix) && /\{[^}]*["']/.test(content));
  if (!isFixed) return prefix + quoted(content);
  return content.includes('"') ? prefix + quote + content + quote : `${prefix}"${content}"`;
}

const string: Handler = (scanner, node) => {
  const { source } = scanner;
  let isPlain = source.charCodeAt(node.start) === 34;
  for (let at = node.start + 1; isPlain && at < node.end - 1; at++) {
    const code = source.charCodeAt(at);
    isPlain = code !== 34 && code !== 92;
  }
  if (isPlain) verbatim(scanner, node);
  else scanner.respell(node.start, node.end, canonicalString(node.text));
};

function isWrapping(node: SyntaxNode): boolean {
  const inner = node.parts[0]?.type;
  return WRAPS.has(node.parent?.type ?? "") && inner !== "named_expression" && inner !== "yield";
}

export const python: TokenRules = {
  nodes: {
    module: statements,
    block(scanner, node) {
      scanner.mark(INDENT);
      statements(scanner, node);
      scanner.mark(DEDENT);
    },
    decorator(scanner, node) {
      scanner.plain(node);
      scanner.newLine();
    },
    "elif_clause else_clause except_clause except_group_clause finally_clause": ownLine,
    string,
    line_continuation: skipped,
    import_from_statement: unwrapped,
    parenthesized_expression: (scanner, node) => (isWrapping(node) ? unwrapped(scanner, node) : scanner.plain(node)),
  },
  marks: { ";": skipped, ",": comma((node) => ONE_TUPLE.has(node.parent?.type ?? "") && isOnlyComma(node)) },
  loose: looseCode(HASH_COMMENT, String.raw`\\`),
  isDirective: (text, node) =>
    (node.start === 0 && text.startsWith("#!")) || (/coding[:=][ \t]*[-\w.]+/.test(text) && node.line <= 2),
};
