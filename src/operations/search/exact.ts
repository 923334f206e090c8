// The exact side of a search in source files: the nodes that have a name, and the lines that hold a pattern.
import { groupBy } from "../../graph/collections.ts";
import { splitId } from "../../graph/ids.ts";
import { filesAt } from "../../ranking/anchors.ts";
import type { Corpus } from "../../ranking/corpus.ts";
import { moduleParts } from "../../ranking/layout.ts";
import type { Term } from "../../words/terms.ts";
import type { Filter } from "./filter.ts";
import { withKinds } from "./line-kinds.ts";
import type { Pattern, Snippet } from "./snippets.ts";

export function productionFirst({ layout }: Corpus, documents: number[]): number[] {
  const apart = (document: number): number => Number(layout.roleOf(document) !== "source");
  return documents.toSorted((a, b) => apart(a) - apart(b));
}

/** Of namesakes, a type comes before its constructors and fields. Then one that its file is named after, and the most used. */
function byImportance(corpus: Corpus, named: number[]): number[] {
  const { documents, layout } = corpus;
  const isType = (document: number): boolean => !/function|method|variable/.test(corpus.kind(document));
  const plain = (name = ""): string => name.replace(/[_-]/g, "").toLowerCase();
  const isInOwnFile = (document: number): boolean =>
    plain(moduleParts(layout.pathOf(document)).at(-1)) === plain(corpus.name(document));
  const worth = (document: number): number =>
    1000 * Number(isType(document)) +
    150 * Number(isInOwnFile(document)) +
    200 * Number(corpus.kind(document) !== "variable") +
    corpus.degree(document, "in") +
    Math.log1p(layout.groupLength.of[document] || (documents.length[document] ?? 0));
  const worths = new Map(named.map((document) => [document, worth(document)]));
  return named.toSorted((a, b) => (worths.get(b) ?? 0) - (worths.get(a) ?? 0));
}

/** The files and definitions whose ID, dotted name or path ends in `text`. */
export function findByName(corpus: Corpus, text: string): number[] {
  const exact = corpus.store.nodes.get(text);
  if (exact) return exact.kind === "resource" || exact.kind === "route" ? [] : [corpus.documents.ofNode(exact.n)];
  const files = filesAt(corpus, text).filter((file) => `/${corpus.layout.pathOf(file)}`.endsWith(`/${text}`));
  const dotted = text.replace(/::|#(?!\d)/g, ".").replace(/\(\)$/, "");
  const { path, localId = dotted } = splitId(dotted);
  const named = corpus.named(localId.split(".").at(-1) ?? "").filter((document) => {
    const node = corpus.node(document);
    return (
      `.${node.localId.replace(/#\d+/g, "")}`.endsWith(`.${localId}`) &&
      (localId === dotted || `/${node.path}`.endsWith(`/${path}`))
    );
  });
  return productionFirst(corpus, [...files, ...byImportance(corpus, named)]);
}

export function filesHolding({ documents, layout, postings }: Corpus, terms: Term[]): number[] {
  let files = documents.starts.slice(0, -1);
  for (const term of terms) {
    const holders = new Set<number>();
    postings.each(term, documents, (document) => holders.add(layout.fileOf[document] ?? 0));
    files = files.filter((file) => holders.has(file));
  }
  return files;
}

/** The lines that hold a pattern, by the innermost document around each. The index rules out what files it can. */
export function findLines(corpus: Corpus, pattern: Pattern, filter: Filter): Map<number, Snippet[]> {
  const found = new Map<number, Snippet[]>();
  for (const file of filesHolding(corpus, pattern.required).filter(filter.file)) {
    const text = corpus.text(file);
    const matches = pattern.linesIn(text).filter(({ line }) => filter.line(line));
    if (matches.length === 0) continue;
    const owners = corpus.ownersOfLines(file);
    const snippets = withKinds(corpus.store, corpus.layout.pathOf(file), text, matches);
    for (const [owner, lines] of groupBy(snippets, ({ line }) => owners[line] ?? file)) {
      if (filter.document(owner)) found.set(owner, lines);
    }
  }
  return found;
}
