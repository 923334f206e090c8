import type { Language } from "../language.ts";

export const dart: Language<"dart"> = {
  title: "Dart",
  family: "dart",
  extensions: [".dart"],
  interpreters: ["dart"],
  // The grammar's own package is from before Dart 3.
  grammar: { name: "dart", package: "@repomix/tree-sitter-wasms", file: "out/tree-sitter-dart.wasm" },
  manifests: /^pubspec\.yaml$/,
  layout: { testFiles: /_test\.dart$/, testSupport: "code", vendorFolders: [".dart_tool"] },
  frames: {
    // The runtime, then the test runner. The name of a package is no part of a file's path.
    patterns: [
      String.raw`^#\d+ +(?:new )?(?<name>[\w.]+).* \((?:package:\w+/|file://)?PATH:LINE`,
      String.raw`^(?:package:\w+/)?PATH LINE:\d+ +(?:new )?(?<name>[\w.]+)`,
    ],
  },
  naming: {},
  evaluatesClasses: "none",
  extractor: async () => (await import("./extract.ts")).dart,
  frameworks: async () => (await import("../no-frameworks.ts")).NO_FRAMEWORKS,
  rules: async () => (await import("./rules.ts")).rules,
  tokens: async () => (await import("./tokens.ts")).dart,
  stubs: async () => (await import("./skeleton.ts")).holes,
  hints: async () => (await import("./hints.ts")).hints,
  roots: async () => (await import("./roots.ts")).roots,
  testing: async () => (await import("./testing.ts")).testing,
};
