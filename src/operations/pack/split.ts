import { parseSyntax } from "../../languages/parse.ts";
import { LANGUAGES, type LanguageName } from "../../languages/registry.ts";
import { scanTokens } from "../../syntax/tokens/scanner.ts";
import { measureHabits } from "./habits.ts";
import type { Located } from "./layout.ts";
import { describeNotes, joinParagraphs, type Note } from "./notes.ts";
import { type Stream, streamOf } from "./stream.ts";

/** A file as its code and its context. */
export interface Split {
  stream: Stream;
  located: Located;
  notes: Note[];
  habits: number;
  broken: boolean;
}

export async function splitSource(language: LanguageName, text: string): Promise<Split> {
  const rules = await LANGUAGES[language].tokens();
  const { root, broken } = await parseSyntax(language, text);
  const scanner = scanTokens(rules, root);
  const { starts, ends, count } = scanner.tokens;
  const stream = streamOf(scanner.tokens);
  const spans = joinParagraphs(text, scanner.notes);
  const located = { starts: starts.slice(0, count), ends: ends.slice(0, count), notes: spans };
  const notes = describeNotes(root.source, spans, located);
  return { stream, located, notes, habits: measureHabits(text, stream, located), broken };
}
