import { forNames } from "../../syntax/nominal.ts";
import type { LibraryType, Rules } from "../../syntax/rules.ts";
import { accessorNames } from "../java/accessors.ts";
import { JDK } from "../java/library.ts";
import { rules as java } from "../java/rules.ts";
import { nameFileClass } from "./jvm-names.ts";

const methods = {
  ...JDK.List?.methods,
  ...forNames("first firstOrNull last lastOrNull single singleOrNull find findLast maxByOrNull minByOrNull", "(0) 0"),
  ...forNames("getOrNull elementAt removeAt random", "0"),
  ...forNames("filter filterNot sortedBy sortedByDescending distinctBy takeWhile dropWhile onEach", "(0) List<0>"),
  ...forNames("toList toMutableList toSet toMutableSet toTypedArray asSequence asIterable asList orEmpty", "List<0>"),
  ...forNames("sorted sortedWith reversed distinct take drop filterNotNull plus minus", "List<0>"),
  ...forNames("forEach any all none count sumOf indexOfFirst removeAll partition associate associateWith", "(0)"),
  ...forNames("map mapNotNull", "(0) List<result>"),
  withIndex: "List<IndexedValue<0>>",
  flatMap: "(0) List<*result>",
  forEachIndexed: "(Int, 0)",
  mapIndexed: "(Int, 0) List<result>",
  joinToString: "(0) String",
  associateBy: "(0) Map<result, 0>",
  groupBy: "(0) Map<result, List<0>>",
};

const map: LibraryType = {
  bases: ["Map"],
  element: "Entry<0, 1>",
  fields: { keys: "Set<0>", values: "Collection<1>", entries: "Set<Entry<0, 1>>" },
  methods: { ...JDK.Map?.methods, ...forNames("getValue getOrPut getOrElse", "1"), forEach: "(Entry<0, 1>)" },
};

const components = { component1: "0", component2: "1" };

const sequence = (...bases: string[]): LibraryType => ({ bases, methods, fields: { size: "Int" } });

const library: Record<string, LibraryType> = {
  ...JDK,
  Any: { top: true },
  ...forNames("Int Long Float Double", { final: true, bases: ["Number"] }),
  KClass: { final: true, fields: { java: "Class<0>" } },
  ...forNames("Iterable Sequence", sequence()),
  Array: { ...sequence(), final: true },
  ...forNames("Collection MutableCollection", sequence("Collection", "Iterable")),
  ...forNames("List MutableList ArrayList ArrayDeque", sequence("MutableList", "List", "Collection", "Iterable")),
  ...forNames("Set MutableSet HashSet LinkedHashSet", sequence("MutableSet", "Set", "Collection", "Iterable")),
  ...forNames("Map MutableMap HashMap LinkedHashMap", map),
  Pair: { fields: { first: "0", second: "1" }, methods: components, call: "Pair<0|$0, 1|$1>" },
  Entry: { ...JDK.Entry, methods: { ...JDK.Entry?.methods, ...components } },
  IndexedValue: { fields: { value: "0" }, methods: { component2: "0" } },
  ...forNames("State MutableState StateFlow MutableStateFlow", { fields: { value: "0" } }),
  ...forNames("contextOf hiltViewModel koinViewModel koinInject mock mockk spyk", { call: "0" }),
  ...forNames("observable vetoable", { call: "Lazy<0|$0>" }),
  mutableStateOf: { call: "MutableState<0|$0>" },
  ...forNames("remember rememberSaveable", { call: "result" }),
  ...forNames("Annotation Enum", { final: true }),
  Lazy: { fields: { value: "0" } },
  ...forNames("listOf listOfNotNull mutableListOf arrayListOf emptyList", { call: "List<0|$0>" }),
  ...forNames("setOf mutableSetOf emptySet", { call: "Set<0|$0>" }),
  ...forNames("mapOf mutableMapOf linkedMapOf hashMapOf emptyMap", { call: "Map<0, 1>" }),
  arrayOf: { call: "Array<0|$0>" },
  ...forNames("requireNotNull checkNotNull", { call: "$0" }),
};

/** Besides those of collections. */
const COMMON = `toString equals hashCode compareTo close invoke length name value key size isNotEmpty isBlank containsKey
  append clear split trim startsWith endsWith toInt toLong read write run apply also let build create copy`;

export const rules: Rules = {
  family: "jvm",
  resolve: () => undefined,
  prefer: java.prefer,
  library,
  operators: { call: "invoke", index: "get", iterate: "iterator" },
  overloads: true,
  factories: true,
  qualify: nameFileClass,
  getterOf: (name) => accessorNames(name, true).getter,
  trustsExtensions: true,
  commonMembers: new Set([...Object.keys({ ...methods, ...map.methods }), ...COMMON.split(/\s+/)]),
};
