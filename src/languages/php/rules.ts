import { posix } from "node:path";
import type { LibraryType, Module, Project, Rules } from "../../syntax/rules.ts";

type Autoload = [prefix: string, folder: string][];

const entriesOf = (value: unknown): [string, unknown][] =>
  typeof value === "object" && value !== null ? Object.entries(value) : [];

/** The PSR-4 prefixes of a `composer.json`, dotted, with their folders. The longest comes first. */
function autoloadOf(manifest: string, project: Project): Autoload {
  let json: unknown;
  try {
    json = JSON.parse(project.read(manifest) ?? "");
  } catch {
    return [];
  }
  return entriesOf(json)
    .flatMap(([key, section]) => (key === "autoload" || key === "autoload-dev" ? entriesOf(section) : []))
    .flatMap(([standard, prefixes]) => (standard === "psr-4" ? entriesOf(prefixes) : []))
    .flatMap(([prefix, folders]) =>
      [folders].flat().map((folder): Autoload[number] => [prefix.replaceAll("\\", "."), String(folder)]),
    )
    .sort(([a], [b]) => b.length - a.length);
}

/** The file that Composer loads for a class, going by the manifests above `from`. */
function home(name: string, from: string, project: Project): string | undefined {
  const folders = from.split("/").slice(0, -1);
  for (let depth = folders.length; depth >= 0; depth--) {
    const manifest = posix.join(...folders.slice(0, depth), "composer.json");
    for (const [prefix, folder] of project.memo(`composer ${manifest}`, (each) => autoloadOf(manifest, each))) {
      const path = posix.join(manifest, "..", folder, `${name.slice(prefix.length).replaceAll(".", "/")}.php`);
      if (name.startsWith(prefix) && project.has(path)) return path;
    }
  }
  return undefined;
}

function resolve(specifier: string, from: string, project: Project): Module | undefined {
  const candidates = [posix.join(posix.dirname(from), specifier), ...(specifier.startsWith(".") ? [] : [specifier])];
  const file = candidates.find((path) => project.has(path));
  return file === undefined ? undefined : { file };
}

const each = (names: string, type: LibraryType): [string, LibraryType][] =>
  names.split(" ").map((name) => [name, type]);

const library = Object.fromEntries([
  ...each("Generator Iterator IteratorAggregate Traversable ArrayIterator ArrayObject", { element: "1" }),
  ...each("array_filter array_values array_reverse array_slice array_unique array_merge clone", { call: "$0" }),
  ...each("array_shift array_pop reset end current", { call: "*$0" }),
]);

export const rules: Rules = {
  family: "php",
  resolve,
  home,
  library,
  operators: { call: "__invoke", index: "offsetGet", iterate: "getIterator" },
};
