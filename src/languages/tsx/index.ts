import { javascript } from "../javascript/index.ts";
import { bundledGrammar, type Language } from "../language.ts";

export const tsx: Language<"javascript"> = {
  ...javascript,
  title: "TSX",
  extensions: [".tsx"],
  interpreters: [],
  grammar: bundledGrammar("tsx"),
  extractor: async () => (await import("../javascript/extract.ts")).tsx,
};
