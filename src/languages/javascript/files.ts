import { posix } from "node:path";
import { parse } from "jsonc-parser";
import type { Project } from "../../syntax/rules.ts";

export type Json = Record<string, unknown>;

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".d.ts", ".vue", ".svelte"];
/** A specifier names the compiled file, and the repository holds its source. */
const SOURCES_OF: Record<string, string[]> = {
  ".js": [".ts", ".tsx", ".js", ".jsx", ".d.ts"],
  ".jsx": [".tsx", ".jsx"],
  ".mjs": [".mts", ".mjs", ".d.mts"],
  ".cjs": [".cts", ".cjs", ".d.cts"],
};

/** Joins paths from the root, which is "". */
export const join = (...parts: string[]): string => posix.join(".", ...parts).replace(/^\.\/?$|\/$/, "");

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const asObject = (value: unknown): Json =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Json) : {};

export const asString = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

export const asStrings = (value: unknown): string[] => [value].flat().filter((each) => typeof each === "string");

/** A manifest's content. A broken one gives what can be read of it. */
export function readJson(project: Project, path: string): Json {
  return project.memo(`javascript json ${path}`, (files) => {
    try {
      return asObject(parse(files.read(path) ?? ""));
    } catch {
      // Nested too deep for the stack.
      return {};
    }
  });
}

export function firstFound<T, R>(values: Iterable<T>, find: (value: T) => R | undefined): R | undefined {
  for (const value of values) {
    const found = find(value);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** A folder and those around it, nearest first. */
export function ancestors(folder: string): string[] {
  return folder ? [folder, ...ancestors(folderOf(folder))] : [""];
}

/** The source file that a path stands for, with or without its extension, or as a folder's index. */
export function findFile(project: Project, path: string): string | undefined {
  const extension = posix.extname(path);
  const stem = path.slice(0, path.length - extension.length);
  const exact = SOURCES_OF[extension]?.map((each) => stem + each) ?? (EXTENSIONS.includes(extension) ? [path] : []);
  const has = (candidate: string): boolean => project.has(candidate);
  return exact.find(has) ?? EXTENSIONS.map((each) => path + each).find(has) ?? findIndex(project, path);
}

/** Like `findFile`, for the first of some suffixes with which there is a file, as `button.ios.ts` is for `button`. */
export function findVariant(project: Project, path: string, suffixes: string[]): string | undefined {
  return firstFound(suffixes, (suffix) =>
    suffix
      ? (findFile(
          project,
          path.replace(/(\.[cm]?jsx?)?$/, (extension) => suffix + extension),
        ) ?? (project.hasFolder(path) ? findFile(project, join(path, `index${suffix}`)) : undefined))
      : findFile(project, path),
  );
}

export function findIndex(project: Project, folder: string): string | undefined {
  if (folder && !project.hasFolder(folder)) return undefined;
  return EXTENSIONS.map((each) => join(folder, `index${each}`)).find((path) => project.has(path));
}

/** The entry of a table whose key matches, with what its `*` stands for. An exact key wins, then the longest prefix. */
export function matchPattern<T>(table: Record<string, T>, name: string): [value: T, star: string] | undefined {
  let best: [T, string] | undefined;
  let longest = -1;
  for (const [key, value] of Object.entries(table)) {
    if (key === name) return [value, ""];
    const [prefix = "", suffix] = key.split("*");
    if (suffix === undefined || prefix.length <= longest || name.length < key.length - 1) continue;
    if (!name.startsWith(prefix) || !name.endsWith(suffix)) continue;
    best = [value, name.slice(prefix.length, name.length - suffix.length)];
    longest = prefix.length;
  }
  return best;
}

export const fillPattern = (pattern: string, star: string): string => pattern.split("*").join(star);
