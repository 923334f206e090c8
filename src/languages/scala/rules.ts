import { forNames } from "../../syntax/nominal.ts";
import type { LibraryType, Rules } from "../../syntax/rules.ts";
import { JDK } from "../java/library.ts";

const methods = {
  ...forNames("filter filterNot withFilter sortBy takeWhile dropWhile distinctBy take drop orElse", "(0) self"),
  ...forNames("foreach exists forall count indexWhere partition groupBy", "(0)"),
  ...forNames("maxBy minBy getOrElse", "(0) 0"),
  ...forNames("map collect", "(0) Seq<result>"),
  ...forNames("++ :+ +: ::", "self"),
  flatMap: "(0) Seq<*result>",
  find: "(0) Option<0>",
};

const fields = {
  ...forNames("head last get", "0"),
  ...forNames("headOption lastOption toOption", "Option<0>"),
  ...forNames("tail reverse distinct sorted toList toSeq toVector toSet toArray iterator view", "self"),
  zipWithIndex: "Seq<tuple<0, Int>>",
};

const sequence = (...bases: string[]): LibraryType => ({ bases, methods, fields });

const library: Record<string, LibraryType> = {
  ...JDK,
  ...forNames("Any AnyRef", { top: true }),
  ...forNames("Int Long Double Boolean", { final: true }),
  ...forNames("Option Some", sequence("Option")),
  ...forNames("Try Future Iterable Iterator Array", sequence()),
  ...forNames("Seq List Vector IndexedSeq Set Buffer ArrayBuffer ListBuffer", sequence("Seq", "Iterable")),
  Map: {
    element: "tuple<0, 1>",
    fields: { keys: "Seq<0>", values: "Seq<1>" },
    methods: {
      get: "Option<1>",
      ...forNames("getOrElse getOrElseUpdate", "1"),
      ...forNames("map foreach", "(tuple<0, 1>)"),
    },
  },
};

// Imports name packages, which the symbol table holds, so there is no module to resolve.
export const rules: Rules = {
  family: "jvm",
  resolve: () => undefined,
  library,
  operators: { call: "apply" },
  overloads: true,
  classSide: true,
};
