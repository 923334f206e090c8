import type { Language } from "../language.ts";

export const c: Language<"c"> = {
  title: "C",
  family: "c",
  extensions: [".c", ".h"],
  interpreters: [],
  grammar: { name: "c", package: "tree-sitter-c", file: "tree-sitter-c.wasm" },
  manifests: /^(CMakeLists\.txt|Makefile)$/,
  layout: {
    testFiles: /^(test[-_].*|.*[-_](unit)?tests?)\.(c|cc|cpp|cxx|cu)$/,
    testClasses: /[a-z0-9]Tests?\.(cc|cpp)$/,
  },
  // gdb and the sanitizers
  frames: { patterns: [String.raw`^#\d+ +(?:0x\w+ in )?(?<name>[\w:~]+).* PATH:LINE`] },
  naming: { headers: /\.(h|hh|hpp|hxx|cuh)$/ },
  evaluatesClasses: "none",
  extractor: async () => (await import("./extract.ts")).c,
  frameworks: async () => (await import("./frameworks/index.ts")).frameworks,
  rules: async () => (await import("./rules.ts")).rules,
  tokens: async () => (await import("./tokens.ts")).c,
  stubs: async () => (await import("./skeleton.ts")).holes,
  hints: async () => (await import("./hints.ts")).hints,
  roots: async () => (await import("./roots.ts")).roots,
  testing: async () => (await import("./testing.ts")).testing,
};
