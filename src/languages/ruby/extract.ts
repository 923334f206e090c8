import type { Extractor } from "../../syntax/rules.ts";
import { BodyReader } from "./code.ts";
import { rewriteRuby } from "./rewrite.ts";

export const ruby: Extractor = {
  rewrite: rewriteRuby,
  extract: (root, builder) => new BodyReader(builder).readFile(root),
};
