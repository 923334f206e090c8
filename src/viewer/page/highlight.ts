// Turns Prism's nested tokens into lines of flat ones, in which each word stands alone so that it can become a link.
import type PrismLibrary from "prismjs";

/** The build puts it before the page's own script. */
declare const Prism: typeof PrismLibrary;

export interface Token {
  text: string;
  kind: "comment" | "string" | "number" | "keyword" | "word" | "plain";
}

/** A longer text stays plain, since the page would stand still while it is coloured. */
const MAX_LENGTH = 400_000;
const WORD = /([\p{L}_$][\p{L}\p{N}_$]*)/u;
const KINDS = new Map<string, Token["kind"]>([
  ...["comment", "prolog"].map((type) => [type, "comment"] as const),
  ...["string", "char", "regex", "attr-value", "scalar", "code"].map((type) => [type, "string"] as const),
  ...["keyword", "boolean", "tag", "key", "title", "selector"].map((type) => [type, "keyword"] as const),
  ["number", "number"],
  ["interpolation", "plain"],
]);

function grammarFor(text: string, language: string): PrismLibrary.Grammar | undefined {
  const known = Object.hasOwn(Prism.languages, language) ? Prism.languages[language] : undefined;
  // Components and templates are markup, with scripts inside.
  return typeof known === "object" ? known : /^\s*</.test(text) ? Prism.languages.markup : undefined;
}

function flatten(stream: PrismLibrary.TokenStream, outer: Token["kind"]): Token[] {
  if (Array.isArray(stream)) return stream.flatMap((part) => flatten(part, outer));
  if (typeof stream !== "string") {
    const kind = [stream.type, stream.alias].flat().flatMap((type) => KINDS.get(type) ?? [])[0];
    return flatten(stream.content, outer === "comment" ? outer : (kind ?? outer));
  }
  if (outer !== "plain") return [{ text: stream, kind: outer }];
  return stream.split(WORD).map((text, index) => ({ text, kind: index % 2 === 1 ? "word" : "plain" }));
}

/** The tokens of each line. Every character is in one token. */
export function highlight(text: string, language: string): Token[][] {
  const grammar = text.length <= MAX_LENGTH ? grammarFor(text, language) : undefined;
  const lines: Token[][] = [[]];
  for (const { text: whole, kind } of flatten(grammar ? Prism.tokenize(text, grammar) : text, "plain")) {
    for (const [index, piece] of whole.split("\n").entries()) {
      if (index > 0) lines.push([]);
      const last = lines.at(-1)?.at(-1);
      if (last?.kind === kind && kind !== "word") last.text += piece;
      else if (piece) lines.at(-1)?.push({ text: piece, kind });
    }
  }
  return lines;
}
