import { java } from "../java/index.ts";
import type { Language } from "../language.ts";

export const scala: Language<"java"> = {
  title: "Scala",
  family: "java",
  extensions: [".scala", ".sc"],
  interpreters: ["scala", "scala-cli", "amm"],
  grammar: { name: "scala", package: "tree-sitter-scala", file: "tree-sitter-scala.wasm" },
  manifests: /\.sbt$|^build\.(mill|sc)$/,
  layout: { testFiles: null, testClasses: /[a-z0-9](Tests?|Spec|Suite)\.scala$/, sourceFolder: "scala" },
  frames: java.frames,
  naming: { folderModule: "package" },
  evaluatesClasses: "none",
  extractor: async () => (await import("./extract.ts")).scala,
  frameworks: async () => (await import("../no-frameworks.ts")).NO_FRAMEWORKS,
  rules: async () => (await import("./rules.ts")).rules,
  tokens: async () => (await import("./tokens.ts")).scala,
  stubs: async () => (await import("./skeleton.ts")).holes,
  hints: async () => (await import("./hints.ts")).hints,
  roots: async () => (await import("./roots.ts")).roots,
  testing: async () => (await import("./testing.ts")).testing,
};
