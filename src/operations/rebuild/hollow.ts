// Finds the function bodies of a text, which are its holes, and puts stubs in their place.
import { append, at } from "../../graph/collections.ts";
import { type ParsedSource, parseSource } from "../../languages/parse.ts";
import { LANGUAGES, type LanguageName } from "../../languages/registry.ts";
import type { OutlineEntry, Span } from "../../syntax/outline.ts";
import { type Hole, hasFunctionBody, NOT_IMPLEMENTED } from "../../syntax/skeleton.ts";
import { covers, unitIndexes } from "./units.ts";

/** A unit where it stands in a text. */
export interface Located {
  entry: OutlineEntry;
  /** The definition with all its holes. */
  span: Span;
  holes: Hole[];
}

export interface Layout extends ParsedSource {
  text: string;
  /** By local ID. */
  units: Map<string, Located>;
  /** The index of each definition's unit. */
  owners: number[];
}

export async function layoutOf(language: LanguageName, text: string): Promise<Layout> {
  const [parsed, findHoles] = await Promise.all([parseSource(language, text), LANGUAGES[language].stubs()]);
  const { entries } = parsed.outline;
  const owners = unitIndexes(entries);
  const planned = entries.filter((_, index) => owners[index] === index);
  const found = new Map<OutlineEntry, Hole[]>();
  for (const [index, entry] of entries.entries()) {
    for (const hole of findHoles(entry, parsed.root)) append(found, at(entries, at(owners, index)), hole);
  }
  const units = new Map<string, Located>();
  for (const entry of planned) {
    // An accessor that holds a definition of its own stays, or the skeleton would lose that one.
    const holes = outermost(found.get(entry) ?? []).filter(
      (hole) => hasFunctionBody(entry) || !planned.some((other) => covers(hole.span, other.span)),
    );
    const end = Math.max(entry.span[1], holes.at(-1)?.span[1] ?? 0);
    units.set(entry.localId, { entry, span: [entry.span[0], end], holes });
  }
  return { ...parsed, text, units, owners };
}

function outermost(holes: Hole[]): Hole[] {
  let end = 0;
  return holes
    .toSorted((a, b) => a.span[0] - b.span[0] || b.span[1] - a.span[1])
    .filter(({ span }) => {
      if (span[0] < end) return false;
      end = span[1];
      return true;
    });
}

/** The text with a stub in each hole of these units. */
export function skeletonOf(text: string, units: Iterable<Located>): string {
  const parts: string[] = [];
  let end = 0;
  for (const { span, stub } of outermost([...units].flatMap((unit) => unit.holes))) {
    parts.push(text.slice(end, span[0]), stub);
    end = span[1];
  }
  return parts.join("") + text.slice(end);
}

export function isStub({ text }: Layout, { holes }: Located): boolean {
  return holes.some(({ span }) => text.slice(...span).includes(NOT_IMPLEMENTED));
}
