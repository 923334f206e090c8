// Puts valid Dart that the grammar misreads into a form that it knows. Nodes still read their text from the source.
import { BRACKETS, blanked, type Rewrite, rewriteAll } from "../../syntax/rewrite.ts";

const BEFORE_CALL = String.raw`(?:[^\w\s>?)@$]\s{0,80}|(?:=>|\s\?|\b(?:return|await|throw|yield|else))\s{1,80})`;
/** Type arguments, nested up to three deep. */
const TYPE_LIST = [1, 2].reduce(
  (inner) => String.raw`<(?:[\w$.?]|, ?|${inner}){1,200}>`,
  String.raw`<(?:[\w$.?]|, ?){1,200}>`,
);

/** What most projects have. Canonical hashes depend on these. */
const COMMON: Rewrite[] = [
  // A library without a name is there only to hold annotations and docs.
  [/library;(?<=^(@.{1,500} )?library;)/gm, ""],
  // A record type is no list of arguments for the annotation before it.
  [/@\w+(?=\s{1,80}\()/g, ""],
  // `f<T>(a)` is taken for two comparisons. A type or a keyword before the name marks what is read rightly.
  [new RegExp(String.raw`(?=<)(?<=${BEFORE_CALL}[\w$]{1,80})${TYPE_LIST}(?=\()`, "g"), ""],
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
  // The symbol of an operator
  [/#(?<=[(, ]#)[[\]=<>+*/%&|^~-]{1,3}(?=,)/g, (symbol) => "#".padEnd(symbol.length, "x")],
  [PRIMARY_CONSTRUCTOR, withoutPrimary],
];

export const mask = (text: string): string => rewriteAll(text, COMMON);

export const rewrite = (text: string, broken: boolean): string => (broken ? rewriteAll(text, RARE) : text);
