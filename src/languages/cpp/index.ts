import { c } from "../c/index.ts";
import { bundledGrammar, type Language } from "../language.ts";

export const cpp: Language<"c"> = {
  ...c,
  title: "C++",
  extensions: ".cc .cpp .cxx .c++ .cppm .ixx .cu .hh .hpp .hxx .h++ .cuh .ipp .tpp .tcc .inl".split(" "),
  grammar: bundledGrammar("cpp"),
  extractor: async () => (await import("../c/extract.ts")).cpp,
};
