import type { Builder } from "../../syntax/builder.ts";
import { openingComment } from "../../syntax/docs.ts";
import { blanked } from "../../syntax/rewrite.ts";
import type { Extractor } from "../../syntax/rules.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { addAssignedFields } from "./classes.ts";
import { exportFile, type Markup, maskMarkup, readMarkup, SVELTE, scriptGrammar, VUE } from "./components.ts";
import { bindDocumentedNames } from "./jsdoc.ts";
import { maskTypeScript } from "./mask.ts";
import { finishExports, shareGlobals } from "./modules.ts";
import { Reader } from "./reader.ts";
import { maskAmpersands, recovery } from "./recovery.ts";
import { readStatements } from "./statements.ts";

function readScript(root: SyntaxNode, builder: Builder, grammar: string): Reader {
  const reader = new Reader(builder, root, grammar !== "javascript");
  builder.exports = builder.newScope();
  readStatements(reader, root);
  bindDocumentedNames(reader, root);
  addAssignedFields(reader);
  finishExports(reader);
  // A comment that documents the first definition is not the file's.
  if (builder.drafts[0]?.entry.doc === openingComment(root)) builder.doc = "";
  return reader;
}

const script = (grammar: string): Extractor => ({
  recovery,
  extract: (root, builder) => shareGlobals(readScript(root, builder, grammar), root),
});

const component = (markup: Markup): Extractor => ({
  pickGrammar: scriptGrammar,
  recovery,
  mask: (text) => (scriptGrammar(text) === "javascript" ? maskMarkup(text) : maskTypeScript(maskMarkup(text))),
  extract(root, builder) {
    readScript(root, builder, scriptGrammar(root.source.text));
    readMarkup(root, builder, markup);
    exportFile(builder);
  },
});

/** Qt keeps translations in XML files that end in `.ts`. As code, each would take seconds to parse. */
const QT_TRANSLATION = /^\s*<(\?xml|!DOCTYPE TS|TS\s+\w+=)/;

export const typescript: Extractor = {
  ...script("typescript"),
  mask: (text) => (QT_TRANSLATION.test(text) ? blanked(text) : maskTypeScript(text)),
};
export const tsx: Extractor = { ...script("tsx"), mask: maskTypeScript, rewrite: maskAmpersands };
export const javascript: Extractor = { ...script("javascript"), rewrite: maskAmpersands };
export const vue: Extractor = component(VUE);
export const svelte: Extractor = component(SVELTE);
