import { messageOf } from "../graph/errors.ts";
import { definitionFeatures } from "../hierarchy/features.ts";
import { parseSource } from "../languages/parse.ts";
import { type LanguageName, loadRules } from "../languages/registry.ts";
import { symbolKeys } from "../link/surface.ts";
import { packFacts } from "../store/packed-facts.ts";
import { type Described, type Parse, packJson } from "../store/parses.ts";
import { Unparsable } from "../syntax/grammar.ts";
import type { Rules } from "../syntax/rules.ts";
import { documentTerms } from "../words/terms.ts";
import { type FileRows, fileRows } from "./file-rows.ts";

export interface ParseJob {
  path: string;
  language: LanguageName;
  text: string;
}

/** What the main thread would otherwise have to unpack a new file's parse for. `symbols` is a list of keys in JSON. */
export interface Prepared {
  rows: FileRows;
  symbols: string;
}

export type ParseOutcome = { parse: Parse; prepared: Prepared } | { skipped: string };

/** Everything that depends on one file alone. One bad file never stops a run, so it does not throw. */
export async function parseFile({ path, language, text }: ParseJob): Promise<ParseOutcome> {
  try {
    const { facts, outline, hints } = await parseSource(language, text);
    const features = definitionFeatures(outline);
    const described: Described = { ...outline, features };
    const parse: Parse = {
      outline: packJson(described),
      terms: documentTerms(text, outline, features),
      facts: packFacts(facts),
      hints: packJson(hints),
    };
    const symbols = symbolKeys(path, { facts, rules: (await loadRules([language])).get(language) as Rules });
    return { parse, prepared: { rows: fileRows(path, described), symbols: JSON.stringify(symbols) } };
  } catch (error) {
    // A grammar that is missing is a broken install, not a bad file.
    if ((error as NodeJS.ErrnoException).syscall) throw error;
    return { skipped: error instanceof Unparsable ? error.message : `could not be parsed: ${messageOf(error)}` };
  }
}
