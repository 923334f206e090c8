import { stemmer } from "stemmer";

const BREAK = 0;
const LOWER = 1;
const UPPER = 2;
const DIGIT = 3;
const MAX_REMEMBERED = 200_000;

function classOf(code: number): number {
  if (code >= 97 && code <= 122) return LOWER;
  if (code >= 65 && code <= 90) return UPPER;
  if (code >= 48 && code <= 57) return DIGIT;
  // The comparison is also false for the NaN that lies past the end of a string.
  if (!(code >= 128)) return BREAK;
  const character = String.fromCharCode(code);
  if (/\p{Lu}/u.test(character)) return UPPER;
  return /[\p{L}\p{M}]/u.test(character) ? LOWER : BREAK;
}

/** Whether the capital at `index`, which follows another, opens a word: the S of `HTTPServer`, not the L of `URLs`. */
function endsAcronym(text: string, index: number): boolean {
  if (classOf(text.charCodeAt(index + 1)) !== LOWER) return false;
  const after = classOf(text.charCodeAt(index + 2));
  const next = text[index + 1];
  if (next === "v") return after !== DIGIT;
  return next !== "s" || after === LOWER;
}

/** The lower-case words of identifiers or prose. Digits stay with their letters, as in `utf8` and `i18n`. */
export function splitWords(text: string): string[] {
  const words: string[] = [];
  let start = 0;
  let previous = BREAK;
  let plain = true;
  for (let index = 0; index <= text.length; index++) {
    const current = index < text.length ? classOf(text.charCodeAt(index)) : BREAK;
    if (previous === BREAK) {
      start = index;
      plain = true;
    } else if (current === BREAK || (current === UPPER && (previous !== UPPER || endsAcronym(text, index)))) {
      const word = text.slice(start, index);
      words.push(plain ? word : word.toLowerCase());
      start = index;
      plain = true;
    }
    if (current === UPPER) plain = false;
    previous = current;
  }
  return words;
}

const stems = new Map<string, string>();

/** The Porter stem of a lower-case word. */
export function stem(word: string): string {
  let result = stems.get(word);
  if (result === undefined) {
    // A server lives long, and generated code has no end of words.
    if (stems.size >= MAX_REMEMBERED) stems.clear();
    result = word.length < 3 || word.length > 40 ? word : stemmer(word);
    stems.set(word, result);
  }
  return result;
}
