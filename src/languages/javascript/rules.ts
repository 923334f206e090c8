import { WHOLE } from "../../syntax/facts.ts";
import type { Project, Rules } from "../../syntax/rules.ts";
import { AMBIGUOUS } from "../ecosystem.ts";
import { asObject, fillPattern, findVariant, firstFound, folderOf, join, matchPattern } from "./files.ts";
import { COMMON_MEMBERS, LIBRARY } from "./library.ts";
import { resolveInPackage, sourceOf, targetsOf } from "./packages.ts";
import { moduleSuffixes, resolveAlias } from "./tsconfig.ts";
import { findPackages, manifestIn, packagesAround, splitSpecifier } from "./workspaces.ts";

/** Aliases that frameworks set up outside any committed tsconfig, with the folders of a package that they stand for. */
const CONVENTIONS: Record<string, string[]> = {
  "@/*": ["src/*", "*"],
  "~/*": ["src/*", "app/*", "*"],
  $lib: ["src/lib"],
  "$lib/*": ["src/lib/*"],
};

function resolvePath(project: Project, path: string, from: string): string | undefined {
  const found = findVariant(project, path, moduleSuffixes(project, from));
  const isPackage = (!found || folderOf(found) === path) && project.has(join(path, "package.json"));
  return isPackage ? (resolveInPackage(project, path, ".") ?? found) : found;
}

function resolveRelative(project: Project, specifier: string, from: string): string | undefined {
  const path = join(from, specifier);
  const isFolder = /(^|\/)\.{0,2}$/.test(specifier) && !project.has(join(path, "package.json"));
  const found = isFolder
    ? findVariant(project, join(path, "index"), moduleSuffixes(project, from))
    : resolvePath(project, path, from);
  if (found || /\.(css|json|svg|png|scss)$/.test(path)) return found;
  // A launcher or a test may import what the package builds.
  const [home] = packagesAround(project, folderOf(path));
  return home === undefined ? undefined : sourceOf(project, home, path.slice(home.length));
}

function resolveInWorkspace(project: Project, specifier: string, from: string): string | undefined {
  const [name, subpath] = splitSpecifier(specifier);
  const [folder, ...rivals] = findPackages(project, name, from);
  if (rivals.length > 0) return AMBIGUOUS.file;
  return folder === undefined ? undefined : resolveInPackage(project, folder, subpath);
}

/** Resolves `#name` by the package's `imports`, or an alias by convention. */
function resolvePrivate(project: Project, specifier: string, from: string): string | undefined {
  const [home = ""] = packagesAround(project, from);
  const isImport = specifier.startsWith("#");
  const [entry, star = ""] =
    matchPattern(isImport ? asObject(manifestIn(project, home).imports) : CONVENTIONS, specifier) ?? [];
  const targets = targetsOf(entry).map((target) => fillPattern(target, star));
  return firstFound(targets, (target) =>
    isImport && !target.startsWith(".") ? resolveInWorkspace(project, target, home) : sourceOf(project, home, target),
  );
}

function resolveFile(project: Project, specifier: string, from: string): string | undefined {
  if (/^\.\.?(\/|$)/.test(specifier)) return resolveRelative(project, specifier, from);
  if (specifier.startsWith("node:")) return undefined;
  const aliased = resolveAlias(project, specifier, from, (path) => resolvePath(project, path, from));
  // A URL or an absolute path is the repository's only where a config says so.
  if (aliased || /^(\/|[a-z]+:)/.test(specifier)) return aliased;
  return resolvePrivate(project, specifier, from) ?? resolveInWorkspace(project, specifier, from);
}

export const rules: Rules = {
  family: "javascript",
  resolve(specifier, from, project) {
    const folder = folderOf(from);
    // Bundlers take options after the path, as in `./job.ts?worker`.
    const path = specifier.replace(/\?.*/, "");
    const file = project.memo(`javascript module ${folder}\0${path}`, (files) => resolveFile(files, path, folder));
    return file === undefined ? undefined : { file };
  },
  library: LIBRARY,
  commonMembers: COMMON_MEMBERS,
  operators: { call: WHOLE },
  plainSubscripts: true,
  classSide: true,
  infersParameters: true,
};
