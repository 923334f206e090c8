// Python that the grammar rejects, and the known form that it is shown instead. Nodes still give the real text.
import { blanked, nested, type Rewrite, rewriteAll } from "../../syntax/rewrite.ts";

const SQUARE = nested("[", "]");
const DEFAULT = new RegExp(String.raw`=(?:[^,()[\]]|${SQUARE}|${nested("(", ")")})*`, "g");

const REWRITES: Rewrite[] = [
  // The defaults of type parameters.
  [new RegExp(String.raw`\b(?:class|def|type) \w+${SQUARE}`, "g"), (head) => head.replace(DEFAULT, blanked)],
  [/\blazy[ \t]+(import|from)\b/g, (_, keyword) => keyword],
  // Unpacking in a comprehension.
  [/(?<=[[({]\s{0,80})\*\*?(?=[^,\n]{1,200}\s+(?:async )?for\b)/g, ""],
];

export const rewritePython = (text: string, broken: boolean): string => (broken ? rewriteAll(text, REWRITES) : text);
