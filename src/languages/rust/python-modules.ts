// The names under which Python imports the crates that PyO3 makes into modules.
import type { Project } from "../../syntax/rules.ts";
import { readData, valueAt } from "../manifests.ts";
import { folderOf, libraryOf } from "./crates.ts";

const MODULE = /#\[(?:pyo3::)?pymodule\b(?:[^{;]*?\bname\s*=\s*"(\w+)"|[^{;]*?\b(?:fn|mod)\s+(\w+))/g;

const declaredIn = (path: string, project: Project): string[] =>
  [...(project.read(path) ?? "").matchAll(MODULE)].map(([, renamed, name]) => renamed ?? name ?? "");

/** A crate may get PyO3 through another, so one that has the name is read too. */
export function isPythonModule(name: string, project: Project): boolean {
  const libraries = project.memo("rust:libraries", (project) =>
    project.named("Cargo.toml").map((path) => libraryOf(folderOf(path), project)),
  );
  return (
    libraries.length > 0 &&
    (pythonModules(project).includes(name) ||
      libraries.some((each) => each.name === name && declaredIn(each.file, project).length > 0))
  );
}

/** The last part of each module's dotted name. */
function pythonModules(project: Project): string[] {
  return project.memo("rust:python modules", (project) => {
    const crates = project.named("Cargo.toml").filter((path) => /\bpyo3\b/.test(project.read(path) ?? ""));
    if (crates.length === 0) return [];
    const renamed = project.named("pyproject.toml").flatMap((path) => {
      const tool = valueAt(readData(project, path), "tool");
      const extensions = [valueAt(tool, "setuptools-rust", "ext-modules")].flat();
      return [valueAt(tool, "maturin", "module-name"), ...extensions.map((each) => valueAt(each, "target"))];
    });
    const libraries = crates.map((path) => libraryOf(folderOf(path), project));
    const declared = libraries.flatMap(({ file }) => declaredIn(file, project));
    return [...libraries.map(({ name }) => name), ...declared, ...renamed].flatMap((name) =>
      typeof name === "string" && name ? name.replace(/.*\./, "") : [],
    );
  });
}

/** The `.pyi` file that describes such a module to Python, if there is just one. */
export function pythonStub(project: Project): string | undefined {
  const stubs = new Set(
    pythonModules(project).flatMap((name) => [
      ...project.named(`${name}.pyi`),
      ...project.named("__init__.pyi").filter((path) => `/${path}`.endsWith(`/${name}/__init__.pyi`)),
    ]),
  );
  return stubs.size === 1 ? [...stubs][0] : undefined;
}
