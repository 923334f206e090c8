// Tells from its grammar whether a query describes one behaviour, which a function has, or asks about a topic.
import { FUNCTION_WORDS, isVerb } from "../words/lexicon.ts";
import type { Task } from "./evidence.ts";

const OPENS_OBJECT = /^(an?|the|that)$/;
/** These also join the nouns of a topic, such as "index and constraint helpers for tables". */
const JOINS_NOUNS = /^(and|or|for)$/;

/** "evict the oldest entry" and "where is the link checked" are behaviours. "how caching works" and "cache keys" are not. */
export function taskOf(query: string): Exclude<Task, "issue"> {
  const [first = "", ...rest] = query.trim().toLowerCase().split(/\s+/);
  if (first === "how") return "question";
  const opensClause = isVerb(first) || first === "where" || first === "which";
  const isClause = opensClause && rest.some((word) => FUNCTION_WORDS.has(word) && !JOINS_NOUNS.test(word));
  // A verb that the lexicon lacks shows by its object.
  const hasObject = [first, rest[0] ?? ""].some(
    (word, index) => !FUNCTION_WORDS.has(word) && OPENS_OBJECT.test(rest[index] ?? ""),
  );
  return isClause || hasObject ? "behaviour" : "question";
}
