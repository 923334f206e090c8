import { bundledGrammar, type Language } from "../language.ts";

export const go: Language<"go"> = {
  title: "Go",
  family: "go",
  extensions: [".go"],
  interpreters: [],
  grammar: bundledGrammar("go"),
  manifests: /^go\.(mod|sum|work)$/,
  layout: { testFiles: /_test\.go$/, testingIsCode: true },
  frames: { patterns: [String.raw`^PATH:LINE(?: \+0x\w+| \(0x\w+\))?$`], nameAbove: /^(\S+\.\w+)\([^()]*\)$/ },
  naming: {},
  evaluatesClasses: "none",
  templates: [
    { files: /\.(html?|tmpl|tpl|gohtml|gotmpl)$/, reader: async () => (await import("./template.ts")).readGoTemplate },
  ],
  ecosystem: async () => (await import("./ecosystem.ts")).ecosystem,
  extractor: async () => (await import("./extract.ts")).go,
  frameworks: async () => (await import("./frameworks/index.ts")).frameworks,
  rules: async () => (await import("./rules.ts")).rules,
  tokens: async () => (await import("./tokens.ts")).go,
  stubs: async () => (await import("./skeleton.ts")).holes,
  hints: async () => (await import("./hints.ts")).hints,
  roots: async () => (await import("./roots.ts")).roots,
  testing: async () => (await import("./testing.ts")).testing,
};
