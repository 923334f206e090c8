// Puts valid Dart that the grammar misreads into a form that it knows. Nodes still read their text from the source.
import { BRACKETS, blanked, type Rewrite, rewriteAll } from "../../syntax/rewrite.ts";

/** What most projects have. Canonical hashes depend on these. */
const COMMON: Rewrite[] = [
  // A library without a name is there only to hold annotations and docs.
  [/library;(?<=^(@.{1,500} )?library;)/gm, ""],
  // A record type is no list of arguments for the annotation before it.
  [/@\w+(?=\s{1,80}\()/g, ""],
  // Null-aware elements, as in `[?a]`
  [/\/\/.*|([[{,:]\s{0,80})\?(?=[a-zA-Z_(])/g, (all, lead) => lead ?? all],
  // `.name` is read as a name that begins with a dot. A mark at the end of a comment leads into nothing.
  [
    /\/\/.*|'[^'\n]*'|"[^"\n]*"|((?:[=(,:[{]|=>|\?\s|\|\||\b(?:case|return|const)\b)\s{0,80})\.(?=[a-z_])/g,
    (all, lead) => (lead ? `${lead}_` : all),
  ],
];

const PRIMARY_CONSTRUCTOR = new RegExp(
  String.raw`^((?:\w+ ){0,3}(?:class|enum) )(const |)(\w+(?:<[^(){};]{0,200}>)?)((?:\.\w+)?${BRACKETS})([^{;]{0,300}[{;])`,
  "gm",
);

/** The parameters are left out, and so is the rest of a header that no body follows. */
function withoutPrimary(_: string, lead = "", isConst = "", name = "", list = "", rest = ""): string {
  const tail = rest.endsWith(";") ? `${blanked(list + rest).slice(2)}{}` : blanked(list) + rest;
  return lead + blanked(isConst) + name + tail;
}

const RARE: Rewrite[] = [
  // The label of a loop
  [/\b(?!default\b)\w+:(?=\s{0,80}(for|while|do)\b)(?<=[;{}\n][ \t]{0,80}\w+:)/g, ""],
  [PRIMARY_CONSTRUCTOR, withoutPrimary],
];

export const mask = (text: string): string => rewriteAll(text, COMMON);

export const rewrite = (text: string, broken: boolean): string => (broken ? rewriteAll(text, RARE) : text);
