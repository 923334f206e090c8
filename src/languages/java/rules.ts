import type { Rules } from "../../syntax/rules.ts";
import { preferRequired } from "../ecosystem.ts";
import { ecosystem } from "./ecosystem.ts";
import { JDK } from "./library.ts";

/** The member under which an interface's only abstract method is bound, so that lambdas learn their parameters. */
export const FUNCTIONAL = "<call>";

// Imports name packages, which the symbol table holds, so there is no module to resolve.
export const rules: Rules = {
  family: "jvm",
  resolve: () => undefined,
  prefer: (paths, from, project) => preferRequired(ecosystem, paths, from, project),
  library: JDK,
  operators: { call: FUNCTIONAL, iterate: "iterator" },
  overloads: true,
  factories: true,
  callsFields: true,
  staticExtensions: true,
};
