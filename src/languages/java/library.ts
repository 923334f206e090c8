import { forNames } from "../../syntax/nominal.ts";
import type { LibraryType } from "../../syntax/rules.ts";

const collection = {
  ...forNames("get remove set peek poll pop element take first last getFirst getLast removeFirst removeLast", "0"),
  ...forNames("peekFirst peekLast pollFirst pollLast", "0"),
  ...forNames("iterator listIterator descendingIterator", "Iterator<0>"),
  ...forNames("stream parallelStream", "Stream<0>"),
  ...forNames("forEach removeIf replaceAll", "(0)"),
  ...forNames("add addAll contains isEmpty", "boolean"),
  sort: "(0, 0)",
  subList: "List<0>",
  size: "int",
};

const map = {
  ...forNames("get getOrDefault put putIfAbsent remove replace", "1"),
  computeIfAbsent: "(0) 1",
  forEach: "(0, 1)",
  keySet: "Set<0>",
  values: "Collection<1>",
  entrySet: "Set<Entry<0, 1>>",
  size: "int",
};

const stream = {
  ...forNames("filter peek takeWhile dropWhile", "(0) self"),
  ...forNames("distinct limit skip parallel", "self"),
  ...forNames("forEach anyMatch allMatch noneMatch flatMap mapToInt mapToLong mapToDouble", "(0)"),
  ...forNames("findFirst findAny min max", "Optional<0>"),
  sorted: "(0, 0) self",
  map: "(0) Stream<result>",
  toList: "List<0>",
};

const text = {
  ...forNames("substring trim strip replace replaceAll toLowerCase toUpperCase toString", "String"),
  ...forNames("length indexOf", "int"),
  charAt: "char",
};

const value = (...bases: string[]): LibraryType => ({ final: true, bases });

/** The parts of the JDK through which a repository's own types flow, or by which overloads are told apart. */
export const JDK: Record<string, LibraryType> = {
  Object: { top: true, methods: { toString: "String", getClass: "Class" } },
  Number: { methods: { intValue: "int", longValue: "long", floatValue: "float", doubleValue: "double" } },
  null: { bottom: true },
  Array: { final: true, fields: { length: "int" }, methods: { clone: "self" } },
  String: { ...value("CharSequence", "Comparable"), methods: text },
  StringBuilder: { ...value("Appendable", "CharSequence"), methods: { ...text, append: "self" } },
  ...forNames("StringWriter BufferedWriter PrintWriter OutputStreamWriter FileWriter", {
    bases: ["Writer", "Appendable"],
    methods: { toString: "String" },
  }),
  ...forNames("StringReader BufferedReader InputStreamReader FileReader", { bases: ["Reader"] }),
  ...forNames("BigInteger BigDecimal", { bases: ["Number"] }),
  Class: {
    ...value("Type"),
    methods: { ...forNames("cast newInstance", "0"), ...forNames("getName getSimpleName", "String") },
  },
  ...forNames("ParameterizedType GenericArrayType WildcardType TypeVariable", { bases: ["Type"] }),
  boolean: value("Boolean"),
  char: value("int", "long", "float", "double", "Character"),
  byte: value("short", "int", "long", "float", "double", "Byte", "Number"),
  short: value("int", "long", "float", "double", "Short", "Number"),
  int: value("long", "float", "double", "Integer", "Number"),
  long: value("float", "double", "Long", "Number"),
  float: value("double", "Float", "Number"),
  double: value("Double", "Number"),
  Boolean: value("boolean"),
  Character: value("char"),
  Integer: value("Number", "int", "long"),
  Long: value("Number", "long"),
  Float: value("Number", "float", "double"),
  Double: value("Number", "double"),
  Iterable: { methods: collection },
  Collection: { bases: ["Iterable"], methods: collection },
  ...forNames("List ArrayList LinkedList CopyOnWriteArrayList AbstractList Vector Stack", {
    bases: ["List", "Collection", "Iterable"],
    methods: collection,
  }),
  ...forNames("Set HashSet LinkedHashSet TreeSet SortedSet NavigableSet EnumSet AbstractSet", {
    bases: ["Set", "Collection", "Iterable"],
    methods: collection,
  }),
  ...forNames("Queue Deque ArrayDeque PriorityQueue BlockingQueue", {
    bases: ["Queue", "Collection", "Iterable"],
    methods: collection,
  }),
  ...forNames("Map HashMap LinkedHashMap TreeMap SortedMap NavigableMap EnumMap AbstractMap", {
    bases: ["Map"],
    methods: map,
  }),
  ...forNames("ConcurrentMap ConcurrentHashMap IdentityHashMap WeakHashMap", { bases: ["Map"], methods: map }),
  Entry: { methods: { getKey: "0", getValue: "1" }, fields: { key: "0", value: "1" } },
  ...forNames("Iterator ListIterator Enumeration", { methods: forNames("next previous nextElement", "0") }),
  Stream: { methods: stream },
  Optional: {
    methods: {
      ...forNames("get orElse orElseGet orElseThrow", "0"),
      ...forNames("ifPresent flatMap", "(0)"),
      map: "(0) Optional<result>",
      filter: "(0) self",
    },
  },
  ...forNames("Supplier Callable ThreadLocal AtomicReference WeakReference SoftReference Future CompletableFuture", {
    methods: forNames("get call join", "0"),
  }),
  ...forNames("Consumer Predicate UnaryOperator", { call: "(0)" }),
  ...forNames("BiConsumer BiPredicate", { call: "(0, 1)" }),
  Function: { call: "(0)", methods: { apply: "1" } },
  BiFunction: { call: "(0, 1)", methods: { apply: "2" } },
  Comparator: { call: "(0, 0)" },
};
