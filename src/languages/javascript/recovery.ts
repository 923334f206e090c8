// JavaScript and TypeScript that the grammars reject. Unlike `mask.ts`, these rules have no part in the canonical hash.
import type { Recovery } from "../../syntax/recovery/recover.ts";
import { NAME, type Respelling, respell } from "../../syntax/recovery/respell.ts";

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

export const recovery: Recovery = { lineEnds: true, respellings: (statement) => respell(statement, RESPELLINGS) };

/** The grammars take every `&` in the text or attributes of JSX for the start of a character reference. */
export const maskAmpersands = (text: string, broken: boolean): string =>
  broken
    ? text.replace(/\w="[^"\n]{0,2000}"|[>}][^<>{}=]{1,2000}(?=<\/|\{[^{}]{0,200}\}\s*<\/)/g, (piece) =>
        piece.replaceAll("&", "|"),
      )
    : text;
