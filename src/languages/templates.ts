// Reads the code in a file that is not source, with the first language that knows its format.
import type { Facts } from "../syntax/facts.ts";
import { Unparsable } from "../syntax/grammar.ts";
import type { TemplateFile } from "../syntax/templates/template.ts";
import { isViewKey } from "../syntax/templates/views.ts";
import { LANGUAGE_NAMES, LANGUAGES, type LanguageName } from "./registry.ts";

export interface TemplateFacts {
  language: LanguageName;
  facts: Facts;
}

export async function readTemplate(file: TemplateFile): Promise<TemplateFacts | undefined> {
  for (const language of LANGUAGE_NAMES) {
    for (const { files, reader } of LANGUAGES[language].templates ?? []) {
      try {
        const facts = files.test(file.path) ? await (await reader())(file) : undefined;
        if (facts) return { language, facts: withoutNodes(facts) };
      } catch (error) {
        // Markup that is nested past a limit is still found by its words.
        if (!(error instanceof Unparsable || error instanceof RangeError)) throw error;
      }
    }
  }
  return undefined;
}

/** A resource is one node. What it defines is its own affair, and its uses and requests are those of the whole file. */
function withoutNodes({ references, resources, symbols, wiring, ...facts }: Facts): Facts {
  const ofFile = <T extends { from: number }>(items: T[]): T[] => items.map((item) => ({ ...item, from: -1 }));
  const none = { objects: [], flows: [], mounts: [], routes: [], forwards: [] };
  return {
    ...facts,
    references: ofFile(references.filter(({ kind }) => kind === "call" || kind === "use" || kind === "import")),
    resources: resources && ofFile(resources),
    symbols: new Map([...symbols].filter(([key]) => isViewKey(key))),
    wiring: wiring && { ...wiring, ...none, requests: ofFile(wiring.requests), edges: ofFile(wiring.edges) },
  };
}
