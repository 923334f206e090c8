// Turns what authors wrote about a package, a folder or a module into one line, or into nothing.
import { purposeStems } from "../words/vocabulary.ts";

const MAX_LENGTH = 160;
const MIN_WORDS = 2;
/** Notices, directions to tools and notes to self, none of which says what code is for. */
const NOT_A_PURPOSE =
  /^\W*(todo|fixme|xxx|notes?\b|see\b|globals? [\w$]+(,|$)|warning|disclaimer|deprecated|based on|adapted from|taken from|source\b|author|created (by|on)|import\b|https?:|usage\b|example|be sure|this (project|template) was|welcome|please|to (install|run|use|get)|first,|[\w-]+: ?\S+$)|\b(we|our)\b|\b(can|should|could|will) be (removed|deleted|replaced)\b|^\W*(go:|eslint|nolint|noqa|prettier)|: https?:|\bauthors?:|copyright|\blicen[sc]e[ds]?\b|spdx|all rights reserved|\bgenerated (by|from|with)\b|do not (edit|modify)/i;
/** "Package zip reads archives", "This module provides…": the subject is the group itself. */
const SUBJECT =
  /^(package \S+|this (module|package|file|folder|directory|crate|class|library|namespace|document))\s+((is|contains|provides|defines|holds|describes|implements)\s+)?/i;

function withoutMarkup(text: string): string {
  return text
    .replace(
      /!\[[^\]]*\]\([^)]*\)|<\/?\w[^<>]*>|:\w+:(?=`)|\{@\w+ |@(module|file|fileoverview|brief|packageDocumentation)\b/g,
      "",
    )
    .replace(/\[([^\]]*)\](\([^)]*\)|\[[^\]]*\])/g, "$1")
    .replace(/\*\*([^*\s"'`][^*]*)\*\*/g, "$1")
    .replace(/`~?|\}|[\p{Cc}\p{Cf}]/gu, (mark) => (/\s/.test(mark) ? " " : ""))
    .replace(/\s+/g, " ")
    .trim();
}

/** The first sentence of a comment or description. Undefined if it says no more than `name` does. */
export function purposeFrom(text: string, name: string): string | undefined {
  const [paragraph = ""] = text
    .slice(0, 1000)
    .trim()
    .split(/\n\s*(?:\n|[=~-]{3}|@(?!module|file|brief)\w)/, 1);
  const plain = withoutMarkup(paragraph);
  const [first = ""] = plain.split(/(?<!\b(?:e\.g|i\.e|etc|vs|\p{Lu}))[.!](?:\s+(?=\P{Ll}|\w+:\S)|$)|:$/u, 1);
  if (NOT_A_PURPOSE.test(first) || /^[^\p{L}\p{N}]|[=;{]|\?$/u.test(first)) return undefined;
  const sentence = first.replace(SUBJECT, "");
  if (NOT_A_PURPOSE.test(sentence)) return undefined;
  const said = purposeStems([name]);
  const adds = [...purposeStems([sentence])].some((word) => !said.has(word));
  if (!adds || sentence.split(" ").length < MIN_WORDS) return undefined;
  if (sentence.length <= MAX_LENGTH) return sentence;
  // The next sentence may start with a name in lower case.
  const stop = sentence.lastIndexOf(". ", MAX_LENGTH);
  return stop > MAX_LENGTH / 2
    ? sentence.slice(0, stop)
    : `${sentence.slice(0, sentence.lastIndexOf(" ", MAX_LENGTH))}…`;
}

/** The paragraphs of prose that open a page, without its titles, badges, lists and code. */
export function openingProse(page: string, sections: number = 1): string[] {
  const body = page
    .slice(0, 20_000)
    .replace(/\r\n?/g, "\n")
    .replace(/^---\n.*?\n---\n/s, "")
    .replace(/^```.*?^```|<!--.*?-->/gms, "\n")
    .replace(/^(?:[=~-]{3,}\n)?(.+)\n[=~-]{3,}$/gm, "# $1");
  const prose: string[] = [];
  let headings = 0;
  for (const block of body.split(/\n\s*\n|\n(?=#)|(?<=^#.{0,200})\n/m).map((each) => each.trim())) {
    if (block.startsWith("#") && ++headings > sections) break;
    const text = withoutMarkup(block.replace(/^> ?/gm, ""));
    if (/^\p{L}/u.test(text) && !/^\[|\|/.test(block) && text.split(" ").length > 3) prose.push(text);
  }
  return prose;
}
