// Cleans a model's words before they are stored.
import { splitWords } from "../../words/words.ts";

export const MAX_FEATURES = 8;
const MAX_WORDS = 10;
const MAX_LENGTH = 100;
const EMPTY_WORD = /^(handle|process|manage|do|run|get|set|none|null|unknown|n a|todo|features?|phrases?|function)$/;
/** No verb-object phrase starts like this, and prose does. */
const PROSE = /^(an?|the|no|not|this|these|that|it|i|we|you|here|there|sure|sorry|yes)\b(?!-)/;
/** The wording of the prompts and of a correction, which a weak model copies. */
const PLACEHOLDER = /^(key|area|name|category|subcategory)$|\b(verb object|no (valid )?answer)$/i;
/** A path or an ID, which a weak model copies from a unit's header. */
const LOCATION = /\/[\w-]+\.[a-z]|\.\w{1,6}:\w/;

/** Plain words on one line, with the commas between them and without markup or a `/`. Undefined for code, prose and placeholders. */
export function cleanWords(text: string, maxWords: number): string | undefined {
  const plain = text
    .normalize("NFC")
    .replace(/^\s*(\d+[.)]|[-*•])\s/, "")
    .replace(/\(\)|[`"“”*\p{Cf}]/gu, "");
  if (/[{}<>=|$\\\p{Cc}]|\w\(|:\/\//u.test(plain.replace(/\s/g, " "))) return undefined;
  if (LOCATION.test(plain)) return undefined;
  const words = plain.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}+#]*([-'.][\p{L}\p{N}]+)*,?/gu) ?? [];
  const result = words.join(" ").replace(/,$/, "");
  const fits = words.length <= maxWords && result.length <= MAX_LENGTH && /\p{L}{2}/u.test(result);
  return fits && !PLACEHOLDER.test(result) ? result : undefined;
}

export function cleanPhrase(text: string): string | undefined {
  const spaced = text.replace(/\b[a-z]{2,}([A-Z][a-z]+)+\b/g, (name) => splitWords(name).join(" "));
  const phrase = cleanWords(spaced, MAX_WORDS)?.toLowerCase();
  return phrase && !EMPTY_WORD.test(phrase) && !PROSE.test(phrase) ? phrase : undefined;
}

/** The usable phrases in an answer, where `;` parts them. */
export function cleanFeatures(lines: string[]): string[] {
  const phrases = lines.flatMap((line) => line.split(";")).flatMap((text) => cleanPhrase(text) ?? []);
  return [...new Set(phrases)].slice(0, MAX_FEATURES);
}

/** An answer's lines without the unit's ID, which some models repeat after the key. */
export function withoutId(id: string, lines: string[]): string[] {
  const rest = (line: string): string => line.slice(id.length);
  return lines
    .map((line) =>
      line.startsWith(id) && /^(\W*$|:?\s)/.test(rest(line)) ? rest(line).replace(/^[\s:=-]+/, "") : line,
    )
    .filter((line) => line !== "");
}

export const NO_FEATURES = `no usable phrase: write verb-object phrases of at most ${MAX_WORDS} plain words, parted by ";"`;
