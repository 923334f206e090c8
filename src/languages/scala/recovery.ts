// Scala is indented by its blocks whether or not they have braces, so one recovery serves both styles.
import type { Indented } from "../../syntax/recovery/indented.ts";
import { BRACKETS, blanked, nested } from "../../syntax/rewrite.ts";

const MODIFIERS = String.raw`(?:@[\w.]+(?:\(.*\))? +|[a-z]+(?:\[\w+\])? +){0,6}`;
const VALUE = "def|val|var|given|type";
const ANY = `${VALUE}|class|trait|object|enum|package`;

/** From the start of a definition to the end of its name. */
const named = (keywords: string): string => String.raw`^\s*(?:@.*\n\s*){0,8}?${MODIFIERS}(?:${keywords}) +[^\s(\[:]+`;
const REST_OF_HEAD = String.raw`[^]*?(?=\s=\s|[{:][ \t\r]*\n)`;

export const indented: Indented = {
  comment: /^(\/[/*]|\*)/,
  filler: "",
  continues: /^((else|then|catch|finally|yield|do|extends|with|derives|end(?= +\w+$))\b|[)\]}.=]|\{$)/,
  leads: /^@[\w.]+(\(.*\))?$/,
  defines: new RegExp(`^${MODIFIERS}(${ANY}) +\\S`),
  trims: [
    // The value; the head but for its name and parameters; the head but for its name; the rest of the line.
    [new RegExp(String.raw`(${named(VALUE)}[^]*?\s=\s+)\S[^]*`), (_, head) => `${head}0`],
    [
      new RegExp(`(${named(ANY)})(${nested("[", "]")}|)(${BRACKETS})${REST_OF_HEAD}`),
      (_, name, types, parameters) => name + blanked(types) + parameters,
    ],
    [new RegExp(`(${named(ANY)})${REST_OF_HEAD}`), (_, name) => name],
    [new RegExp(`(${named(ANY)}).*`), (_, name) => name],
  ],
};
