// Publishes a class by the names that a variable which holds one may have; see `link/namesakes.ts`.
import type { Builder, Draft } from "./builder.ts";
import { symbolKey } from "./facts.ts";

/** The words of `parse_context` or `HTTPRequest`, in lower case. */
export function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z][a-z\d]*/g) ?? []).map((word) => word.toLowerCase());
}

export function publishNamesakes(builder: Builder, type: Draft): void {
  const words = wordsOf(type.entry.name);
  for (const start of words.keys()) {
    const key = start === 0 ? symbolKey.className : symbolKey.classEnding;
    builder.publish(key(words.slice(start).join("")), type.value);
  }
}
