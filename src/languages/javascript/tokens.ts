import {
  comma,
  eachMatch,
  isOnlyComma,
  lines,
  looseCode,
  neighbor,
  plainString,
  quoted,
  SLASH_COMMENT,
  skipped,
  template,
  unwrapped,
  verbatim,
} from "../../syntax/tokens/rules.ts";
import type { Handler, Scanner, TokenRules } from "../../syntax/tokens/scanner.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

const DIRECTIVE =
  /^\/\/\/\s*<(reference|amd-)|^\/[/*][\s*]*(@ts-(ignore|expect-error|nocheck|check)\b|@jsx\w*\s|@flow\b|@vite-ignore|[#@]__[A-Z_]+__|webpack[A-Z]\w+:)/;
const STATEMENT_LISTS = new Set(["program", "statement_block", "switch_case", "switch_default"]);

/** A statement or member that ends in a semicolon, whether or not one is written. */
const terminated: Handler = (scanner, node) => {
  const { children } = node;
  const last = children.findLast((child) => !child.isComment);
  for (const child of children) {
    scanner.visit(child);
    if (child === last) scanner.mark(";");
  }
};

const members: Handler = (scanner, node) => {
  for (const child of node.children) {
    if (child.type === ",") skipped(scanner, child);
    else {
      const isMember = child.isNamed && !child.isComment;
      if (isMember || child.type === "}") scanner.newLine();
      scanner.visit(child);
      if (isMember && /signature$|field_definition$/.test(child.type)) scanner.mark(";");
    }
  }
};

const attribute = plainString(/"/);

const string: Handler = (scanner, node) => {
  if (node.parent?.type === "jsx_attribute") return attribute(scanner, node);
  const { text } = node;
  if (text.length < 2 || text[0] !== text.at(-1)) verbatim(scanner, node);
  else scanner.respell(node.start, node.end, quoted(text.slice(1, -1)));
};

/** Text between tags counts as JSX reads it: blanks around a line end vanish at its edges, and are one space within. */
const element: Handler = (scanner, node) => {
  let from = -1;
  for (const child of node.children) {
    if (child.type === "jsx_text" || child.type === "html_character_reference") continue;
    if (from >= 0) {
      const parts = scanner.source.slice(from, child.start).split("\n");
      const text = parts
        .map((part, i) => (i > 0 ? part.replace(/^[ \t]+/, "") : part))
        .map((part, i) => (i < parts.length - 1 ? part.replace(/(?<![ \t\r])[ \t\r]+$/, "") : part));
      scanner.glue();
      scanner.respell(from, child.start, text.filter(Boolean).join(" "));
      scanner.glue();
    }
    scanner.visit(child);
    from = child.end;
  }
};

/** Brackets that a formatter adds in order to wrap a line. */
function isWrapping(node: SyntaxNode): boolean {
  if (node.children.some((child) => child.isComment && DIRECTIVE.test(child.text))) return false;
  return node.parent?.type === "return_statement" || node.parts[0]?.type.startsWith("jsx_") === true;
}

/** `(x) => x` is `x => x`. */
const parameters: Handler = (scanner, node) => {
  const { parent, children } = node;
  const isBare =
    parent?.type === "arrow_function" &&
    children.length === 3 &&
    /^[\w$]+$/.test(children[1]?.text ?? "") &&
    !parent.field("return_type") &&
    !parent.field("type_parameters");
  if (isBare) unwrapped(scanner, node);
  else scanner.plain(node);
};

/** A hole in an array, and the comma that tells `<T,>() => x` from a tag. */
function commaMatters(node: SyntaxNode): boolean {
  const before = neighbor(node, -1)?.type;
  if (before === "," || before === "[") return true;
  return node.parent?.type === "type_parameters" && node.parent.parent?.type === "arrow_function" && isOnlyComma(node);
}

export const script: TokenRules = {
  nodes: {
    "program statement_block switch_body": lines,
    "switch_case switch_default"(scanner, node) {
      for (const child of node.children) {
        if (child.role === "body") scanner.newLine();
        scanner.visit(child);
      }
    },
    "class_body interface_body object_type": members,
    "expression_statement lexical_declaration variable_declaration using_declaration import_statement": terminated,
    "return_statement throw_statement break_statement continue_statement debugger_statement do_statement": terminated,
    "type_alias_declaration function_signature import_alias": terminated,
    export_statement(scanner, node) {
      const value = node.field("value")?.type ?? "";
      if (node.field("declaration") || /^(class|function|generator_function)/.test(value)) scanner.plain(node);
      else terminated(scanner, node);
    },
    empty_statement: (scanner, node) =>
      (STATEMENT_LISTS.has(node.parent?.type ?? "") ? skipped : verbatim)(scanner, node),
    hash_bang_line: (scanner, node) => scanner.line(node.start, node.start + node.text.trimEnd().length),
    string,
    regex: verbatim,
    template_string: template("template_substitution"),
    template_literal_type: template("template_type"),
    jsx_element: element,
    jsx_attribute(scanner, node) {
      scanner.space();
      for (const [index, child] of node.children.entries()) {
        if (index > 0) scanner.glue();
        scanner.visit(child);
      }
    },
    parenthesized_expression: (scanner, node) => (isWrapping(node) ? unwrapped(scanner, node) : scanner.plain(node)),
    formal_parameters: parameters,
    // A formatter puts a `|` before the first member of a union that it wraps.
    union_type(scanner, node) {
      if (node.children[0]?.type === "|") skipped(scanner, node.children[0]);
      scanner.plain(node);
    },
  },
  marks: {
    ";": (scanner, node) =>
      (/^(for_statement|ERROR)$/.test(node.parent?.type ?? "") ? verbatim : skipped)(scanner, node),
    ",": comma(commaMatters),
  },
  loose: looseCode(SLASH_COMMENT),
  isDirective: (text) => DIRECTIVE.test(text),
};

const MARKUP = new RegExp(
  [
    String.raw`(<!--[\s\S]*?(?:-->|$))|(/\*[\s\S]*?(?:\*/|$)|(?<=\s)//[^\r\n]*)`,
    // Blanks matter in these.
    String.raw`<(pre|textarea|\w+(?=[^<>]*\slang=["'](?:pug|sass|styl|ya?ml|md)))\b[\s\S]*?(?:</\3>|$)`,
    String.raw`"[^"<]*"|'[^'"<\n]*'|</?style\b|[\w-]+|\S`,
  ].join("|"),
  "g",
);

/** Outside its scripts, a component is words and marks, and any run of blanks is one space. */
function markup(scanner: Scanner, limit: number): void {
  let inStyle = false;
  let from = scanner.cursor;
  eachMatch(scanner, limit, MARKUP, (match, start, end) => {
    if (start > from) scanner.space();
    else if (scanner.cursor === start && scanner.notes.at(-1)?.end !== start) scanner.glue();
    if (match[0].endsWith("style")) inStyle = match[0] === "<style";
    if (match[1] || (match[2] && inStyle)) scanner.note(start, end);
    else {
      if (match[0] === "<" && scanner.source.startsWith("/script", end)) scanner.newLine();
      scanner.token(start, end);
      if (match[2]?.startsWith("//")) scanner.newLine();
    }
    from = end;
  });
}

export const component: TokenRules = { ...script, loose: markup };
