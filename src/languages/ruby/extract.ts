import type { Extractor } from "../../syntax/rules.ts";
import { BodyReader } from "./code.ts";

export const ruby: Extractor = { extract: (root, builder) => new BodyReader(builder).readFile(root) };
