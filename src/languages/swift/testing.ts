import { inFolder } from "../manifests.ts";
import { byFolder, hasDecorator, inBatches, packageOf, type Selection, type Testing } from "../testing.ts";
import { MANIFEST } from "./targets.ts";

/** A test's name is `Module.Type/method`, and a filter is a pattern for part of it. */
function filterOf({ path, entries }: Selection): string {
  const names = entries.at(-1)?.localId.replace(/#\d+/g, "").split(".") ?? [path.replace(/^.*\/|\.\w+$/g, "")];
  return `--filter=${names.map((name) => name.replace(/\W/g, ".")).join("/")}`;
}

export const testing: Testing = {
  isTest: ({ inTests, entry }) =>
    hasDecorator(entry, /^Test$/) ||
    (inTests && entry.kind === "method" && /^(?!.*\b(static|private)\b).*\bfunc test\w*\(\)/.test(entry.signature)),
  isSetUp: ({ name }) => /^((setUp|tearDown)(WithError)?|init|deinit)$/.test(name),
  selectsFiles: false,
  settings: /(^|\/)Package\.resolved$|\.xctestplan$/,
  reflection: /^(perform|NSSelectorFromString)$/,
  // The tests of an Xcode project need a scheme and a destination, which its files do not settle.
  commands: (tests, project) =>
    byFolder(
      tests,
      (path) => packageOf(path, /^Package\.swift$/, project),
      (some, folder) =>
        project.has(inFolder(folder, MANIFEST))
          ? inBatches(some.map(filterOf)).map((batch) => ["swift", "test", ...batch])
          : [],
    ),
};
