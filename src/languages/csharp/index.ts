import { bundledGrammar, type Language } from "../language.ts";

export const csharp: Language<"csharp"> = {
  title: "C#",
  family: "csharp",
  extensions: [".cs"],
  interpreters: ["dotnet"],
  grammar: bundledGrammar("c-sharp"),
  manifests: /\.(csproj|sln|props)$/,
  layout: { testFiles: null, testClasses: /[a-z0-9]Tests?\.cs$/ },
  frames: { patterns: [String.raw`^at (?<name>[^\s(]+)\(.*\) in PATH:line LINE`] },
  naming: {},
  evaluatesClasses: "none",
  templates: [{ files: /\.(cshtml|razor)$/, reader: async () => (await import("./razor.ts")).readRazor }],
  extractor: async () => (await import("./extract.ts")).csharp,
  frameworks: async () => (await import("./frameworks/index.ts")).frameworks,
  rules: async () => (await import("./rules.ts")).rules,
  tokens: async () => (await import("./tokens.ts")).csharp,
  stubs: async () => (await import("./skeleton.ts")).holes,
  hints: async () => (await import("./hints.ts")).hints,
  roots: async () => (await import("./roots.ts")).roots,
  testing: async () => (await import("./testing.ts")).testing,
};
