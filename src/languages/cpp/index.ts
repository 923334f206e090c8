import { c } from "../c/index.ts";
import { bundledGrammar, type Language } from "../language.ts";

export const cpp: Language<"c"> = {
  ...c,
  title: "C++",
  extensions: [".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx"],
  grammar: bundledGrammar("cpp"),
  extractor: async () => (await import("../c/extract.ts")).cpp,
};
