import { javascript } from "../javascript/index.ts";
import { bundledGrammar, type Language } from "../language.ts";

export const typescript: Language<"javascript"> = {
  ...javascript,
  title: "TypeScript",
  extensions: [".ts", ".mts", ".cts"],
  interpreters: ["deno", "bun", "tsx", "ts-node"],
  grammar: bundledGrammar("typescript"),
  extractor: async () => (await import("../javascript/extract.ts")).typescript,
};
