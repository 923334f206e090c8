import { named, oneOf } from "../../syntax/hints/patterns.ts";
import { readString, readStringToken } from "../../syntax/hints/strings.ts";
import type { HintRules, HintWriter } from "../../syntax/hints/writer.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { attributeValues } from "./components.ts";

const RUN_AS_MAIN = /^(require\.main|import\.meta\.main)$/;

function readLiteral(hints: HintWriter, node: SyntaxNode): void {
  if (node.role === "source") return;
  const written = readString(hints, node);
  if (written && node.parent?.parent?.field("function")?.type === "import") {
    hints.mention("lazy import", written, node.start);
  }
}

function readAmbient(hints: HintWriter, node: SyntaxNode): void {
  const augments = node.child("global") ?? node.child("module")?.child("string");
  if (augments) for (const index of hints.definitionsIn([node.start, node.end])) hints.tag("augments", index);
}

function readMember(hints: HintWriter, node: SyntaxNode): void {
  if (!hints.source.text.endsWith(".main", node.end) || !RUN_AS_MAIN.test(node.text)) return;
  if (node.text.startsWith("import") || node.parent?.type === "binary_expression") hints.mark("script");
}

function exportsSomething(statement: SyntaxNode): boolean {
  if (statement.type === "export_statement") return statement.child("export_clause")?.parts.length !== 0;
  return statement.type === "expression_statement" && /^(module\.)?exports\b/.test(statement.text);
}

export const hints: HintRules = {
  nodes: {
    string: readLiteral,
    template_string: readLiteral,
    ambient_declaration: readAmbient,
    member_expression: readMember,
  },
  tags: {
    special: named(
      /^(constructor|Window|ProcessEnv|ImportMeta(Env)?|toString|toJSON|valueOf|then|\[.*|Symbol\..*|_(read|writev?|transform|flush|final|destroy|construct)|(dis)?connectedCallback|attributeChangedCallback)$/,
    ),
    reflected: named(/^(next|return|throw|handleEvent|dispose)$/),
    structural: ({ kind, signature }) =>
      kind === "class" && /^(export |declare |default )*(interface|type) /.test(signature),
    ambient: ({ name, signature }, hints) => signature.startsWith("declare ") && hints.isRepeated(name),
  },
  inertDecorators: oneOf("deprecated override readonly Injectable"),
  file(hints, root) {
    if (root.children.some(exportsSomething)) hints.mark("module");
  },
};

/** The markup of a Vue or Svelte file is no part of its tree, and the values of its attributes are strings too. */
export const componentHints: HintRules = {
  ...hints,
  file(writer, root) {
    hints.file?.(writer, root);
    for (const { text, start } of attributeValues(root.source.text)) readStringToken(writer, text, start);
  },
};
