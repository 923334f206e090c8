import type { Builder } from "../../syntax/builder.ts";
import type { Extractor } from "../../syntax/rules.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { maskAnnotations } from "./annotations.ts";
import { Context } from "./context.ts";
import { looksLikeCpp } from "./cpp-marks.ts";
import { Declarations } from "./declarations.ts";
import { maskDialects } from "./dialects.ts";
import { maskDirectives } from "./directives.ts";
import { recovery } from "./recovery.ts";

const mask = (text: string): string => maskAnnotations(maskDialects(maskDirectives(text)));

function extract(root: SyntaxNode, builder: Builder, isCpp: boolean): void {
  // It only lists what the file includes: names reach other files through the symbol table.
  builder.exports = builder.newScope();
  new Declarations(new Context(builder, isCpp)).readFile(root);
}

export const c: Extractor = {
  pickGrammar: (text) => (looksLikeCpp(text) ? "cpp" : "c"),
  mask,
  recovery,
  extract: (root, builder) => extract(root, builder, looksLikeCpp(root.source.text)),
};

export const cpp: Extractor = {
  mask,
  recovery,
  extract: (root, builder) => extract(root, builder, true),
};
