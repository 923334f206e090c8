// Reads the words, names and code of a text file that is not source.
import { roleOf } from "../languages/roles.ts";
import { readTemplate } from "../languages/templates.ts";
import { resourceKey } from "../link/resources.ts";
import { categoryOf } from "../resources/catalog.ts";
import { resourcePhrase, unsearchedReason } from "../resources/describe.ts";
import { settingNames, templateNames } from "../resources/names.ts";
import { packFacts } from "../store/packed-facts.ts";
import type { ResourceContents, StoredResource } from "../store/resources.ts";
import { documentTerms } from "../words/terms.ts";

export interface ParsedResource {
  resource: Omit<StoredResource, "n" | "path" | "key">;
  contents: ResourceContents;
  lineCount: number;
  phrase: string;
}

export async function parseResource({ path, text }: { path: string; text: string }): Promise<ParsedResource> {
  const [category, role] = [categoryOf(path), roleOf(path)];
  const lineCount = Math.max(1, text.split("\n").length - Number(text.endsWith("\n")));
  const unsearched = unsearchedReason(text, category, role, lineCount);
  const searched = unsearched ? "" : text;
  const phrase = resourcePhrase(path, text, category, unsearched);
  const file = { path, text: searched, names: templateNames(path, category) };
  // A mention in prose is no use of code.
  const code = searched && category !== "docs" ? await readTemplate(file) : undefined;
  const settings = settingNames(path, searched, category).map((name) => `setting ${name}`);
  const contents: ResourceContents = {
    terms: documentTerms(searched, { doc: unsearched ? "" : phrase, lineCount, entries: [] }, []),
    names: [...file.names.map((name) => `template ${name}`), ...settings].map(resourceKey),
    facts: code ? packFacts(code.facts) : null,
  };
  const resource = { category, role, unsearched: unsearched ?? null, language: code?.language ?? null };
  return { resource, contents, lineCount, phrase };
}
