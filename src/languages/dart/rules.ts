import { posix } from "node:path";
import { forNames } from "../../syntax/nominal.ts";
import type { LibraryType, Module, Project, Rules } from "../../syntax/rules.ts";
import { folderOf } from "../manifests.ts";
import { packageFolder } from "./packages.ts";

function resolve(uri: string, from: string, project: Project): Module | undefined {
  const [, name, rest = uri] = /^package:(\w+)\/(.*)/.exec(uri) ?? [];
  const folder = name ? packageFolder(name, from, project) : folderOf(from);
  if (folder === undefined || rest.includes(":")) return undefined;
  const file = posix.join(folder, name ? "lib" : "", rest);
  return project.has(file) ? { file } : undefined;
}

const iterable: LibraryType = {
  bases: ["Iterable"],
  fields: { ...forNames("first last single firstOrNull lastOrNull", "0"), reversed: "Iterable<0>" },
  methods: {
    ...forNames("where takeWhile skipWhile take skip toList toSet followedBy sublist", "(0) List<0>"),
    ...forNames("firstWhere lastWhere singleWhere firstWhereOrNull elementAt removeAt removeLast removeFirst", "(0) 0"),
    ...forNames("forEach any every removeWhere indexWhere", "(0)"),
    map: "(0) Iterable<result>",
    expand: "(0) Iterable<*result>",
    sort: "(0, 0)",
  },
};

const library: Record<string, LibraryType> = {
  Object: { top: true },
  dynamic: { transparent: true },
  ...forNames("Iterable List Set Queue ListQueue", iterable),
  Map: {
    fields: { keys: "Iterable<0>", values: "Iterable<1>", entries: "Iterable<MapEntry<0, 1>>" },
    methods: { ...forNames("putIfAbsent remove", "1"), forEach: "(0, 1)" },
  },
  MapEntry: { fields: { key: "0", value: "1" } },
  ...forNames("Future FutureOr", {
    awaited: "0",
    methods: { ...forNames("then", "(0) Future<result>"), whenComplete: "self" },
  }),
  Completer: { fields: { future: "Future<0>" } },
  Stream: { fields: { first: "Future<0>" }, methods: { listen: "(0)", where: "(0) self", map: "(0) Stream<result>" } },
  // Flutter's
  State: { fields: { widget: "0" } },
  ValueNotifier: { fields: { value: "0" } },
  ...forNames("String int double bool", { final: true }),
};

export const rules: Rules = { family: "dart", resolve, library, operators: { call: "call", index: "[]" } };
