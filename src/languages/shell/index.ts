import { bundledGrammar, type Language } from "../language.ts";

export const shell: Language<"shell"> = {
  title: "Shell",
  family: "shell",
  extensions: [".sh", ".bash", ".bats"],
  interpreters: ["sh", "bash", "dash", "ash", "ksh", "bats"],
  grammar: { ...bundledGrammar("bash"), unoptimised: true },
  manifests: null,
  layout: {
    testFiles: /\.bats$|^(test[-_].*|.*[-_]tests?)\.(ba)?sh$/,
    toolScripts:
      /^(gradlew|mvnw|configure|install-sh|depcomp|compile|missing|test-driver|ylwrap|ar-lib|mkinstalldirs|ltmain\.sh)$/,
    holdsSettings: true,
  },
  frames: {
    // The shell, then Bats
    patterns: [
      "^PATH: line LINE: ",
      String.raw`^(?:# +)?\(?(?:from function \x60(?<name>[^']+)' )?in (?:test )?file PATH, line LINE`,
    ],
  },
  naming: {},
  evaluatesClasses: "none",
  extractor: async () => (await import("./extract.ts")).shell,
  frameworks: async () => (await import("../no-frameworks.ts")).NO_FRAMEWORKS,
  rules: async () => (await import("./rules.ts")).rules,
  tokens: async () => (await import("./tokens.ts")).shell,
  stubs: async () => (await import("./skeleton.ts")).holes,
  hints: async () => (await import("./hints.ts")).hints,
  roots: async () => (await import("./roots.ts")).roots,
  testing: async () => (await import("./testing.ts")).testing,
};
