import { forNames } from "../../syntax/nominal.ts";
import type { LibraryType, Project, Rules } from "../../syntax/rules.ts";
import { allTargets, foldersSeenBy, targetOf } from "./targets.ts";

const sequence: LibraryType = {
  bases: ["Collection", "Sequence"],
  fields: { ...forNames("first last", "0"), lazy: "self", count: "Int", isEmpty: "Bool" },
  methods: {
    ...forNames("filter drop prefix suffix dropFirst dropLast reversed shuffled", "(0) Array<0>"),
    ...forNames("map compactMap", "(0) Array<result>"),
    ...forNames("forEach contains allSatisfy firstIndex removeAll", "(0)"),
    ...forNames("removeFirst removeLast popLast remove randomElement", "0"),
    ...forNames("min max", "(0, 0) 0"),
    flatMap: "(0) Array<*result>",
    sorted: "(0, 0) Array<0>",
    enumerated: "Array<tuple<Int, 0>>",
  },
};

const library: Record<string, LibraryType> = {
  ...forNames("Any AnyObject", { top: true }),
  Optional: { transparent: true },
  ...forNames("Array Set ArraySlice", sequence),
  Dictionary: {
    element: "tuple<0, 1>",
    fields: { keys: "Array<0>", values: "Array<1>" },
    methods: { ...forNames("removeValue updateValue", "1"), mapValues: "(1) Dictionary<0, result>" },
  },
  Result: { methods: { get: "0", map: "(0) Result<result, 1>", mapError: "(1) Result<0, result>" } },
  ...forNames("String Bool Int Double Data URL URLRequest Date", { final: true }),
  XCTUnwrap: { call: "$0" },
};

/** Outside a package, as in an Xcode project, nothing says which files make a module, so all are taken for one. */
function sees(from: string, path: string, project: Project): boolean {
  const target = targetOf(from, project);
  const folders = target && foldersSeenBy(target, project);
  const other = targetOf(path, project);
  return !folders || (other !== undefined && folders.has(other.folder));
}

/** Every top-level name is published without a prefix, and `sees` keeps modules apart. */
export const rules: Rules = {
  family: "swift",
  resolve: (name, _, project) =>
    allTargets(project).some((target) => target.name === name) ? { namespace: "" } : undefined,
  sees,
  library,
  operators: { call: "callAsFunction", index: "subscript" },
  overloads: true,
  attaches: true,
};
