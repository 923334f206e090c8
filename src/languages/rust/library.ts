import type { LibraryType } from "../../syntax/rules.ts";

/** Gives each of the space-separated names the same result. */
function all(...rows: [names: string, result: string][]): Record<string, string> {
  return Object.fromEntries(rows.flatMap(([names, result]) => names.split(" ").map((name) => [name, result])));
}

const COPIES = "clone to_owned as_ref as_mut borrow borrow_mut";

const pointer = (name: string): LibraryType => ({
  forwards: true,
  element: "*0",
  methods: all(
    ["new pin from Borrowed Owned", `${name}<$0>`],
    ["clone", "self|$0"],
    ["as_ref as_mut into_owned to_mut deref deref_mut", "0"],
  ),
});

/** A library's struct that holds one value and dereferences to it, as the extractors of web frameworks do. */
const wrapper: LibraryType = {
  forwards: true,
  call: "Json<$0>",
  fields: { "<0>": "0" },
  methods: all(["into_inner inner get_ref as_ref deref deref_mut", "0"], ["clone", "self"]),
};

const fallible: [string, string][] = [
  ["unwrap expect unwrap_or_default unwrap_unchecked", "0"],
  ["unwrap_or", "0|$0"],
  ["unwrap_or_else", "0|result"],
  [`${COPIES} cloned copied or or_else as_deref as_deref_mut take replace`, "self"],
  ["and_then", "(0) result"],
  ["map_or map_or_else", "(0) result"],
  ["filter inspect", "(0) self"],
  ["is_some_and is_ok_and is_none_or", "(0) bool"],
  ["iter iter_mut into_iter", "Iterator<0>"],
  ["ok_or ok_or_else context with_context map_err", "Result<0>"],
];

const iterable: [string, string][] = [
  [COPIES, "self"],
  ["iter iter_mut into_iter drain par_iter into_par_iter", "Iterator<0>"],
];

const sequence: LibraryType = {
  index: "0",
  methods: all(
    ...iterable,
    ["new with_capacity to_vec into_vec as_slice as_mut_slice into_boxed_slice split_off", "self"],
    [
      "first last first_mut last_mut get get_mut pop pop_front pop_back front back front_mut back_mut peek",
      "Option<0>",
    ],
    ["remove swap_remove", "0"],
    ["split_first split_last", "Option<tuple<0,self>>"],
    ["split_at split_at_mut", "tuple<self,self>"],
    ["chunks chunks_exact windows", "Iterator<self>"],
    ["retain retain_mut sort_by_key sort_unstable_by_key dedup_by_key binary_search_by", "(0) unit"],
    ["sort_by sort_unstable_by dedup_by", "(0,0) unit"],
  ),
};

const set: LibraryType = { methods: all(...iterable, ["get take first last", "Option<0>"]) };

const map: LibraryType = {
  element: "tuple<0,1>",
  methods: all(
    [`${COPIES} new with_capacity`, "self"],
    ["iter iter_mut into_iter drain", "Iterator<tuple<0,1>>"],
    ["keys into_keys", "Iterator<0>"],
    ["values values_mut into_values", "Iterator<1>"],
    ["get get_mut remove insert", "Option<1>"],
    ["entry", "Entry<1>"],
    ["retain", "(0,1) unit"],
  ),
};

const iterator: LibraryType = {
  index: "0",
  methods: all(
    ["iter into_iter by_ref clone cloned copied rev skip take step_by chain peekable fuse cycle", "self"],
    ["filter take_while skip_while inspect", "(0) self"],
    ["map", "(0) Iterator<result>"],
    ["filter_map flat_map map_while", "(0) Iterator<*result>"],
    ["flatten", "Iterator<*0>"],
    ["enumerate", "Iterator<tuple<usize,0>>"],
    ["zip", "Iterator<tuple<0,*$0>>"],
    ["next next_back last nth peek min max", "Option<0>"],
    ["find rfind min_by_key max_by_key", "(0) Option<0>"],
    ["min_by max_by", "(0,0) Option<0>"],
    ["find_map", "(0) result"],
    ["any all position for_each try_for_each", "(0) unit"],
    // What is collected into is seldom written, so only its elements are known.
    ["collect", "Collected<0>"],
    ["fold", "($0,0) $0"],
  ),
};

/** One of a map's own iterators, which has the map's type arguments. */
const mapIterator = (item: string): LibraryType => ({
  element: item,
  methods: Object.fromEntries(
    Object.entries(iterator.methods ?? {}).map(([name, shape]) => [name, shape.replace(/(?<!\$)\b0\b/g, item)]),
  ),
});
const entries = ["btree_map", "hash_map"].flatMap((module) =>
  ["Iter", "IterMut", "IntoIter"].map((name) => `std.collections.${module}.${name}`),
);

const lock: LibraryType = {
  methods: all(["new", "Mutex<$0>"], ["lock try_lock read write into_inner get_mut", "Locked<0>"]),
};
const cell: LibraryType = {
  methods: all(["new", "RefCell<$0>"], ["borrow borrow_mut get get_mut take replace into_inner", "0"]),
};
const once: LibraryType = { methods: all(["get get_mut", "Option<0>"], ["get_or_init", "0|result"]) };

const named = (names: string, type: LibraryType): [string, LibraryType][] =>
  names.split(" ").map((name) => [name, type]);

/** The standard library, as far as values of a repository's types pass through it. `?` takes an element. */
export const library: Record<string, LibraryType> = Object.fromEntries([
  ..."Box Rc Arc Pin Cow Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard ManuallyDrop LazyLock LazyCell Lazy"
    .split(" ")
    .map((name) => [name, pointer(name)]),
  ...named("tuple", {
    fields: Object.fromEntries(["0", "1", "2", "3", "4", "5"].map((position) => [`<${position}>`, position])),
  }),
  ...named("Vec VecDeque LinkedList BinaryHeap", sequence),
  ...named("HashSet BTreeSet IndexSet FxHashSet", set),
  ...named("HashMap BTreeMap IndexMap FxHashMap", map),
  ...named(
    "Iterator IntoIterator DoubleEndedIterator ExactSizeIterator IntoIter Iter IterMut Drain Peekable",
    iterator,
  ),
  ...named("Keys IntoKeys", iterator),
  ...named("Values ValuesMut IntoValues", mapIterator("1")),
  ...named(entries.join(" "), mapIterator("tuple<0,1>")),
  ...named("Mutex RwLock", lock),
  // Only the standard library's locks give a `Result`. Those of other crates give the guard itself.
  ...named("Locked", {
    forwards: true,
    methods: all(...fallible.slice(0, 3), ["map_err", "self"], ["ok", "Option<0>"]),
  }),
  ...named("State Extension Json Form Query Path Data ReqData Res ResMut Reverse Wrapping", wrapper),
  ...named("Cell RefCell", cell),
  ...named("OnceCell OnceLock", once),
  ...named("Option", {
    methods: all(...fallible, ["map", "(0) Option<result>"], ["insert get_or_insert get_or_insert_with", "0"]),
  }),
  ...named("Result", {
    methods: all(
      ...fallible,
      ["map", "(0) Result<result,1>"],
      ["map_err", "(1) Result<0,result>"],
      ["ok", "Option<0>"],
      ["err", "Option<1>"],
      ["unwrap_err", "1"],
    ),
  }),
  ...named("Collected", { methods: all(["iter iter_mut into_iter", "Iterator<0>"]), index: "" }),
  ...named("String PathBuf OsString", { methods: all([`${COPIES} new from default with_capacity replace`, "self"]) }),
  ...named("Entry", { methods: all(["or_insert or_insert_with or_default", "0"]) }),
  ...named("AsRef", { methods: { as_ref: "0" } }),
  ...named("Into", { methods: { into: "0" } }),
  ...named("Future", { awaited: "0" }),
  ...named("Some", { call: "Option<$0>" }),
  ...named("Ok", { call: "Result<$0>" }),
]);
