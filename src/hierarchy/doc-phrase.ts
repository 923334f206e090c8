// Turns the first sentence of a doc into a verb-object phrase.
import { FUNCTION_WORDS, gerundVerb, presentVerb, wordSet } from "../words/lexicon.ts";
import { splitWords } from "../words/words.ts";

const MAX_WORDS = 8;
const DROPPED = wordSet("a an the this given specified its their any some simply just");
const CLAUSE_STARTS = wordSet("that which when where while so but unless because if whose since otherwise");
const AUXILIARIES = wordSet("is are was has have will can may must should that which");
const LEAD_INS = wordSet("that which to for");
const CONTAINERS = wordSet(`
  helper helpers utility utilities function functions method methods class classes module hook base abstract internal
  convenience simple common tools routines used mixin package file type interface object
`);
const RETURNS_TRUTH = /^(?:return|report|determine|check|test|tell|indicate) (?:true if|true when|whether|if) /;
const NOT_A_SUMMARY = /^\W*(?:@|todo|fixme|xxx|note\b|see\b|deprecated|copyright|licen[sc]e|spdx|eslint|https?:|>>>)/i;

/** The first sentence without markup and asides, as far as its first pause. */
function opening(doc: string): string {
  const text = doc
    .slice(0, 400)
    .replace(/<\/?\w+[^<>]*>|\{@\w+|:\w+:(?=`)|^\s*[@\\]brief/g, " ")
    .trim();
  if (NOT_A_SUMMARY.test(text)) return "";
  const sentence = text.split(/[.!?:;](?:\s|$)|\n\s*(?:\n|[@=~-])| -+ /, 1)[0] ?? "";
  return sentence.replace(/\([^()]*\)|['’]s\b/g, "").replace(/n['’]t\b/g, " not");
}

function clip(words: string[]): string {
  const end = words.findIndex((word, index) => index > 2 && CLAUSE_STARTS.has(word));
  const kept = words.slice(0, Math.min(end < 0 ? words.length : end, MAX_WORDS));
  // A cut in mid-phrase reads worse than a cut before the phrase.
  if (end < 0 || end > MAX_WORDS) {
    const pause = words.length > MAX_WORDS ? kept.findLastIndex((word) => FUNCTION_WORDS.has(word)) : -1;
    if (pause > 2 && !FUNCTION_WORDS.has(words[MAX_WORDS] ?? "")) kept.length = pause;
  }
  while (FUNCTION_WORDS.has(kept.at(-1) ?? "")) kept.pop();
  return kept.length > 1 ? kept.join(" ") : "";
}

function withVerb(verb: string, object: string[]): string {
  const phrase = [verb, ...object].join(" ");
  if (RETURNS_TRUTH.test(phrase)) return clip(phrase.replace(RETURNS_TRUTH, "check whether ").split(" "));
  const plain = verb === "return" ? "get" : verb === "handle" ? "support" : verb === "do" ? "perform" : verb;
  return clip([plain, ...object]);
}

function clauseWords(clause: string): string[] {
  return splitWords(clause).filter((word) => !DROPPED.has(word));
}

/**
 * A doc comment's first sentence as a verb-object phrase, or "" if it gives none.
 * `name` is what it documents, and `nounVerb` goes before a sentence that has no verb.
 */
export function docPhrase(doc: string, name: string, nounVerb: string): string {
  if (!doc) return "";
  let sentence = opening(doc);
  // Go's habit: "Open opens the file", "Package zip reads archives".
  const subject = /^(?:(Package|An?) )?(\w+) (?=(?:is|are|\w+s) )/.exec(sentence);
  if (subject && (subject[1] === "Package" || subject[2] === name)) {
    const rest = sentence.slice(subject[0].length);
    if (/^(is|are) /.test(rest) || presentVerb(splitWords(rest)[0] ?? "")) sentence = rest.replace(/^(is|are) /, "a ");
  }
  const clauses = sentence.split(/,\s/);
  // "Given a key, return its value."
  const clause = (/^(given|if|when|for|on|in|by)\b/i.test(sentence) ? clauses[1] : clauses[0]) ?? "";
  const words = clauseWords(clause);
  if (words[0]?.endsWith("ly") && !presentVerb(words[0]) && presentVerb(words[1] ?? "")) words.shift();
  const startsWithNoun = /^\s*(an?|the) /i.test(clause);
  const first = words[0] ?? "";
  const verb = startsWithNoun ? undefined : (presentVerb(first) ?? /^(\w{3,}(?:ize|ify))s?$/.exec(first)?.[1]);
  if (verb && words[1] !== "of") return withVerb(verb, words.slice(1));
  // "A helper that parses dates", "Functions for parsing dates".
  for (let index = 0; index < Math.min(words.length, 6); index++) {
    const word = words[index] ?? "";
    const next = words[index + 1] ?? "";
    const inner = word === "for" ? gerundVerb(next) : presentVerb(next);
    const opens = LEAD_INS.has(word) || (index === 0 && CONTAINERS.has(word) && next.endsWith("s"));
    if (opens && inner && words.length > index + 2) return withVerb(inner, words.slice(index + 2));
  }
  if (first === "whether" || (first === "true" && words[1] === "if")) return withVerb("return", words);
  const start = words.findIndex((word) => !CONTAINERS.has(word) && !FUNCTION_WORDS.has(word));
  if (start < 0 || FUNCTION_WORDS.has(first)) return "";
  // "Helper class representing a folder".
  const doing = start > 0 ? gerundVerb(words[start] ?? "") : undefined;
  if (doing) return withVerb(doing, words.slice(start + 1));
  // "The client sends a request": only the predicate says what it does.
  const predicate = /^\s*(?:[\w-]+ ){1,4}?(\w+s) (?:an?|the|all) (.*)/s.exec(clause);
  const acting = presentVerb(predicate?.[1] ?? "");
  if (acting) return withVerb(acting, clauseWords(predicate?.[2] ?? ""));
  const end = words.findIndex((word, index) => index > start && AUXILIARIES.has(word));
  return clip([nounVerb, ...words.slice(start, end < 0 ? undefined : end)]);
}
