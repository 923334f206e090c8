// What reports say whatever they are about: the labels around a title, and words such as "expected" and "fix".
import { type Term, termOfStem } from "../words/terms.ts";
import shares from "./template-words.json" with { type: "json" };

const LABELS = "title|summary|description|issue|problem|bug|feature|request|report|proposal|enhancement|question";
/** A line of labels alone, as a heading, in bold or before a colon. */
const LABEL_LINE = new RegExp(`^[#*_\\s]*(?:(?:${LABELS})\\b ?){1,3}[:*_#\\s]*$`, "i");
/** `Title:`, `[Bug]`, or the type of a conventional commit. Its scope stays. */
const LEADING_LABEL = new RegExp(
  `^[#*_\\s]*(?:\\[(?:(?:${LABELS}) ?){1,2}\\]:?|(?:(?:${LABELS}|fix|feat|chore|refactor|perf) ?){1,2}(\\([^)]*\\))?[*_!]*:[*_]*(?=\\s))`,
  "i",
);
const UNDERLINE = /^\s*(?:=+|-+)?\s*$/;

/** The lines from the real title on. */
export function fromTitle(lines: string[]): string[] {
  const start = lines.findIndex((line) => !LABEL_LINE.test(line) && !UNDERLINE.test(line));
  if (start < 0) return lines;
  return lines.slice(start).map((line, index) => (index === 0 ? line.replace(LEADING_LABEL, "$1").trim() : line));
}

/** Learnt by bench/localization/template-words.ts: for each stem, the share of issues that have it. */
const RARITIES = new Map(Object.entries(shares).map(([stem, share]) => [termOfStem(stem), -Math.log(share)]));

/** What is left of a term's weight. It tells no more than its rarity among issues does, however rare it is in the code. */
export function templateDiscount(term: Term, rarityInCode: number): number {
  return Math.min(1, (RARITIES.get(term) ?? Infinity) / rarityInCode);
}
