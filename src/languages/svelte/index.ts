import { javascript } from "../javascript/index.ts";
import type { Language } from "../language.ts";

export const svelte: Language<"javascript"> = {
  ...javascript,
  title: "Svelte",
  extensions: [".svelte"],
  interpreters: [],
  layout: { testFiles: null },
  extractor: async () => (await import("../javascript/extract.ts")).svelte,
  tokens: async () => (await import("../javascript/tokens.ts")).component,
  hints: async () => (await import("../javascript/hints.ts")).componentHints,
};
