import { posix } from "node:path";
import type { Module, Project, Rules } from "../../syntax/rules.ts";
import { AMBIGUOUS } from "../ecosystem.ts";
import { cratesOf, declaredRoots, folderOf, inFolder, packageOf, packagesUsedBy } from "./crates.ts";
import { library } from "./library.ts";
import { pythonStub } from "./python-modules.ts";
import { CRATE, CRATES, MODULE, PATH, PYTHON_STUB, SUPER } from "./specifiers.ts";

/** Where Cargo finds targets by itself, from a package's folder. */
const USUAL_ROOT = /^(build|src\/(lib|main)|(src\/bin|tests|examples|benches)\/(?!mod\.)[^/]+(\/main)?)\.rs$/;

function isRoot(path: string, project: Project): boolean {
  const folder = packageOf(path, project);
  if (declaredRoots(folder, project).includes(path)) return true;
  if (!project.has(inFolder(folder, "Cargo.toml"))) return /(^|\/)(lib|main)\.rs$/.test(path);
  return USUAL_ROOT.test(folder ? path.slice(folder.length + 1) : path) && !declaredRootBeside(path, project);
}

/** A folder with a declared root, such as `tests/tests.rs`, holds that crate's modules. */
function declaredRootBeside(path: string, project: Project): boolean {
  if (/(^|\/)(lib|main|build)\.rs$/.test(path)) return false;
  const roots = declaredRoots(packageOf(path, project), project);
  return roots.filter((root) => folderOf(root) === folderOf(path)).length === 1;
}

const isModFile = (path: string): boolean => posix.basename(path) === "mod.rs";

/** The file whose `mod` item brings this one in, going by the layout. */
function parentOf(path: string, project: Project): string | undefined {
  if (isRoot(path, project)) return undefined;
  const folder = isModFile(path) ? folderOf(folderOf(path)) : folderOf(path);
  const declared = declaredRoots(packageOf(path, project), project).filter((root) => folderOf(root) === folder);
  const [mod, lib, main] = ["mod.rs", "lib.rs", "main.rs"].map((name) => inFolder(folder, name));
  const found = [...new Set([mod, `${folder}.rs`, lib, main, ...declared])].filter(
    (each): each is string => each !== undefined && each !== path && project.has(each),
  );
  if (found.length < 2) return found[0];
  const name = posix.basename(isModFile(path) ? folderOf(path) : path, ".rs");
  return found.find((each) => modulesDeclaredIn(each, project).includes(name));
}

/** Where a library and a program share a folder, only their text tells whose a module is. */
function modulesDeclaredIn(path: string, project: Project): string[] {
  return project.memo(`rust:modules:${path}`, (project) => project.read(path)?.match(/(?<=\bmod )\w+(?=;)/g) ?? []);
}

function crateOf(path: string, project: Project): string | undefined {
  const seen = new Set<string>();
  let file: string | undefined = path;
  while (file !== undefined && !seen.has(file) && !isRoot(file, project)) {
    seen.add(file);
    file = parentOf(file, project);
  }
  return file;
}

function fileOf(specifier: string, from: string, project: Project): string | undefined {
  if (specifier === PYTHON_STUB) return pythonStub(project);
  if (specifier === CRATE) return crateOf(from, project);
  if (specifier.startsWith(SUPER)) {
    const up = (file: string | undefined): string | undefined => file && parentOf(file, project);
    return specifier.split("/").reduce<string | undefined>(up, from);
  }
  if (specifier.startsWith(PATH)) return inFolder(folderOf(from), specifier.slice(PATH.length));
  // The modules of a root, a mod.rs or a file named by `#[path]` lie beside it; those of `a.rs` lie in `a/`.
  const beside = isModFile(from) || isRoot(from, project);
  const base = inFolder(beside ? folderOf(from) : from.replace(/\.rs$/, ""), specifier.slice(MODULE.length));
  const fallback = inFolder(folderOf(from), specifier.slice(MODULE.length));
  return [base, fallback].flatMap((each) => [`${each}.rs`, `${each}/mod.rs`]).find((each) => project.has(each));
}

const asModule = (file: string | undefined, project: Project): Module | undefined =>
  file === AMBIGUOUS.file || (file !== undefined && project.has(file)) ? { file } : undefined;

export const rules: Rules = {
  family: "rust",
  resolve(specifier, from, project) {
    if (!specifier.startsWith(CRATES)) return asModule(fileOf(specifier, from, project), project);
    return asModule(cratesOf(packageOf(from, project), project).get(specifier.slice(CRATES.length)), project);
  },
  // What a package implements for another's type counts only for those that depend on it.
  sees: (from, path, project) =>
    !from.endsWith(".rs") || packagesUsedBy(packageOf(from, project), project).includes(packageOf(path, project)),
  library,
  operators: { index: "index", iterate: "into_iter", forward: "deref" },
  overloads: true,
  attaches: true,
};
