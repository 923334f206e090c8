import { posix } from "node:path";
import { parse } from "smol-toml";
import { cloneOf } from "../../graph/clones.ts";
import type { Module, Project } from "../../syntax/rules.ts";
import { AMBIGUOUS, preferRequired } from "../ecosystem.ts";
import { ecosystem } from "./ecosystem.ts";
import { STANDARD_MODULES } from "./library.ts";

export const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg"];
/** A namespace package is named by its folders, joined with a character that no path holds. */
const SEPARATOR = "\0";

const join = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);
const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));
const isPackage = (folder: string, project: Project): boolean => project.has(join(folder, "__init__.py"));

export function resolveModule(specifier: string, from: string, project: Project): Module | undefined {
  const name = specifier.replace(/^\.+/, "");
  const names = name ? name.split(".") : [];
  let folder = parentOf(from);
  if (name === specifier) {
    return project.memo(`python:import:${name}:${folder}`, (seen) => resolveAbsolute(names, folder, seen));
  }
  for (let up = specifier.length - name.length; up > 1; up--) {
    if (!folder) return undefined;
    folder = parentOf(folder);
  }
  const init = join(folder, "__init__.py");
  return descend(project.has(init) ? { file: init } : { namespace: SEPARATOR + folder }, names, project);
}

export function submodule(parent: Module, name: string, project: Project): Module | undefined {
  if ("namespace" in parent) return find(parent.namespace.split(SEPARATOR).slice(1), name, project);
  if (!/(^|\/)__init__\.pyi?$/.test(parent.file)) return undefined;
  return project.memo(`python:submodule:${name}:${parent.file}`, (seen) => find([parentOf(parent.file)], name, seen));
}

function descend(start: Module | undefined, names: string[], project: Project): Module | undefined {
  return names.reduce((module, name) => module && submodule(module, name, project), start);
}

/** As Python searches: the first package or module wins, and plain folders together make a namespace package. */
function find(folders: readonly string[], name: string, project: Project): Module | undefined {
  const paths = folders.map((folder) => join(folder, name));
  for (const path of paths) {
    const file = ["/__init__.py", ".py", "/__init__.pyi", ".pyi"].find((ending) => project.has(path + ending));
    if (file) return { file: path + file };
  }
  const portions = paths.filter((path) => project.hasFolder(path));
  return portions.length > 0 ? { namespace: SEPARATOR + portions.join(SEPARATOR) } : undefined;
}

function resolveAbsolute([top = "", ...rest]: string[], folder: string, project: Project): Module | undefined {
  const near = project.memo(`python:roots:${folder}`, (seen) => rootsAbove(folder, seen));
  if (STANDARD_MODULES.has(top)) {
    // Only a script's own folder comes before the standard library, and a plain folder never does.
    const beside = isPackage(folder, project) ? undefined : find([folder], top, project);
    return beside && "file" in beside ? descend(beside, rest, project) : undefined;
  }
  const nearby = descend(find(near, top, project), rest, project);
  if (nearby && "file" in nearby) return nearby;
  const installed = project.memo("python:roots", allDeclaredRoots);
  const found = installed.flatMap((root) => descend(find([root], top, project), rest, project) ?? []);
  const files = found.flatMap((module) => ("file" in module ? module.file : []));
  if (files.length > 0) return installedAmong(files, `${folder}/`, project);
  return descend(find([...new Set([...near, ...installed])], top, project), rest, project) ?? nearby;
}

/** Where several projects offer a module, the importer's own clone and its requirements may say which is installed. */
function installedAmong(files: string[], from: string, project: Project): Module {
  const clones = project.clones();
  const own = files.filter((file) => cloneOf(clones, file) === cloneOf(clones, from));
  const [file, ...rivals] = own.length > 0 ? own : preferRequired(ecosystem, files, from, project);
  return file && rivals.length === 0 ? { file } : AMBIGUOUS;
}

/** The folders that may be on the path of code in `start`, nearest first. */
function rootsAbove(start: string, project: Project): string[] {
  const roots = new Set<string>();

  for (let folder = start; ; folder = parentOf(folder)) {
    const hasManifest = MANIFESTS.some((name) => project.has(join(folder, name)));

    const isTop = !folder || project.clones().includes(`${folder}/`);
    if (hasManifest || isTop) for (const root of declaredRoots(folder, project)) roots.add(root);
    // A test runner or a script can put a folder on the path although it has an `__init__.py`.
    if (!isPackage(folder, project) || project.has(join(folder, "manage.py"))) roots.add(folder);
    if (!folder) return [...roots];
  }
}

function allDeclaredRoots(project: Project): string[] {
  const folders = new Set(MANIFESTS.flatMap((name) => project.named(name)).map(parentOf));
  return [...new Set([...folders].sort().flatMap((folder) => declaredRoots(folder, project)))];
}

/** Where the project in `folder` keeps its packages. */
export function declaredRoots(folder: string, project: Project): string[] {
  return project.memo(`python:declared:${folder}`, (seen) => {
    const read = (name: string): string => seen.read(join(folder, name)) ?? "";
    const legacy = [
      /package_dir\s*=\s*\{\s*["']{2}\s*:\s*["']([^"']+)/.exec(read("setup.py"))?.[1],
      /package_dir\s*=\s*=\s*(\S+)/.exec(read("setup.cfg"))?.[1],
    ];
    const relative = [...pyprojectRoots(read("pyproject.toml")), ...strings(legacy), "src", "."];
    const roots = relative.map((path) => posix.join(folder, path, ".").replace(/^\.$/, ""));
    return roots.filter((root) => root === folder || (seen.hasFolder(root) && !isPackage(root, seen)));
  });
}

function pyprojectRoots(text: string): string[] {
  let tool: unknown;
  try {
    tool = parse(text).tool;
  } catch {
    // A manifest in mid-edit declares nothing, and the usual layouts still work.
    return [];
  }
  const setting = (path: string): string[] => strings(path.split(".").reduce(field, tool));
  return [
    ...[
      "setuptools.package-dir.",
      "setuptools.packages.find.where",
      "poetry.packages.from",
      "pdm.build.package-dir",
      "maturin.python-source",
      "uv.build-backend.module-root",
      "hatch.build.sources",
      "pytest.ini_options.pythonpath",
    ].flatMap(setting),
    ...setting("hatch.build.targets.wheel.packages").map(parentOf),
  ];
}

function field(value: unknown, key: string): unknown {
  if (Array.isArray(value)) return value.map((each) => field(each, key));
  return typeof value === "object" && value !== null ? Reflect.get(value, key) : undefined;
}

function strings(value: unknown): string[] {
  return [value].flat(2).filter((each) => typeof each === "string");
}
