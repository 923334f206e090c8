import { bundledGrammar, type Language } from "../language.ts";

const VERSION = /("\s*:\s*"(?:[\^~]|(?:npm|pnpm|yarn|bun)@)?)\d+\.\d+\.\d+(?:[-+][\w.+-]+)?"/g;
/** The key `packages` at the top level, and the lines that go on with it. */
const PACKAGES = /^["']?packages\b.*(?:[\r\n]+[ \t#\]-].*)*/m;
const ALIAS = /[\s[,]\*\w/;

/** Releases and upgrades edit manifests all the time. No import rests on a version, so linking is not shown them. */
function linkedText(name: string, text: string): string {
  if (name === "package.json") return text.replace(VERSION, '$1*"');
  const packages = name === "pnpm-workspace.yaml" ? PACKAGES.exec(text)?.[0] : undefined;
  return packages && !ALIAS.test(packages) ? packages : text;
}

export const javascript: Language<"javascript"> = {
  title: "JavaScript",
  family: "javascript",
  extensions: [".js", ".jsx", ".mjs", ".cjs"],
  interpreters: ["node", "nodejs", "zx"],
  grammar: bundledGrammar("javascript"),
  manifests: /^(package\.json|[jt]sconfig[\w.-]*\.json|pnpm-workspace\.yaml)$/,
  linkedText,
  layout: {
    testFiles: /([.-](test|spec|e2e|cy)(-d)?|^tests?)\.[cm]?[jt]sx?$/,
    exampleFiles: /\.(stories|story|bench)\.[cm]?[jt]sx?$/,
    specFolders: true,
    vendorFolders: ["node_modules", "bower_components", ".yarn"],
    installFolder: "node_modules",
  },
  frames: {
    // V8 with and without a name, then Firefox and Safari
    patterns: [
      String.raw`^at (?:async |new )?(?<name>[^\s(]+)(?: \[as \w+\])? ?\((?:[\w-]+:/+(?:[\w.]+:\d+)?)?PATH(?:\?\S*?)?:LINE`,
      "^at (?:file://)?PATH:LINE",
      String.raw`^(?<name>[\w$.]+)@(?:[\w-]+:/+(?:[\w.]+:\d+)?)?PATH:LINE`,
    ],
  },
  naming: { folderModule: "index", headers: /\.d\.[cm]?ts$/, specialMembers: /^constructor$/ },
  evaluatesClasses: "variables",
  templates: [{ files: /\.html$/, reader: async () => (await import("./angular-template.ts")).readAngularFile }],
  ecosystem: async () => (await import("./ecosystem.ts")).ecosystem,
  extractor: async () => (await import("./extract.ts")).javascript,
  frameworks: async () => (await import("./frameworks/index.ts")).frameworks,
  rules: async () => (await import("./rules.ts")).rules,
  tokens: async () => (await import("./tokens.ts")).script,
  stubs: async () => (await import("./skeleton.ts")).holes,
  hints: async () => (await import("./hints.ts")).hints,
  roots: async () => (await import("./roots.ts")).roots,
  testing: async () => (await import("./testing.ts")).testing,
};
