import type { Extractor } from "../../syntax/rules.ts";
import { docstring } from "./definitions.ts";
import { exportNames } from "./imports.ts";
import { blankUnclosed } from "./repair.ts";
import { rewritePython } from "./rewrite.ts";
import { readStatement } from "./statements.ts";

export const python: Extractor = {
  rewrite: rewritePython,
  indented: {
    comment: /^#/,
    filler: "0",
    continues: /^((elif|else|except|finally)\b|[)\]}])/,
    leads: /^@/,
    defines: /^(async +)?(def|class) +\w+ *[(:[]/,
  },
  repair: blankUnclosed,
  extract(root, builder): void {
    builder.doc = docstring(root);
    readStatement(root, { builder, level: "module", variables: new Map(), typeVariables: new Map() });
    exportNames(root, builder);
  },
};
