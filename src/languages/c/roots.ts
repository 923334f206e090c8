import type { Project } from "../../syntax/rules.ts";
import { publicApi } from "../entry-points.ts";
import { readScript } from "../manifests.ts";
import type { RootFile, Roots } from "../roots.ts";

const BUILD_FILES = ["Makefile", "GNUmakefile", "Makefile.am", "Makefile.in", "CMakeLists.txt", "meson.build"];
/** How Automake, CMake, Meson and a plain recipe install headers. */
const INSTALLS = /include_HEADERS\b.*|(PUBLIC_HEADERS?\b|\binstall(_headers)?\s*\()[^)]*|^\t.*\binstall.*/gim;

function publicHeaders(files: RootFile[], project: Project): RootFile[] {
  const builds = BUILD_FILES.flatMap((name) => project.named(name)).map((path) => readScript(project, path, "#"));
  const rules = builds.flatMap((text) => text.replace(/\\\r?\n/g, " ").match(INSTALLS) ?? []);
  const installed = new Set(rules.flatMap((rule) => rule.match(/[\w.+-]+\.h(h|pp|xx)?\b/g) ?? []));
  return files.filter(({ path }) => /(^|\/)include\//.test(path) || installed.has(path.replace(/.*\//, "")));
}

/** C++ shares them. */
export const roots: Roots = {
  entryPoints: (files, project) => publicApi(publicHeaders(files, project)),
  conventions: [
    { name: "main function", names: /^(w?main|w?WinMain|DllMain|_start|LLVMFuzzer\w+)$/ },
    { name: "exported symbol", names: /^(PyInit_|Init_|luaopen_|Java_|JNI_On)/ },
    {
      name: "exported symbol",
      signatures: /\b[A-Z_]*(EXPORT|_API)\b|dllexport|__attribute__\s*\(\((constructor|destructor|used)|extern "C"/,
      open: true,
    },
    { name: "test macro", tests: true, decorators: /TEST|BENCHMARK|SCENARIO/ },
  ],
  testFiles: /_(unit)?test\.c(c|pp)$/,
  variants: { scope: () => "" },
};
