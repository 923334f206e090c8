// Tells what a matching line does with the name that matched, from what the parser noted of its file.
import { append } from "../../graph/collections.ts";
import type { Store } from "../../store/store.ts";
import { type Facts, nameOfTerm, type TermId } from "../../syntax/facts.ts";
import { type LineMatch, type Snippet, wordsOf } from "./snippets.ts";

function calledName({ terms, definitions }: Facts, id: TermId): string | undefined {
  let term = id;
  while (terms.op(term) === "call" || terms.op(term) === "instance") term = terms.operand(term);
  return terms.op(term) === "def" ? definitions[Number(terms.data(term))]?.name : nameOfTerm(terms, id);
}

/** The lines of one source file, marked. */
export function withKinds(store: Store, path: string, text: string, matches: LineMatch[]): Snippet[] {
  const key = store.files.get(path)?.key;
  const facts = key === undefined ? undefined : store.parses.facts(key);
  const wanted = new Set(matches.flatMap(({ words }) => words));
  // A name such as `valid?` or `$get` is matched by its word.
  const wordOf = (name = ""): string => wordsOf(name).at(-1) ?? "";
  const called = new Map<number, string[]>();
  for (const { kind, term, line } of facts?.references ?? []) {
    if (facts && kind === "call") append(called, line, wordOf(calledName(facts, term)));
  }
  const defined = new Map<number, string[]>();
  const defines = facts?.definitions.some(({ name }) => wanted.has(wordOf(name)));
  for (const { name, lines, span, nameSpan } of (defines && store.outline(path)?.entries) || []) {
    if (!wanted.has(wordOf(name))) continue;
    const decorators = text.slice(span[0], nameSpan?.[0] ?? span[0]);
    append(defined, lines[0] + decorators.split("\n").length - 1, wordOf(name));
  }
  return matches.map(({ line, text, words }) => {
    const has = (names: Map<number, string[]>): boolean => words.some((word) => names.get(line)?.includes(word));
    return { line, text, kind: has(defined) ? "definition" : has(called) ? "call" : "mention" };
  });
}
