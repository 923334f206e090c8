import { hasMark, publicApi } from "../entry-points.ts";
import { folderOf } from "../manifests.ts";
import type { Roots } from "../roots.ts";

export const roots: Roots = {
  entryPoints: (files) =>
    publicApi(files.filter((file) => !/(^|\/)internal\//.test(file.path) && !hasMark(file, "main package"))),
  conventions: [
    { name: "main function", mark: "main package", signatures: /^func main\(/ },
    { name: "go test", tests: true, files: /_test\.go$/, names: /^(Test|Benchmark|Example|Fuzz)/ },
    { name: "build tool", mark: "build tool", open: true },
    { name: "cgo", mark: "cgo", open: true },
  ],
  testFiles: /_test\.go$/,
  loadedWith: (path, project) =>
    project.filesIn(folderOf(path)).filter((each) => each.endsWith(".go") && !each.endsWith("_test.go")),
  variants: { scope: folderOf },
};
