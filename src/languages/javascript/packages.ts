import { posix } from "node:path";
import type { Project } from "../../syntax/rules.ts";
import {
  asObject,
  asStrings,
  fillPattern,
  findFile,
  findIndex,
  firstFound,
  folderOf,
  type Json,
  join,
  matchPattern,
} from "./files.ts";
import { configsIn } from "./tsconfig.ts";
import { manifestIn } from "./workspaces.ts";

const MAIN_FIELDS = ["source", "module", "main", "browser", "svelte", "types", "typings"];
const MAX_CONDITIONS = 10;
const BUILD_FOLDER = /^(dist|build|lib|out|esm?|cjs|umd|types|dist-\w+)$/;
const DECLARATION = /\.d\.[cm]?ts$/;

/** The source of a file that a package names, whether it is source itself or has yet to be built. */
export function sourceOf(project: Project, folder: string, target: string): string | undefined {
  const path = join(folder, target);
  const stem = path.replace(DECLARATION, "").replace(/\.[cm]?jsx?$/, "");
  const configured = configsIn(project, folder).flatMap(({ outDir, declarationDir, rootDir }) => {
    const output = [outDir, declarationDir].find((each) => each !== undefined && stem.startsWith(`${each}/`));
    const roots = rootDir === undefined ? [join(folder, "src"), folder] : [rootDir];
    return output === undefined ? [] : roots.map((root) => join(root, stem.slice(output.length)));
  });
  const parts = posix.relative(`/${folder}`, `/${stem}`).split("/");
  const depth = parts.findIndex((part, i) => !BUILD_FOLDER.test(part) || i === parts.length - 1);
  // A bundle's name may carry its format, as in `index.esm.js`.
  const rest = parts.slice(depth).join("/");
  const conventional =
    depth > 0
      ? [rest, rest.replace(/\.[^/]*$/, "")].flatMap((each) => [join(folder, "src", each), join(folder, each)])
      : [];
  const isBuilt = parts[0] === "dist" || DECLARATION.test(path);
  const guessed = isBuilt ? [...conventional, stem, path] : [path, ...conventional];
  return firstFound([...configured, ...guessed], (each) => findFile(project, each));
}

/** The paths under an entry of `exports` or `imports`, whatever their conditions. */
export function targetsOf(entry: unknown, depth = 0): string[] {
  if (typeof entry === "string") return [entry];
  if (typeof entry !== "object" || entry === null || depth > MAX_CONDITIONS) return [];
  return Object.values(entry).flatMap((each) => targetsOf(each, depth + 1));
}

function exportTable({ exports }: Json): Json {
  const table = asObject(exports);
  return Object.keys(table).some((key) => key.startsWith(".")) ? table : exports ? { ".": exports } : {};
}

/** Code is a better answer than the declarations that describe it. */
function bestSource(project: Project, folder: string, targets: string[]): string | undefined {
  const sources = targets.flatMap((target) => sourceOf(project, folder, target) ?? []);
  return (
    sources.find((path) => path.startsWith(`${join(folder, "src")}/`) && !DECLARATION.test(path)) ??
    sources.find((path) => !DECLARATION.test(path)) ??
    sources[0]
  );
}

/** The source file behind a subpath of the package in `folder`; "." is the package itself. */
export function resolveInPackage(project: Project, folder: string, subpath: string): string | undefined {
  const manifest = manifestIn(project, folder);
  const [entry, star = ""] = matchPattern(exportTable(manifest), subpath) ?? [];
  if (entry === null) return undefined;
  const targets = targetsOf(entry).map((target) => fillPattern(target, star));
  if (subpath !== ".")
    return bestSource(project, folder, targets.length > 0 ? targets : [subpath, join("src", subpath)]);
  targets.push(...MAIN_FIELDS.flatMap((field) => asStrings(manifest[field])));
  const found = bestSource(project, folder, targets);
  const isBuilt = targets.some((target) => BUILD_FOLDER.test(join(target).split("/")[0] ?? ""));
  // A file beside the manifest of a built package only loads the build.
  const isStub = found === undefined || (isBuilt && folderOf(found) === folder);
  const index = isStub
    ? (findIndex(project, join(folder, "src")) ?? findFile(project, join(folder, "src/main")))
    : undefined;
  return (isBuilt ? (index ?? found) : found) ?? findIndex(project, folder) ?? index;
}

/** A package's entry points as source files. */
export interface EntryPoints {
  /** What `main`, `exports` and the like give to importers. */
  modules: string[];
  /** What `bin` runs. */
  programs: string[];
}

/** The source files behind a package.json's entry points, sorted. The package need not be built. */
export function packageEntryPoints(project: Project, manifestPath: string): EntryPoints {
  const folder = folderOf(manifestPath);
  const manifest = manifestIn(project, folder);
  const table = exportTable(manifest);
  const targets = [...targetsOf(table), ...MAIN_FIELDS.flatMap((field) => asStrings(manifest[field]))];
  const sources = (some: string[]): (string | undefined)[] => some.map((target) => sourceOf(project, folder, target));
  const sorted = (paths: (string | undefined)[]): string[] =>
    [...new Set(paths.filter((path) => path !== undefined))].sort();
  const expanded = targets.flatMap((target) => (target.includes("*") ? expand(project, folder, target) : [target]));
  const main = manifest.exports && !("." in table) ? undefined : resolveInPackage(project, folder, ".");
  return { modules: sorted([main, ...sources(expanded)]), programs: sorted(sources(targetsOf(manifest.bin))) };
}

/** The targets that a pattern such as `./dist/locales/*.js` stands for, judging by the sources. */
function expand(project: Project, folder: string, pattern: string): string[] {
  // `./*` opens the whole package and names no entry point.
  if (join(pattern) === "*") return [];
  const stems = (paths: readonly string[]): string[] => paths.map((path) => posix.basename(path).replace(/\.\w+$/, ""));
  const prefix = join(pattern.slice(0, pattern.lastIndexOf("/", pattern.indexOf("*"))));
  const parts = prefix.split("/");
  const rest = parts.filter((part) => !BUILD_FOLDER.test(part));
  const folders = [join(folder, prefix), join(folder, "src", ...rest), join(folder, ...rest)];
  const start = pattern.slice(pattern.lastIndexOf("/", pattern.indexOf("*")) + 1, pattern.indexOf("*"));
  const names = stems(folders.flatMap((each) => project.filesIn(each))).filter((name) => name.startsWith(start));
  return names.map((name) => fillPattern(pattern, name.slice(start.length)));
}
