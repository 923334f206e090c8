// The resources that a search finds, and where they go among the code that it found.
import { fileId } from "../../graph/ids.ts";
import { weighTerms } from "../../ranking/query-terms.ts";
import { priorOf, type ResourceCorpus } from "../../ranking/resources.ts";
import type { StoredResource } from "../../store/resources.ts";
import { clip } from "../shared/format.ts";
import type { Filter } from "./filter.ts";
import type { Pattern, Snippet } from "./snippets.ts";

export interface FoundResource {
  resource: StoredResource;
  snippets: Snippet[];
}

/** A passage must hold this share of a question to be an answer to it. */
const LEAST_COVER = 0.6;
const MAX_SHOWN = 160;
/** How many resources go ahead of the remaining code. */
const PROMOTED = { exact: 4, asked: 3, other: 1 };
/** How many results of code stay ahead of them. */
const CODE_AHEAD = { exact: 5, asked: 1, other: 7 };
const ASKS_FOR_RESOURCES =
  /\b(docs?|documentation|documented|readme|guide|ya?ml|toml|sql|html|css|docker(file)?|compose|ci|workflows?|makefile|(template|config|configuration|settings|schema) files?)\b/i;

/** One search's view of the resources. */
export class ResourceFinder {
  private readonly corpus: ResourceCorpus;
  private readonly filter: Filter;
  private readonly found = new Map<string, FoundResource>();

  constructor(corpus: ResourceCorpus, filter: Filter) {
    this.corpus = corpus;
    this.filter = filter;
  }

  /** The same object each time, with all the lines that were found in the resource. */
  private note(resource: StoredResource, snippets: Snippet[] = []): FoundResource {
    const found = this.found.get(resource.path) ?? { resource, snippets: [] };
    // The lines that hold a literal take the place of those that only have a question's words.
    const known = snippets.some(({ kind }) => kind) ? found.snippets.filter(({ kind }) => kind) : found.snippets;
    found.snippets = [...new Map([...known, ...snippets].map((each) => [each.line, each])).values()];
    this.found.set(resource.path, found);
    return found;
  }

  private allowed(resources: StoredResource[]): StoredResource[] {
    return resources.filter(({ path }) => this.filter.resource(path));
  }

  /** With a range of lines, each comes with those lines. */
  everything(withLines: boolean): FoundResource[] {
    return this.allowed(this.corpus.all).map((resource) => {
      const lines = withLines ? this.corpus.text(resource).split(/\r?\n/) : [];
      const snippets = lines.map((text, index) => ({ line: index + 1, text: clip(text, MAX_SHOWN) }));
      return this.note(
        resource,
        snippets.filter(({ line }) => this.filter.line(line)),
      );
    });
  }

  /** Those whose path ends in one of the terms, the nearest to the root first. */
  names(terms: string[]): FoundResource[] {
    const isNamed = ({ path }: StoredResource): boolean =>
      terms.some((term) => `/${path}`.endsWith(`/${term}`) || fileId(path) === term);
    return this.allowed(this.corpus.all.filter(isNamed))
      .sort((a, b) => a.path.split("/").length - b.path.split("/").length)
      .map((resource) => this.note(resource));
  }

  /** The lines that hold a pattern. Nothing is noted until they are kept. */
  lines(pattern: Pattern): Map<StoredResource, Snippet[]> {
    const found = new Map<StoredResource, Snippet[]>();
    for (const resource of this.allowed(this.corpus.holding(pattern.required, true))) {
      const matches = pattern.linesIn(this.corpus.wholeText(resource)).filter(({ line }) => this.filter.line(line));
      const snippets = matches.map(({ line, text }): Snippet => ({ line, text, kind: "mention" }));
      if (snippets.length > 0) found.set(resource, snippets);
    }
    return found;
  }

  /** Notes the lines of each pattern. What defines or uses a literal comes before the docs that mention it. */
  keep(lines: Map<StoredResource, Snippet[]>[]): FoundResource[] {
    const held = new Map<FoundResource, number>();
    for (const [resource, snippets] of lines.flatMap((each) => [...each])) {
      const found = this.note(resource, snippets);
      held.set(found, (held.get(found) ?? 0) + 1);
    }
    const worth = (found: FoundResource): number =>
      (held.get(found) ?? 0) + priorOf(found.resource) * (found.resource.category === "docs" ? 0.5 : 0.9);
    return [...held.keys()].sort((a, b) => worth(b) - worth(a) || b.snippets.length - a.snippets.length);
  }

  has(pattern: Pattern): boolean {
    const { corpus } = this;
    return corpus.holding(pattern.required, true).some((each) => pattern.linesIn(corpus.wholeText(each)).length > 0);
  }

  /** Those with a passage that holds most of a text's words. */
  passages(text: string): FoundResource[] {
    return this.corpus
      .rank(weighTerms([[text, 1]]), this.filter.resource)
      .filter(({ cover }) => cover >= LEAST_COVER)
      .flatMap(({ resource, lines }) => {
        const snippets = lines
          .filter(({ line }) => this.filter.line(line))
          .map(({ line, text }) => ({ line, text: clip(text.trim(), MAX_SHOWN) }));
        if (snippets.length === 0 && lines.length > 0) return [];
        return this.note(resource, this.found.get(resource.path)?.snippets.length ? [] : snippets);
      });
  }
}

export interface Blend<Code> {
  text: string;
  code: Code[];
  /** How many of the first in `code` have the name or the literal that was asked for. */
  exactCode: number;
  /** Even the best code lacks much of what was asked for. */
  weak: boolean;
  /** The resources that have the name or the literal, and those that only have the words. */
  exact: FoundResource[];
  similar: FoundResource[];
}

/** Code leads, unless a resource has the very text and no code does. A few resources still make the first page. */
export function blend<Code>({ text, code, exactCode, weak, exact, similar }: Blend<Code>): (Code | FoundResource)[] {
  const asked = weak || ASKS_FOR_RESOURCES.test(text);
  const kind = exact.length > 0 ? "exact" : asked ? "asked" : "other";
  const ahead = kind === "exact" ? Math.min(exactCode, CODE_AHEAD.exact) : CODE_AHEAD[kind];
  const promoted = (kind === "exact" ? exact : similar).slice(0, PROMOTED[kind]);
  const exactRest = [...code.slice(0, exactCode), ...exact];
  return [...new Set([...code.slice(0, ahead), ...promoted, ...exactRest, ...code, ...similar])];
}
