import { java } from "../java/index.ts";
import type { Language } from "../language.ts";

export const kotlin: Language<"java"> = {
  title: "Kotlin",
  family: "java",
  extensions: [".kt", ".kts"],
  interpreters: ["kotlin"],
  grammar: {
    name: "kotlin",
    package: "@tree-sitter-grammars/tree-sitter-kotlin",
    file: "tree-sitter-kotlin.wasm",
    swallowsErrors: true,
  },
  manifests: java.manifests,
  layout: { testFiles: null, testClasses: /[a-z0-9]Tests?\.kts?$/, sourceFolder: "kotlin" },
  frames: java.frames,
  naming: {},
  evaluatesClasses: "none",
  extractor: async () => (await import("./extract.ts")).kotlin,
  frameworks: async () => (await import("./frameworks/index.ts")).frameworks,
  rules: async () => (await import("./rules.ts")).rules,
  tokens: async () => (await import("./tokens.ts")).kotlin,
  stubs: async () => (await import("./skeleton.ts")).holes,
  hints: java.hints,
  roots: java.roots,
  testing: java.testing,
};
