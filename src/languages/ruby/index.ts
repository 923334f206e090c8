import { bundledGrammar, type Language } from "../language.ts";

export const ruby: Language<"ruby"> = {
  title: "Ruby",
  family: "ruby",
  extensions: [".rb", ".rake"],
  interpreters: ["ruby", "jruby"],
  grammar: bundledGrammar("ruby"),
  manifests: /^Gemfile$|\.gemspec$/,
  layout: {
    testFiles: /^(spec|test|rails)_helper\.rb$/,
    testClasses: /_(spec|test)\.rb$/,
    specFolders: true,
    testSupport: "code",
  },
  frames: { patterns: [String.raw`^(?:from )?PATH:LINE:in [\x60'](?:.* in )?(?<name>[^']+)'`] },
  naming: { specialMembers: /^initialize$/, namespaces: /^module [A-Z]/ },
  evaluatesClasses: "all",
  templates: [
    { files: /\.(erb|haml|slim|jbuilder|builder)$/, reader: async () => (await import("./views.ts")).readView },
    {
      files: /(^|\/)config\/[\w-]*(recurring|schedule|sidekiq|cron)[\w-]*\.ya?ml$/,
      reader: async () => (await import("./views.ts")).readSchedule,
    },
  ],
  extractor: async () => (await import("./extract.ts")).ruby,
  frameworks: async () => (await import("./frameworks/index.ts")).frameworks,
  rules: async () => (await import("./rules.ts")).rules,
  tokens: async () => (await import("./tokens.ts")).ruby,
  stubs: async () => (await import("./skeleton.ts")).holes,
  hints: async () => (await import("./hints.ts")).hints,
  roots: async () => (await import("./roots.ts")).roots,
  testing: async () => (await import("./testing.ts")).testing,
};
