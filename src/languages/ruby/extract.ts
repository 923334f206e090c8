import type { Extractor } from "../../syntax/rules.ts";
import { Code } from "./code.ts";

export const ruby: Extractor = { grammar: "ruby", extract: (root, builder) => new Code(builder).readFile(root) };
