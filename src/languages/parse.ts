import { at } from "../graph/collections.ts";
import { Builder } from "../syntax/builder.ts";
import { openingComment, saysGenerated } from "../syntax/docs.ts";
import type { Facts } from "../syntax/facts.ts";
import { finishFacts } from "../syntax/finish.ts";
import { parseTree, type SyntaxTree, Unparsable } from "../syntax/grammar.ts";
import { gatherHints } from "../syntax/hints/gather.ts";
import type { Hints } from "../syntax/hints/types.ts";
import type { Outline } from "../syntax/outline.ts";
import { recoverIndented } from "../syntax/recovery/indented.ts";
import { recover } from "../syntax/recovery/recover.ts";
import type { GrammarFile } from "../syntax/runtime.ts";
import { TermTable } from "../syntax/terms.ts";
import type { SyntaxNode } from "../syntax/tree.ts";
import { readWiring } from "../syntax/wiring/read.ts";
import { canonicalHashes } from "./canonical.ts";
import type { LanguageName } from "./registry.ts";
import { LANGUAGES, loadExtractor, loadOnce } from "./registry.ts";
import { resourceUses } from "./resource-uses.ts";

export interface ParsedSource {
  facts: Facts;
  outline: Outline;
  hints: Hints;
  root: SyntaxNode;
}

export async function parseSyntax(
  language: LanguageName,
  text: string,
  wanted?: ReadonlySet<string>,
  code: string = text,
): Promise<SyntaxTree> {
  const { mask } = await loadExtractor(language);
  return parseTree(await grammarOf(language, text), mask?.(code) ?? code, text, wanted);
}

async function grammarOf(language: LanguageName, text: string): Promise<GrammarFile> {
  const { pickGrammar } = await loadExtractor(language);
  return pickGrammar ? { name: pickGrammar(text) } : LANGUAGES[language].grammar;
}

/** The tree to take definitions from, for a text with errors. */
async function repaired(language: LanguageName, tree: SyntaxTree, wanted: ReadonlySet<string>): Promise<SyntaxTree> {
  const { repair, recovery, indented } = await loadExtractor(language);
  const { text } = tree.root.source;
  const grammar = await grammarOf(language, text);
  const parse = (code: string): Promise<SyntaxTree> => parseTree(grammar, code, text, wanted);
  if (recovery) return recover(grammar, tree, recovery, parse);
  const closed = repair ? await parse(repair(tree.code)) : tree;
  return {
    ...(indented && closed.broken ? await recoverIndented(grammar, closed, indented, parse) : closed),
    broken: true,
  };
}

/** Reads one file. Throws `Unparsable` if it is over a limit. */
export async function parseSource(language: LanguageName, text: string): Promise<ParsedSource> {
  try {
    return await readCode(language, text);
  } catch (error) {
    // Hundreds of functions inside each other fit the limit on a tree's depth, and may not fit the stack.
    throw error instanceof RangeError && /call stack/.test(error.message) ? new Unparsable("nested too deeply") : error;
  }
}

async function readCode(language: LanguageName, text: string): Promise<ParsedSource> {
  const hintRules = await loadOnce(LANGUAGES[language].hints);
  const wanted = new Set(Object.keys(hintRules.nodes));
  const { extract, rewrite } = await loadExtractor(language);
  const written = await parseSyntax(language, text, wanted);
  const code = rewrite?.(text, written.broken) ?? text;
  const tree = code === text ? written : await parseSyntax(language, text, wanted, code);
  const readable = tree.broken ? await repaired(language, tree, wanted) : tree;
  const { broken } = readable;
  // Whoever checks the text needs to see its errors.
  const { root } = broken ? tree : readable;
  const builder = new Builder();
  extract(readable.root, builder);
  const entries = builder.drafts.map((draft) => draft.entry);
  const {
    hash,
    topLevelHash,
    entries: hashes,
    scanned,
  } = canonicalHashes(await loadOnce(LANGUAGES[language].tokens), written.root, entries);
  for (const [i, entry] of entries.entries()) entry.hash = at(hashes, i);
  const opening = builder.doc ?? openingComment(root);
  // A comment that stands directly above the first definition is about that, not about the file.
  const doc = opening === entries[0]?.doc ? "" : opening;
  const outline: Outline = { doc, lineCount: root.source.lineCount, hash, topLevelHash, broken, entries };
  if (saysGenerated(root, opening)) outline.generated = true;
  const terms = new TermTable();
  const wiring = readWiring(readable.root, builder, await loadOnce(LANGUAGES[language].frameworks), terms);
  const facts = { ...finishFacts(builder, terms), wiring };
  const hints = gatherHints(hintRules, { ...readable, entries, facts, scanned });
  const resources = resourceUses(builder, hints, text);
  return { facts: resources.length > 0 ? { ...facts, resources } : facts, outline, hints, root };
}
