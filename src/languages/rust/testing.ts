import { groupBy } from "../../graph/collections.ts";
import type { Project } from "../../syntax/rules.ts";
import { inFolder } from "../manifests.ts";
import { byFolder, hasDecorator, inBatches, packageOf, type Selection, type Testing } from "../testing.ts";

const TEST = /(^|[.:])(test|rstest|test_case|quickcheck|wasm_bindgen_test)$/;

/** The option that builds only the test program that holds a file, where its path shows that. */
function targetOf(path: string, crate: string, project: Project): string {
  const name = /^tests\/([\w-]+)(\.rs$|\/)/.exec(path)?.[1];
  const has = (file: string): boolean => project.has(inFolder(crate, file));
  if (name && (path === `tests/${name}.rs` || has(`tests/${name}/main.rs`)) && !has("tests/main.rs")) {
    // A manifest that lists its test programs may make modules of these files.
    return /^\s*(autotests\s*=\s*false|\[\[test\]\])/m.test(project.read(inFolder(crate, "Cargo.toml")) ?? "")
      ? "--tests"
      : `--test=${name}`;
  }
  return "--tests";
}

/** A filter matches any test whose path holds it, so namesakes run too. */
function argvs(tests: Selection[], crate: string, project: Project): string[][] {
  return [...groupBy(tests, ({ path }) => targetOf(path, crate, project))].flatMap(([target, some]) => {
    const names = some.map(({ entries }) => (entries.at(-1)?.kind === "function" ? (entries.at(-1)?.name ?? "") : ""));
    if (names.includes("")) return [["cargo", "test", target]];
    return inBatches(names).map((batch) => ["cargo", "test", target, "--", ...batch]);
  });
}

export const testing: Testing = {
  isTest: ({ entry }) => hasDecorator(entry, TEST),
  isSetUp: (entry) => hasDecorator(entry, /(^|[.:])(fixture|ctor)$/),
  selectsFiles: false,
  settings: /(^|\/)(Cargo\.lock|build\.rs|rust-toolchain(\.toml)?|\.cargo\/config(\.toml)?)$/,
  linksStatically: true,
  commands: (tests, project) =>
    byFolder(
      tests,
      (path) => packageOf(path, /^Cargo\.toml$/, project),
      (some, crate) => argvs(some, crate, project),
    ),
};
