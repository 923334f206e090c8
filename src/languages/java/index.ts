import { bundledGrammar, type Language } from "../language.ts";

export const java: Language<"java"> = {
  title: "Java",
  family: "java",
  extensions: [".java"],
  interpreters: ["java", "jbang"],
  grammar: bundledGrammar("java"),
  manifests: /^(pom\.xml|(build|settings)\.gradle(\.kts)?)$/,
  layout: { testFiles: null, testClasses: /[a-z0-9]Tests?\.java$/, sourceFolder: "java" },
  frames: { patterns: [String.raw`^at (?<name>[^\s(]+) ?\(PATH:LINE`] },
  naming: {},
  evaluatesClasses: "none",
  templates: [
    { files: /\.html$/, reader: async () => (await import("./thymeleaf.ts")).readThymeleaf },
    {
      files: /(^|\/)src\/\w+\/(resources|webapp)\/(.*\.(xml|properties|ya?ml)|META-INF\/.*)$/,
      reader: async () => (await import("./thymeleaf.ts")).readNamedClasses,
    },
  ],
  ecosystem: async () => (await import("./ecosystem.ts")).ecosystem,
  extractor: async () => (await import("./extract.ts")).java,
  frameworks: async () => (await import("./frameworks/index.ts")).frameworks,
  rules: async () => (await import("./rules.ts")).rules,
  tokens: async () => (await import("./tokens.ts")).java,
  stubs: async () => (await import("./skeleton.ts")).holes,
  hints: async () => (await import("./hints.ts")).hints,
  roots: async () => (await import("./roots.ts")).roots,
  testing: async () => (await import("./testing.ts")).testing,
};
