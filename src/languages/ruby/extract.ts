import type { Extractor } from "../../syntax/rules.ts";
import { BodyReader } from "./code.ts";
import { rewriteRuby } from "./rewrite.ts";

export const ruby: Extractor = {
  indented: {
    comment: /^#/,
    filler: "0",
    continues: /^((end|else|elsif|when|in|rescue|ensure)\b|[)\]}]|&?\.)/,
    defines: /^((\w+ )?def |(class|module) +[A-Z:<])/,
  },
  rewrite: rewriteRuby,
  extract: (root, builder) => new BodyReader(builder).readFile(root),
};
