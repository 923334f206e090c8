import { oneOf } from "../../syntax/hints/patterns.ts";
import type { Project } from "../../syntax/rules.ts";
import { publicApi } from "../entry-points.ts";
import { readData, valueAt } from "../manifests.ts";
import type { EntryPoint, RootFile, Roots } from "../roots.ts";
import { declaredRoots, folderOf, inFolder, packageOf } from "./crates.ts";

function isInLibrary({ path }: RootFile, project: Project): boolean {
  const folder = packageOf(path, project);
  if (/(^|\/)(src\/bin\/|(main|build)\.rs$)/.test(path)) return false;
  const hasLibrary = valueAt(readData(project, inFolder(folder, "Cargo.toml")), "lib") !== undefined;
  return hasLibrary || project.has(inFolder(folder, "src/lib.rs"));
}

function targets(project: Project): EntryPoint[] {
  return project
    .named("Cargo.toml")
    .flatMap((manifest) =>
      declaredRoots(folderOf(manifest), project).map((path) => ({ path, reason: `target of ${manifest}` })),
    );
}

/** The files of modules that are declared under `#[cfg]`, with a `#[path]`, or inside a macro such as `cfg_if!`. */
function conditional(files: RootFile[]): RootFile[] {
  const names = new Set(files.flatMap(({ hints }) => hints.marks["conditional module"] ?? []));
  return files.filter(({ path }) => path.split(/\/|\.rs$/).some((part) => names.has(part)));
}

export const roots: Roots = {
  entryPoints: (files, project) => [
    ...targets(project),
    ...publicApi(files.filter((file) => isInLibrary(file, project))),
  ],
  conventions: [
    { name: "main function", signatures: /\bfn main\(/ },
    { name: "Cargo test", tests: true, decorators: oneOf("test bench rstest test_case quickcheck wasm_bindgen_test") },
    { name: "Cargo fuzz target", tests: true, files: /(^|\/)fuzz_targets\// },
    {
      name: "exported symbol",
      decorators: oneOf(`no_mangle export_name unsafe used proc_macro\\w* wasm_bindgen pyfunction pyclass pymodule napi
        global_allocator panic_handler ctor`),
    },
  ],
  testFiles: /(^|\/)tests(\/[^/]+)?\.rs$/,
  // A trait from outside calls only the methods of its own `impl` block, and those name it.
  outsideBases: { callNothing: /^/ },
  variants: { conditional },
};
