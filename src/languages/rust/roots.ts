import type { Project } from "../../syntax/rules.ts";
import type { EntryPoint, RootFile, Roots } from "../roots.ts";
import { bracketed, oneOf, publicApi } from "../roots-shared.ts";
import { declaredRoots, folderOf, inFolder, packageOf } from "./crates.ts";

const TEST_MODULE = /^([ \t]*)#\[cfg\((?:all\()?test\b.*\s+(?:#\[.*\s+)*(?:pub\S* )?(?:mod|impl|fn)\b[^;{]*\{/gm;

const GATED_MODULE = /#\[(?:cfg|cfg_attr|path)\b[^\]]*\]\s*(?:#\[[^\]]*\]\s*)*(?:pub\S* )?mod \w+;/g;

function isInLibrary({ path }: RootFile, project: Project): boolean {
  const folder = packageOf(path, project);
  if (/(^|\/)(src\/bin\/|(main|build)\.rs$)/.test(path)) return false;
  const hasLibrary = /^\[lib\]/m.test(project.read(inFolder(folder, "Cargo.toml")) ?? "");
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
  const gates = files.flatMap(({ text }) => [
    ...(text.match(GATED_MODULE) ?? []),
    ...bracketed(text, /\bcfg_\w+!\s*\{/g).map((span) => text.slice(...span)),
  ]);
  const names = new Set(gates.flatMap((gate) => gate.match(/(?<=\bmod )\w+(?=;)|\w+(?=\.rs")/g) ?? []));
  names.delete("mod");
  return files.filter(({ path }) => path.split(/\/|\.rs$/).some((part) => names.has(part)));
}

export const roots: Roots = {
  manifests: ["Cargo.toml"],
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
      decorators: oneOf(`no_mangle export_name unsafe used proc_macro\\w* wasm_bindgen pyfunction pymodule napi
        global_allocator panic_handler ctor`),
    },
  ],
  testFiles: /(^|\/)tests(\/[^/]+)?\.rs$/,
  // The compiler takes a leading underscore to mean that a definition is there only to be checked.
  special: /^_/,
  ambient: /\btrait \w+\s*:\s*(\w+::)*(Send|Sync|Unpin|\w*UnwindSafe)\b/,
  textual: "definitions",
  conditional,
  inert: oneOf(`derive cfg cfg_attr allow expect warn deny inline cold must_use doc deprecated repr non_exhaustive
    track_caller macro_export serde default error skip instrument async_trait`),
  // A trait from outside calls only the methods of its own `impl` block, and those name it.
  plainBases: /^/,
  quotedCode: (text) => bracketed(text, /\b(?:(?:parse_)?quote(?:_spanned)?!|macro_rules!\s*\w+)\s*[([{]/g),
  testSpans: (text) =>
    [...text.matchAll(TEST_MODULE)].map(({ index, 1: indent }) => {
      const end = text.indexOf(`\n${indent}}`, index);
      return [index, end < 0 ? text.length : end];
    }),
};
