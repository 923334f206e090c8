// JavaScript and TypeScript that the grammars reject. Unlike `mask.ts`, these rules have no part in the canonical hash.
import type { Recovery } from "../../syntax/recovery/recover.ts";
import { append, NAME, type Respelling, respell } from "../../syntax/recovery/respell.ts";

const RESPELLINGS: Respelling[] = [
  // Words that are keywords only in some places.
  [/\b(using|override|abstract|accessor|declare|satisfies|module|namespace|readonly|global)(?= [^\w#"*{]|$)/, NAME],
  [/[[,] (?:\. \. \. )?([a-z]+) (?:\? )?:/, NAME],
  [/(?<=[<,] )(in out|in|out) (?=[\w$])/],
  [/\b(accessor) [\w#$["]/],
  [/\bfor (?:await )?\( (?:(await) )?(using) [\w$]+ of\b/, "", "const"],
  [/\bimport (defer|source) (?!from ")[\w*$]/],
  [/\bimport (\. (?:defer|source)) \(/],
  [/" ((?:with|assert) \{ \})/],
  [/^(export) [\w$]+ from "/, "import"],
  [/\b(type) as\b/],
];

export const recovery: Recovery = {
  lineEnds: true,
  *respellings(statement) {
    yield* respell(statement, RESPELLINGS);
    // A generic call signature after a line with no semicolon.
    const { tokens } = statement;
    const ends = [...tokens.keys()].filter((i) => tokens[i + 1]?.text === "<" && tokens[i + 1]?.gap === "\n");
    if (ends.length > 0) yield ends.flatMap((i) => append(tokens, i, ";")).flat();
  },
};

/** The grammars take every `&` in the text or attributes of JSX for the start of a character reference. */
export const maskAmpersands = (text: string, broken: boolean): string =>
  broken
    ? text.replace(/\w="[^"\n]{0,2000}"|[>}][^<>{}=]{1,2000}(?=<\/|\{[^{}]{0,200}\}\s*<\/)/g, (piece) =>
        piece.replaceAll("&", "|"),
      )
    : text;
