import type { Project } from "../../syntax/rules.ts";
import { folderOf, foldersAround, inFolder } from "../manifests.ts";
import {
  asArgument,
  byFolder,
  hasDecorator,
  inBatches,
  isBelow,
  manifestSays,
  namesOf,
  packageOf,
  type Selection,
  type Testing,
} from "../testing.ts";

const PROJECT = /^(pyproject\.toml|setup\.(py|cfg)|pytest\.(ini|toml)|tox\.ini|manage\.py)$/;
const DECLARATIONS = /^(pyproject\.toml|setup\.(py|cfg)|tox\.ini|Pipfile|.*requirements.*\.txt)$/;
const TEST_FILE = /(^|\/)(test[^/]*|[^/]*_tests?)\.py$/;
const FIXTURE = /(^|\.)fixture$/;
const SET_UP = /^((async)?([sS]etUp|[tT]earDown)\w*|(setup|teardown)(_[a-z]+)?|pytest_\w+|pytestmark|load_tests)$/;

function usesPytest(tests: Selection[], folder: string, project: Project): boolean {
  // unittest finds only methods of a class with a base.
  if (tests.some(({ entries: [first] }) => first && !/^class \w+\(.+\)/.test(first.signature))) return true;
  return tests.some((test) => {
    const path = inFolder(folder, test.path);
    const hasOwnFile = (each: string): boolean =>
      ["conftest.py", "pytest.ini", "pytest.toml"].some((name) => project.has(inFolder(each, name)));
    return foldersAround(path).some(hasOwnFile) || manifestSays(path, DECLARATIONS, /\bpytest\b/, project);
  });
}

function argvs(tests: Selection[], folder: string, project: Project): string[][] {
  if (usesPytest(tests, folder, project)) {
    const ids = tests.map((test) => [asArgument(test.path), ...namesOf(test)].join("::"));
    return inBatches(ids).map((some) => ["python", "-m", "pytest", ...some]);
  }
  const runner = project.has(inFolder(folder, "manage.py")) ? ["manage.py", "test"] : ["-m", "unittest"];
  const labels = tests.map((test) => [...test.path.replace(/\.py$/, "").split("/"), ...namesOf(test)].join("."));
  return inBatches(labels.map(asArgument)).map((some) => ["python", ...runner, ...some]);
}

export const testing: Testing = {
  isTest: ({ path, inTests, entry }) =>
    entry.name.startsWith("test") &&
    inTests &&
    (entry.kind === "method" || TEST_FILE.test(path)) &&
    !hasDecorator(entry, FIXTURE),
  collects: (lineage) =>
    lineage[0]?.name.startsWith("Test") || lineage.some(({ signature }) => /\(.*Test(Case)?\w*\b/.test(signature)),
  isSetUp: ({ name }) => SET_UP.test(name),
  isFixture: (entry) => hasDecorator(entry, FIXTURE),
  loadedFor: (path) => (/(^|\/)conftest\.py$/.test(path) ? isBelow(folderOf(path)) : undefined),
  settings:
    /(^|\/)(\.?pytest\.(ini|toml)|tox\.ini|Pipfile(\.lock)?|(uv|poetry|pdm)\.lock|\.python-version|requirements\/[^/]+\.txt)$/,
  isHosted: (path, project) =>
    foldersAround(path).some((folder) => project.has(inFolder(folder, "manage.py"))) ||
    manifestSays(path, DECLARATIONS, /(^|["'\s])django([<>=~!"'\s[]|$)/im, project),
  reflection: /^(getattr|methodcaller|attrgetter|getmembers|vars|globals)$/,
  inertLibraries:
    /^(builtins\.)?(isinstance|issubclass|super|type|print|repr|str|list|dict|set|tuple|typing|pytest)(\.|$)/,
  commands: (tests, project) =>
    byFolder(
      tests,
      (path) => packageOf(path, PROJECT, project),
      (some, folder) => argvs(some, folder, project),
    ),
};
