import { groupBy } from "../../graph/collections.ts";
import { oneOf } from "../../syntax/hints/patterns.ts";
import { folderOf } from "../manifests.ts";
import { byFolder, inBatches, packageOf, type Selection, type Testing } from "../testing.ts";

const TEST = /^(Test|Fuzz|Example)(\P{Ll}|$)/u;

function argvs(tests: Selection[]): string[][] {
  return [...groupBy(tests, ({ path }) => folderOf(path))].flatMap(([folder, some]) => {
    const command = ["go", "test", `./${folder}`];
    const names = some.map(({ entries: [entry] }) => (entry?.kind === "function" ? entry.name : ""));
    // The methods of a suite are run by a test whose name is not known.
    if (names.includes("")) return [command];
    return inBatches(names).map((batch) => [...command, "-run", `^(${batch.join("|")})$`]);
  });
}

export const testing: Testing = {
  isTest: ({ path, entry }) => path.endsWith("_test.go") && TEST.test(entry.name) && entry.name !== "TestMain",
  isSetUp: ({ name }) => /^(TestMain|(Setup|TearDown)(Suite|Test|SubTest)|(Before|After)Test)$/.test(name),
  // The test files of a package are compiled into one program.
  loadedFor: (path) => (path.endsWith("_test.go") ? (test) => folderOf(test) === folderOf(path) : undefined),
  selectsFiles: false,
  settings: /(^|\/)(go\.work\.sum|vendor\/modules\.txt)$/,
  reflection: /^MethodByName$/,
  libraryMethods:
    oneOf(`(Read|Write)(At|From|To|Byte|Rune|String|Header|Dir|File)? Close Seek Flush Hijack RoundTrip Header
    Accept Dial(Context)? Open Stat Scan Value Set Push Pop Lock Unlock Deadline Done Err Timeout Handle Enabled LogValue`),
  linksStatically: true,
  inertLibraries:
    /^(append|panic|(sync|container|context|slices|maps|fmt|log|errors|encoding|testing|github\.com\/stretchr\/testify)([./].*)?)$/,
  typeChecks: ({ marks }) => marks["type check"]?.map(Number) ?? [],
  commands: (tests, project) => byFolder(tests, (path) => packageOf(path, /^go\.mod$/, project), argvs),
};
