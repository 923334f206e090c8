import { bundledGrammar, type Language } from "../language.ts";

export const php: Language<"php"> = {
  title: "PHP",
  family: "php",
  extensions: [".php"],
  interpreters: ["php"],
  grammar: bundledGrammar("php"),
  manifests: /^composer\.json$/,
  layout: { testFiles: null, testClasses: /[a-z0-9]Tests?\.php$/, testSupport: "code" },
  frames: { patterns: [String.raw`^#\d+ PATH\(LINE\)`] },
  naming: { specialMembers: /^__/ },
  evaluatesClasses: "none",
  extractor: async () => (await import("./extract.ts")).php,
  frameworks: async () => (await import("./frameworks/index.ts")).frameworks,
  rules: async () => (await import("./rules.ts")).rules,
  tokens: async () => (await import("./tokens.ts")).php,
  stubs: async () => (await import("./skeleton.ts")).holes,
  hints: async () => (await import("./hints.ts")).hints,
  roots: async () => (await import("./roots.ts")).roots,
  testing: async () => (await import("./testing.ts")).testing,
};
