import { messageOf } from "../graph/errors.ts";
import { definitionFeatures } from "../hierarchy/features.ts";
import { parseSource } from "../languages/parse.ts";
import type { LanguageName } from "../languages/registry.ts";
import { packFacts } from "../store/packed-facts.ts";
import { type Described, type Parse, packJson } from "../store/parses.ts";
import { Unparsable } from "../syntax/grammar.ts";
import { documentTerms } from "../words/terms.ts";

export interface ParseJob {
  language: LanguageName;
  text: string;
}

export type ParseOutcome = Parse | { skipped: string };

/** Everything that depends on a file's content alone. One bad file never stops a run, so it does not throw. */
export async function parseFile({ language, text }: ParseJob): Promise<ParseOutcome> {
  try {
    const { facts, outline, hints } = await parseSource(language, text);
    const features = definitionFeatures(outline);
    const described: Described = { ...outline, features };
    return {
      outline: packJson(described),
      terms: documentTerms(text, outline, features),
      facts: packFacts(facts),
      hints: packJson(hints),
    };
  } catch (error) {
    // A grammar that is missing is a broken install, not a bad file.
    if ((error as NodeJS.ErrnoException).syscall) throw error;
    return { skipped: error instanceof Unparsable ? error.message : `could not be parsed: ${messageOf(error)}` };
  }
}
