import { posix } from "node:path";
import { forNames } from "../../syntax/nominal.ts";
import type { LibraryType, Module, Project, Rules } from "../../syntax/rules.ts";

const methods = {
  ...forNames("First FirstOrDefault Last LastOrDefault Single SingleOrDefault Find MinBy MaxBy", "(0) 0"),
  ...forNames("ElementAt Peek Pop Dequeue", "0"),
  ...forNames("Where OrderBy OrderByDescending ThenBy TakeWhile SkipWhile DistinctBy", "(0) IEnumerable<0>"),
  ...forNames("Take Skip Distinct Concat Reverse Union Except AsEnumerable", "IEnumerable<0>"),
  ...forNames("Any All Count Sum Min Max ForEach RemoveAll GroupBy ToDictionary", "(0)"),
  // What is passed to a callback is also what an `out var` receives.
  ...forNames("TryPeek TryPop TryDequeue TryTake TryGetValue", "(0) bool"),
  Select: "(0) IEnumerable<result>",
  SelectMany: "(0) IEnumerable<*result>",
  ToList: "List<0>",
  ToArray: "Array<0>",
  GetEnumerator: "IEnumerator<0>",
};

const sequence: LibraryType = { bases: ["IList`1", "ICollection`1", "IReadOnlyList`1", "IEnumerable`1"], methods };
const dictionary: LibraryType = {
  bases: ["IDictionary`2", "IReadOnlyDictionary`2", "IEnumerable`1"],
  element: "KeyValuePair<0, 1>",
  fields: { Keys: "IEnumerable<0>", Values: "IEnumerable<1>" },
  methods: { ...forNames("GetOrAdd GetValueOrDefault", "1"), ...forNames("TryGetValue TryRemove Remove", "(1) bool") },
};

/** Source code names a generic type with its number of parameters; the descriptions above name it without. */
function generic(names: string, arity: number, type: LibraryType): Record<string, LibraryType> {
  return forNames(`${names} ${names.replace(/\w+/g, `$&\`${arity}`)}`, type);
}

const library: Record<string, LibraryType> = {
  object: { top: true },
  null: { bottom: true },
  ...forNames("string bool char double Type", { final: true }),
  int: { final: true, bases: ["long", "double"] },
  Array: { ...sequence, final: true },
  ...generic("IEnumerable IQueryable IAsyncEnumerable", 1, { bases: ["IEnumerable`1"], methods }),
  ...generic("List IList ICollection IReadOnlyList IReadOnlyCollection HashSet ISet Queue Stack", 1, sequence),
  ...generic("ConcurrentQueue ConcurrentStack ConcurrentBag BlockingCollection LinkedList SortedSet", 1, sequence),
  ...generic("Collection ReadOnlyCollection ObservableCollection IReadOnlySet Span ReadOnlySpan", 1, sequence),
  ...generic("ImmutableArray ImmutableList ImmutableHashSet IImmutableList FrozenSet", 1, sequence),
  ...generic("ImmutableDictionary FrozenDictionary SortedList OrderedDictionary ConditionalWeakTable", 2, dictionary),
  ...generic("WeakReference ChannelReader", 1, { methods: forNames("TryGetTarget TryRead TryPeek", "(0) bool") }),
  tuple: { fields: { Item1: "0", Item2: "1", Item3: "2", Item4: "3" } },
  ...generic("Dictionary IDictionary IReadOnlyDictionary ConcurrentDictionary SortedDictionary", 2, dictionary),
  ...generic("KeyValuePair", 2, { fields: { Key: "0", Value: "1", Item1: "0", Item2: "1" } }),
  ...generic("IEnumerator", 1, { fields: { Current: "0" } }),
  ...generic("Lazy AsyncLocal ThreadLocal Nullable IOptions", 1, { fields: { Value: "0" } }),
  ...generic("Task ValueTask", 1, { awaited: "0", fields: { Result: "0" }, methods: { ConfigureAwait: "self" } }),
};

/** The symbol that holds what `global using` directives open: all of them at the root, and a project's in `PROJECT`. */
export const GLOBAL_USINGS = "<usings>";
export const PROJECT = "project:";
/** Imports the namespaces that `<Using>` items name. */
export const PROJECT_USINGS = "items:";

/** The folder of the nearest project file. */
function projectOf(path: string, project: Project): string {
  let folder = posix.dirname(path);
  const isProject = (view: Project): boolean => view.filesIn(folder).some((file) => file.endsWith(".csproj"));
  while (folder !== "." && !project.memo(`csproj ${folder}`, isProject)) folder = posix.dirname(folder);
  return folder;
}

/** The `<Using>` items of a project, and of the `Directory.Build.props` files in and above its folder. */
function usingItems(folder: string, project: Project): string[] {
  const parts = folder === "." ? [] : folder.split("/");
  const manifests = [
    ...project.filesIn(parts.join("/")).filter((path) => path.endsWith(".csproj")),
    ...[...parts, ""].map((_, depth) => posix.join(...parts.slice(0, depth), "Directory.Build.props")),
  ];
  return manifests.flatMap((path) => {
    const items = (project.read(path) ?? "").replace(/<!--[\s\S]*?-->/g, "").match(/<Using\s[^>]*/g) ?? [];
    return items.flatMap((item) =>
      /\b(Alias|Static)=/.test(item) ? [] : (/\bInclude="([\w.]+)"/.exec(item)?.[1] ?? []),
    );
  });
}

function resolve(specifier: string, from: string, project: Project): Module | undefined {
  const folder = projectOf(from, project);
  if (specifier !== PROJECT_USINGS) return { namespace: specifier + folder };
  const [namespace, ...others] = project.memo(`usings ${folder}`, (view) => usingItems(folder, view));
  return namespace === undefined ? undefined : { namespace, others };
}

/** Besides those of collections. */
const COMMON = `ToString Equals GetHashCode GetType CompareTo Dispose Invoke Length Name Value Key Add AddRange TryAdd Clear
  Contains ContainsKey IndexOf Insert CopyTo Append Split Trim Replace StartsWith EndsWith Substring Read Write WriteLine
  Get Set Build Create Parse TryParse Format Join IsEmpty GetAwaiter GetResult ConfigureAwait`;

export const rules: Rules = {
  family: "csharp",
  resolve,
  qualify: (name, path) => name.replace(PROJECT, () => PROJECT + posix.dirname(path).replace(/\/Properties$/, "")),
  library,
  operators: { index: "this[]", iterate: "GetEnumerator" },
  overloads: true,
  capitalFunctions: true,
  staticExtensions: true,
  trustsExtensions: true,
  commonMembers: new Set([...Object.keys({ ...methods, ...dictionary.methods }), ...COMMON.split(/\s+/)]),
};
