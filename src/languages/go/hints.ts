import { headed } from "../../syntax/hints/patterns.ts";
import { readString } from "../../syntax/hints/strings.ts";
import type { HintRules } from "../../syntax/hints/writer.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

/** `var _ I = (*T)(nil)` and its like, which make the compiler check that a type fits an interface. */
const TYPE_CHECK = /^_\s+[\w.]+\s*=\s*(\(\*[\w.]+\)\(nil\)|&?[\w.]+\{\}|new\([\w.]+\)|[\w.]+\((nil|0|"")\))$/;
const SPECIAL_METHOD =
  /^(_|String|GoString|Error|Unwrap|Is|As|Format|ServeHTTP|Len|Less|Swap|(Unm|M)arshal(JSON|Text|Binary|YAML|XML|TOML))$/;

const specsOf = (declaration: SyntaxNode): SyntaxNode[] =>
  (declaration.child("var_spec_list") ?? declaration).childrenOf("var_spec");

export const hints: HintRules = {
  nodes: {
    interpreted_string_literal(hints, node) {
      if (node.parent?.type !== "import_spec") readString(hints, node);
    },
    raw_string_literal: readString,
  },
  tags: {
    special: ({ kind, name }) => (kind === "method" ? SPECIAL_METHOD.test(name) : name === "init" || name === "_"),
    // Any exported method may satisfy an interface of another module, or be called from a template.
    reflected: ({ kind, name }) => kind === "method" && /^\p{Lu}/u.test(name),
    selective: headed(/\binterface\b/),
  },
  inertDecorators: /^/,
  file(hints, root) {
    if (root.child("package_clause")?.parts[0]?.text === "main") hints.mark("main package");
    for (const spec of root.childrenOf("var_declaration").flatMap(specsOf)) {
      if (TYPE_CHECK.test(spec.text)) hints.mark("type check", String(hints.source.lineAt(spec.start)));
    }
    for (const { text } of root.childrenOf("comment")) {
      if (/^\/\/go:build .*\b(tools|mage|gofuzz)\b/.test(text)) hints.mark("build tool");
      if (/^\/\/export \w/.test(text)) hints.mark("cgo");
    }
  },
};
