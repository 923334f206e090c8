import { javascript } from "../javascript/index.ts";
import type { Language } from "../language.ts";

export const vue: Language<"javascript"> = {
  ...javascript,
  title: "Vue",
  extensions: [".vue"],
  interpreters: [],
  layout: { testFiles: null },
  extractor: async () => (await import("../javascript/extract.ts")).vue,
  tokens: async () => (await import("../javascript/tokens.ts")).component,
  hints: async () => (await import("../javascript/hints.ts")).componentHints,
};
