import type { LibraryType } from "../../syntax/rules.ts";

/** Gives one description to several names. */
function each<T>(names: string, description: T): Record<string, T> {
  return Object.fromEntries(names.split(" ").map((name) => [name, description]));
}

const SEQUENCE = {
  ...each("at pop shift", "*self"),
  ...each("slice reverse toReversed splice toSpliced with fill values toArray take drop", "Array<*self>"),
  ...each("find findLast", "(*self) *self"),
  ...each("filter", "(*self) Array<*self>"),
  ...each("sort toSorted", "(*self, *self) Array<*self>"),
  ...each("forEach some every findIndex findLastIndex", "(*self) Boolean"),
  ...each("reduce reduceRight", "(Unknown, *self) $1"),
  concat: "Array<*self|*$0>",
  map: "(*self) Array<result>",
  flatMap: "(*self) Array<*result>",
  flat: "Array<**self>",
  entries: "Array<tuple<Number, *self>>",
  join: "String",
  next: "IteratorResult<*self>",
};

const MAP: LibraryType = {
  element: "tuple<0, 1>",
  methods: {
    get: "1",
    set: "self",
    keys: "Array<0>",
    values: "Array<1>",
    entries: "Array<tuple<0, 1>>",
    forEach: "(1, 0)",
  },
};

/** The standard library, as far as it passes the repository's objects around. */
const STANDARD: Record<string, LibraryType> = {
  ...each("Array ReadonlyArray ArrayLike tuple", { methods: SEQUENCE }),
  ...each("Iterable Iterator IterableIterator IteratorObject Generator", { methods: SEQUENCE }),
  ...each("AsyncIterable AsyncIterableIterator AsyncGenerator", {}),
  ...each("Map ReadonlyMap WeakMap", MAP),
  ...each("Set ReadonlySet WeakSet", {
    call: "Set<*$0>",
    methods: { add: "self", ...each("keys values", "Array<0>"), forEach: "(0, 0)" },
  }),
  ...each("Promise PromiseLike", {
    awaited: "0",
    methods: { ...each("then", "(0) Promise<result>"), ...each("catch finally", "self") },
  }),
  ...each("Readonly Partial Required NonNullable NoInfer Awaited", { transparent: true }),
  ...each("Omit Pick Exclude Extract", { forwards: true }),
  IteratorResult: { fields: { value: "0" } },
  WeakRef: { call: "WeakRef<$0>", methods: { deref: "0" } },
  Record: { element: "1" },
  String: {
    element: "String",
    index: "String",
    methods: {
      ...each("slice substring trim trimStart trimEnd replace replaceAll toLowerCase toUpperCase charAt", "String"),
      split: "Array<String>",
    },
  },
  "Array.from": { call: "(*$0) Array<*$0>" },
  "Object.assign": { call: "$0|$1|$2" },
  "Object.values": { call: "Array<*$0>" },
  "Object.keys": { call: "Array<String>" },
  "Object.entries": { call: "Array<tuple<String, *$0>>" },
  ...each("Object.freeze Object.seal Object.create structuredClone Proxy", { call: "$0" }),
  "Promise.resolve": { call: "Promise<$0>" },
};

/** The containers that React, Vue and Angular keep the repository's objects in. */
const FRAMEWORKS: Record<string, LibraryType> = {
  ...each("defineComponent withDefaults defineProps reactive shallowReactive markRaw", { call: "0|$0" }),
  ...each("ref shallowRef useRef createRef", { call: "Ref<0|$0>" }),
  ...each("Ref ShallowRef ComputedRef RefObject MutableRefObject", { fields: each("value current", "0") }),
  computed: { call: "Ref<0|result>" },
  defineStore: { call: "StoreDefinition<result|$1>" },
  StoreDefinition: { call: "0" },
  useState: { call: "tuple<0|$0, Function>" },
  useMemo: { call: "0|result" },
  createContext: { call: "Context<0|$0>" },
  useContext: { call: "*$0" },
  inject: { call: "0|new $0" },
};

export const LIBRARY: Record<string, LibraryType> = { ...STANDARD, ...FRAMEWORKS };

/** Members of built-in objects. A value that only flow shows may just as well be one of those. */
export const COMMON_MEMBERS: ReadonlySet<string> = new Set([
  ...Object.values(STANDARD).flatMap(({ methods }) => Object.keys(methods ?? {})),
  ...`add apply bind call clear delete emit has includes indexOf join match off on push replace set split test toString
    trim write`.split(/\s+/),
]);
