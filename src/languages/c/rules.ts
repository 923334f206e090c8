import { posix } from "node:path";
import type { LibraryType, Module, Project, Rules } from "../../syntax/rules.ts";
import { INTERNAL } from "./symbols.ts";

const isHeader = (path: string): boolean => !/\.(c|cc|cpp|cxx|c\+\+|cu)$/.test(path);

/** The part of the tree that an include folder serves: `lib/include/` serves `lib/`. */
const servedBy = (folder: string): string => folder.replace(/(^|\/)(include|inc)\/.*$/, "$1");

function sharedFolders(a: string, b: string): number {
  const theirs = b.split("/").slice(0, -1);
  const differing = theirs.findIndex((part, i) => part !== a.split("/")[i]);
  return differing < 0 ? theirs.length : differing;
}

const SYSTEM_HEADER =
  /^((assert|ctype|errno|fcntl|float|inttypes|limits|locale|math|pthread|setjmp|signal|std\w+|strings?|time|unistd|wchar|windows|sys\/\w+)\.h|\w+)$/;

/** The interface of the C++ module `a.b:c` is sought under the names that are usual for it, and must say that it is. */
function resolveModule(name: string, project: Project): Module | undefined {
  const parts = name.split(/[.:]/);
  const stems = [name.replace(":", "-"), ...[".", "_", "-"].map((mark) => parts.join(mark)), ...parts.toReversed()];
  const file = stems
    .flatMap((stem) => [".cppm", ".ixx", ".cpp", ".cc"].flatMap((extension) => project.named(stem + extension)))
    .find((path) => /^\s*export\s+module\s([^;]*);/m.exec(project.read(path) ?? "")?.[1]?.replace(/\s/g, "") === name);
  return file === undefined ? undefined : { file };
}

/**
 * The build's include folders are not known, so a header is found by the end of its path. A folder above the including
 * file, or the include folder of one, is the likeliest. With two that are as likely, neither is taken.
 */
function resolve(specifier: string, from: string, project: Project): Module | undefined {
  if (!/^["<]/.test(specifier)) return resolveModule(specifier, project);
  const written = posix.normalize(specifier.slice(1, -1));
  const quoted = specifier.startsWith('"');
  const namesakes = project.named(posix.basename(written));
  const beside = posix.join(posix.dirname(from), written);
  if (quoted && beside !== from && namesakes.includes(beside)) return { file: beside };
  const tail = written.replace(/^(\.\.\/)+/, "");
  const ranked = namesakes
    .filter((path) => path !== from && `/${path}`.endsWith(`/${tail}`))
    .map((file) => {
      const folder = file.slice(0, -tail.length);
      const serves = from.startsWith(servedBy(folder));
      const isPublic = serves && servedBy(folder) !== folder;
      return {
        file,
        isPublic,
        rank: (serves ? 1000 - folder.split("/").length : 0) + sharedFolders(from, folder) * 10,
      };
    })
    .filter(({ isPublic }) => quoted || isPublic || !SYSTEM_HEADER.test(written))
    .sort((a, b) => b.rank - a.rank);
  const [best, next] = ranked;
  return best && best.rank !== next?.rank ? { file: best.file } : undefined;
}

const each = (names: string, type: LibraryType): [string, LibraryType][] =>
  names.split(" ").map((name) => [name, type]);

const ENDS = { begin: "iterator<0>", cbegin: "iterator<0>", rbegin: "iterator<0>", find: "iterator<0>" };

const library = Object.fromEntries([
  ...each("int", { final: true, bases: ["double", "bool", "char"] }),
  ...each("double bool", { final: true, bases: ["int"] }),
  ...each("char", { final: true, bases: ["int", "chars"] }),
  ...each("chars", { final: true, bases: ["string_view", "string"], index: "char", element: "char" }),
  ...each("string string_view", {
    final: true,
    bases: ["string_view"],
    index: "char",
    methods: { c_str: "chars", data: "chars", substr: "self", size: "int", length: "int", empty: "bool" },
  }),
  ...each("va_list", { final: true }),
  ...each("unique_ptr shared_ptr optional QPointer QScopedPointer QSharedPointer", {
    forwards: true,
    methods: { get: "0", release: "0", value: "0" },
  }),
  ...each("iterator", { forwards: true }),
  ...each("weak_ptr", { methods: { lock: "shared_ptr<0>" } }),
  ...each("atomic", { methods: { load: "0" } }),
  ...each("vector deque list array span queue stack set unordered_set", {
    index: "0",
    methods: { ...ENDS, size: "int", at: "0", front: "0", back: "0", top: "0" },
  }),
  ...each("map unordered_map", {
    element: "pair<0,1>",
    index: "1",
    methods: { at: "1", find: "iterator<pair<0,1>>", begin: "iterator<pair<0,1>>" },
  }),
  ...each("pair", { fields: { first: "0", second: "1" } }),
  ...each("move forward", { call: "$0" }),
]);

export const rules: Rules = {
  family: "c",
  resolve,
  // What a source file keeps to itself goes under one name that nothing asks for.
  qualify: (name, path) =>
    name.startsWith(INTERNAL) ? (isHeader(path) ? name.slice(INTERNAL.length) : INTERNAL) : name,
  includes: { isHeader, inReach: (header, from) => from.startsWith(servedBy(header.replace(/[^/]*$/, ""))) },
  overloads: true,
  converts: true,
  library,
  operators: { call: "operator()", index: "operator[]", forward: "operator->" },
};
