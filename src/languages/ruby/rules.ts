import { posix } from "node:path";
import type { LibraryType, Module, Project, Rules } from "../../syntax/rules.ts";

/** The folders that gems, Rails and test runners put on the load path. */
const LOAD_PATH = ["lib", "test", "spec", "app"];

/** `require_relative` paths begin with a dot. */
function resolve(specifier: string, from: string, project: Project): Module | undefined {
  const wanted = /\.(rb|rake)$/.test(specifier) ? specifier : `${specifier}.rb`;
  const namesakes = project.named(posix.basename(wanted));
  const folders = from.split("/").slice(0, -1);
  const candidates = specifier.startsWith(".") ? [posix.join(...folders, wanted)] : [];
  if (candidates.length === 0) {
    for (let depth = folders.length; depth >= 0; depth--) {
      for (const folder of LOAD_PATH) candidates.push(posix.join(...folders.slice(0, depth), folder, wanted));
    }
    // Another gem of the same repository.
    const inGems = namesakes.filter(
      (path) => path.endsWith(`/lib/${wanted}`) && isGem(path.slice(0, -`/lib/${wanted}`.length), project),
    );
    if (inGems.length === 1) candidates.push(...inGems);
  }
  const file = candidates.find((path) => path !== from && namesakes.includes(path));
  return file === undefined ? undefined : { file };
}

function isGem(folder: string, project: Project): boolean {
  return project.filesIn(folder).some((path) => path.endsWith(".gemspec"));
}

const all = (names: string, shape: string): Record<string, string> =>
  Object.fromEntries(names.split(" ").map((name) => [name, shape]));

const library: Record<string, LibraryType> = {
  hash: {
    methods: {
      ...all("fetch delete", "1"),
      ...all("each each_pair select reject", "(0, 1) self"),
      ...all("freeze dup merge", "self"),
      each_value: "(1)",
      values: "Array<1>",
    },
  },
  Array: {
    methods: {
      ...all("each each_with_index reverse_each select filter reject sort_by uniq", "(0) self"),
      ...all("sort reverse compact freeze dup to_a take drop", "self"),
      ...all("map collect filter_map", "(0) Array<result>"),
      ...all("find detect min_by max_by", "(0) 0"),
      ...all("first last pop shift sample", "0"),
      ...all("push append unshift concat flatten", "self"),
      ...all("any? all? none? count sum flat_map group_by each_with_object", "(0)"),
    },
  },
};

/** What every object has, and what strings, arrays and hashes have. */
const COMMON = `to_s to_i to_a to_h to_sym inspect hash dup clone freeze each map select fetch key? keys values merge delete
  include? empty? size length first last push pop shift clear join split strip match start_with? call name`;

export const rules: Rules = {
  family: "ruby",
  resolve,
  library,
  classSide: true,
  infersParameters: true,
  namesClasses: true,
  commonMembers: new Set(COMMON.split(/\s+/)),
  operators: { index: "[]" },
};
