import { bundledGrammar, type Language } from "../language.ts";

export const rust: Language<"rust"> = {
  title: "Rust",
  family: "rust",
  extensions: [".rs"],
  interpreters: ["rust-script"],
  grammar: bundledGrammar("rust"),
  manifests: /^Cargo\.toml$/,
  layout: { testFiles: /^(tests?|.*_tests?)\.rs$/ },
  frames: {
    patterns: ["^(?:at |thread .* panicked at (?:'.*', )?)PATH:LINE"],
    nameAbove: /^\d+: +(?:0x\w+ - )?(\S+?)(?:::h[0-9a-f]{16})?$/,
  },
  naming: { folderModule: "mod" },
  evaluatesClasses: "none",
  ecosystem: async () => (await import("./ecosystem.ts")).ecosystem,
  extractor: async () => (await import("./extract.ts")).rust,
  frameworks: async () => (await import("./frameworks/index.ts")).frameworks,
  rules: async () => (await import("./rules.ts")).rules,
  tokens: async () => (await import("./tokens.ts")).rust,
  stubs: async () => (await import("./skeleton.ts")).holes,
  hints: async () => (await import("./hints.ts")).hints,
  roots: async () => (await import("./roots.ts")).roots,
  testing: async () => (await import("./testing.ts")).testing,
};
