import type { Language } from "../language.ts";

export const swift: Language<"swift"> = {
  title: "Swift",
  family: "swift",
  extensions: [".swift"],
  interpreters: ["swift"],
  // The grammar's own package holds no WebAssembly.
  grammar: {
    name: "swift",
    package: "@cursorless/tree-sitter-wasms",
    file: "out/tree-sitter-swift.wasm",
    unoptimised: true,
  },
  manifests: /^(Package(@swift-[\d.]+)?\.swift|Podfile)$|\.podspec$/,
  layout: { testFiles: null, testClasses: /[a-z0-9]Tests?\.swift$/, vendorFolders: ["Pods", "Carthage", ".build"] },
  frames: {
    // The backtracer, then a failed assertion, a failed test or the compiler
    patterns: [
      String.raw`^\d+ +(?:\[\w+\] +)*(?:0x\w+ )?(?:[^(]* )?(?<name>[\w.]+)(?:<[^(]*>)?\(.* at PATH:LINE`,
      String.raw`^(?=\S+\.swift:)PATH:LINE(?::\d+)?: (?:Fatal error|Precondition failed|Assertion failed|error)`,
    ],
  },
  naming: {},
  evaluatesClasses: "none",
  extractor: async () => (await import("./extract.ts")).swift,
  frameworks: async () => (await import("../no-frameworks.ts")).NO_FRAMEWORKS,
  rules: async () => (await import("./rules.ts")).rules,
  tokens: async () => (await import("./tokens.ts")).swift,
  stubs: async () => (await import("./skeleton.ts")).holes,
  hints: async () => (await import("./hints.ts")).hints,
  roots: async () => (await import("./roots.ts")).roots,
  testing: async () => (await import("./testing.ts")).testing,
};
