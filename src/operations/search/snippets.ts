import { at, ensure } from "../../graph/collections.ts";
import type { Corpus } from "../../ranking/corpus.ts";
import { textTerms } from "../../words/terms.ts";

/** A line that holds the text that was searched for. */
export interface Snippet {
  line: number;
  text: string;
}

const MAX_SHOWN = 160;
const IDENTIFIER = /[\w\u0080-\uffff]+/g;

/** The terms that a file must have to hold a literal. Its first and last word may be parts of longer ones. */
export function requiredTerms(literal: string): number[] {
  return [...literal.matchAll(IDENTIFIER)]
    .filter(({ 0: word, index }) => index > 0 && index + word.length < literal.length)
    .flatMap(([word]) => textTerms(word.toLowerCase().replaceAll("_", "")))
    .slice(0, 8);
}

function filesToRead({ documents, layout, postings }: Corpus, literal: string): number[] {
  let files = documents.starts.slice(0, -1);
  // Beyond ASCII, what parts words and what only differs in case is harder to know.
  for (const term of /^[\t -~]*$/.test(literal) ? requiredTerms(literal) : []) {
    const holders = new Set<number>();
    postings.each(term, documents, (document) => holders.add(layout.fileOf[document] ?? 0));
    files = files.filter((file) => holders.has(file));
  }
  return files;
}

const boundary = (end = ""): string => (/\w/.test(end) ? "\\b" : "");

function excerpt(text: string, offset: number): string {
  const start = offset > 0 ? text.lastIndexOf("\n", offset - 1) + 1 : 0;
  const next = text.indexOf("\n", offset);
  const end = next < 0 ? text.length : next;
  const from = end - start > MAX_SHOWN ? Math.max(start, offset - MAX_SHOWN / 4) : start;
  const to = Math.min(end, from + MAX_SHOWN);
  return `${from > start ? "…" : ""}${text.slice(from, to).trim()}${to < end ? "…" : ""}`;
}

export function snippetsIn(text: string, pattern: RegExp): Snippet[] {
  const snippets: Snippet[] = [];
  let line = 1;
  let lineEnd = text.indexOf("\n");
  for (const { index } of text.matchAll(pattern)) {
    for (; lineEnd >= 0 && lineEnd < index; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    if (snippets.at(-1)?.line !== line) snippets.push({ line, text: excerpt(text, index) });
  }
  return snippets;
}

/** A literal without capitals matches in any case. With `wholeWords` it cannot begin or end inside a word. */
export function literalPattern(literal: string, wholeWords: boolean): RegExp {
  const source = literal.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\r?\n/g, "\\r?\\n");
  return new RegExp(
    // A pattern that begins with plain text is sought far faster, so the first boundary is checked afterwards.
    wholeWords ? `${source}(?<=${boundary(literal.at(0))}${source})${boundary(literal.at(-1))}` : source,
    literal === literal.toLowerCase() ? "gi" : "g",
  );
}

/** The lines that hold a literal, by the innermost document around each. For whole words, the index rules out most files. */
export function findSnippets(
  corpus: Corpus,
  literal: string,
  wholeWords: boolean,
  reads: (file: number) => boolean,
): Map<number, Snippet[]> {
  const pattern = literalPattern(literal, wholeWords);
  const found = new Map<number, Snippet[]>();
  for (const file of filesToRead(corpus, wholeWords ? ` ${literal} ` : literal).filter(reads)) {
    const snippets = snippetsIn(corpus.text(file), pattern);
    if (snippets.length === 0) continue;
    const owners = corpus.ownersOfLines(file);
    for (const snippet of snippets) {
      ensure(found, snippet.line < owners.length ? at(owners, snippet.line) : file, () => []).push(snippet);
    }
  }
  return found;
}
