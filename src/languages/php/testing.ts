import { groupBy } from "../../graph/collections.ts";
import type { Project } from "../../syntax/rules.ts";
import { folderOf, inFolder } from "../manifests.ts";
import {
  asArgument,
  byFolder,
  hasDecorator,
  inBatches,
  isBelow,
  manifestSays,
  packageOf,
  type Selection,
  type Testing,
} from "../testing.ts";

const MANIFEST = /^composer\.json$/;

/** One command for each file, since PHPUnit takes several only in its newest versions. */
function argvs(tests: Selection[], folder: string, project: Project): string[][] {
  const isPest = manifestSays(inFolder(folder, "composer.json"), MANIFEST, /"pestphp\/pest"/, project);
  const runner = isPest ? "vendor/bin/pest" : "vendor/bin/phpunit";
  return [...groupBy(tests, ({ path }) => asArgument(path))].flatMap(([path, some]) => {
    const names = some.map(({ entries }) => (entries.at(-1)?.kind === "method" ? (entries.at(-1)?.name ?? "") : ""));
    if (names.includes("")) return [[runner, path]];
    return inBatches(names).map((batch) => [runner, "--filter", `/::(${batch.join("|")})\\b/`, path]);
  });
}

export const testing: Testing = {
  isTest: ({ inTests, entry }) =>
    inTests &&
    entry.kind === "method" &&
    !/\b(private|protected)\b/.test(entry.signature) &&
    (entry.name.startsWith("test") || hasDecorator(entry, /(^|[.\\])Test$/) || /@test\b/.test(entry.doc)),
  collects: ([type]) => !/\b(abstract|trait|interface)\b/.test(type?.signature ?? ""),
  isSuite: (path, calls) => path.endsWith("Test.php") && (calls.has("it") || calls.has("test")),
  isSetUp: (entry) =>
    /^(setUp|tearDown)\w*$/.test(entry.name) || hasDecorator(entry, /(^|[.\\])(Before|After)(Class)?$/),
  loadedFor: (path) => (/(^|\/)[tT]ests?\/(Pest|bootstrap)\.php$/.test(path) ? isBelow(folderOf(path)) : undefined),
  settings: /(^|\/)(composer\.lock|phpunit(\.dist)?\.xml(\.dist)?)$/,
  isHosted: (path, project) =>
    manifestSays(path, MANIFEST, /"(laravel\/framework|symfony\/framework-bundle)"/, project),
  reflection: /^(call_user_func(_array)?|method_exists)$/,
  commands: (tests, project) =>
    byFolder(
      tests,
      (path) => packageOf(path, MANIFEST, project),
      (some, folder) => argvs(some, folder, project),
    ),
};
