import type { Builder } from "../../syntax/builder.ts";
import type { Extractor } from "../../syntax/rules.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { maskAnnotations } from "./annotations.ts";
import { Context } from "./context.ts";
import { Declarations } from "./declarations.ts";
import { maskDirectives } from "./directives.ts";

const CPP_MARKS =
  /^[ \t]*(namespace(\s+[\w:]+)?\s*\{|template\s*<|class\s+\w+[\w \t]*(;|:|\s*\{)|using\s+(namespace\s|\w+\s*=)|(public|private|protected)\s*:|#\s*include\s*<[a-z_]+>)|^[^*/\n]*\bstd::/m;

/** A `.h` file may be in either language. */
const looksLikeCpp = (text: string): boolean => CPP_MARKS.test(text);

const mask = (text: string): string => maskAnnotations(maskDirectives(text));

function extract(root: SyntaxNode, builder: Builder, isCpp: boolean): void {
  // It only lists what the file includes: names reach other files through the symbol table.
  builder.exports = builder.newScope();
  new Declarations(new Context(builder, isCpp)).readFile(root);
}

export const c: Extractor = {
  pickGrammar: (text) => (looksLikeCpp(text) ? "cpp" : "c"),
  mask,
  extract: (root, builder) => extract(root, builder, looksLikeCpp(root.source.text)),
};

export const cpp: Extractor = {
  mask,
  extract: (root, builder) => extract(root, builder, true),
};
