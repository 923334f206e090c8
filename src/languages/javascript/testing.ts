import { groupBy } from "../../graph/collections.ts";
import type { Project } from "../../syntax/rules.ts";
import { folderOf, foldersAround, inFolder, readData, stringsIn, valueAt } from "../manifests.ts";
import { asArgument, byFolder, inBatches, isBelow, packageOf, type Testing } from "../testing.ts";

const SUITE = /[.-](test|spec)\.[cm]?[jt]sx?$/;
const SET_UP_FILE =
  /(^|\/)((jest|vitest|tests?)[.-]setup\w*|setup[.-]?([tT]ests?|[vV]itest|[jJ]est)\w*|global[.-]?([sS]etup|[tT]eardown))\.\w+$|(^|\/)_*tests?_*\/setup\.\w+$|(^|\/)__mocks__\//;

interface Runner {
  /** The package that provides it, and the base names of its settings. */
  package: string;
  settings: RegExp;
  argv: string[];
}

/** Of two in one folder, the first counts. */
const RUNNERS: Runner[] = [
  { package: "vitest", settings: /(^|\/)vitest\.(config|workspace)\./, argv: ["npx", "vitest", "run"] },
  { package: "jest", settings: /(^|\/)jest\.config\./, argv: ["npx", "jest", "--runTestsByPath"] },
  { package: "mocha", settings: /(^|\/)\.mocharc\./, argv: ["npx", "mocha"] },
  { package: "@playwright/test", settings: /(^|\/)playwright\.config\./, argv: ["npx", "playwright", "test"] },
];

/** The runner of the nearest folder that has its settings. Without any, that of the nearest package that depends on one. */
function runnerFor(path: string, project: Project): { folder: string; argv: string[] } | undefined {
  return project.memo(`runner ${folderOf(path)}`, () => {
    const manifest = (folder: string, ...keys: string[]): unknown =>
      valueAt(readData(project, inFolder(folder, "package.json")), ...keys);
    const isSetUp = (runner: Runner, folder: string): boolean =>
      project.filesIn(folder).some((each) => runner.settings.test(each)) ||
      manifest(folder, runner.package) !== undefined;
    const isDeclared = (runner: Runner, folder: string): boolean =>
      ["devDependencies", "dependencies"].some((key) => manifest(folder, key, runner.package) !== undefined);
    // A package often has browser tests in a folder of their own, beside its unit tests.
    const runners = /(^|\/)(e2e|playwright)\//.test(path) ? RUNNERS.toReversed() : RUNNERS;
    for (const applies of [isSetUp, isDeclared]) {
      for (const folder of foldersAround(path)) {
        const runner = runners.find((each) => isSetUp(each, folder) || isDeclared(each, folder));
        if (runner && applies(runner, folder)) return { folder, argv: runner.argv };
      }
    }
    const folder = foldersAround(path).find((each) =>
      stringsIn(manifest(each, "scripts")).some((script) => /\bnode\b.* --test\b/.test(script)),
    );
    return folder === undefined ? undefined : { folder, argv: ["node", "--test"] };
  });
}

export const testing: Testing = {
  // Tests are calls, and a function that a test file defines is a helper whatever its name.
  isTest: () => false,
  isSuite: (path, calls) => SUITE.test(path) || calls.has("describe") || calls.has("it") || calls.has("test"),
  isSetUp: () => false,
  loadedFor(path, project) {
    if (!SET_UP_FILE.test(path)) return undefined;
    return isBelow(runnerFor(path, project)?.folder ?? packageOf(path, /^package\.json$/, project));
  },
  settings:
    /(^|\/)((vite(st)?|jest|babel|playwright)\.(config|workspace)\.[\w.]+|\.(mocharc|babelrc|swcrc|nvmrc)(\.\w+)?|package-lock\.json|(yarn|bun)\.lockb?|pnpm-lock\.yaml)$/,
  compiledInto: (path) => (/(^|\/)jsx-(dev-)?runtime\.\w+$/.test(path) ? /\.[jt]sx$/ : undefined),
  linksStatically: "if imported",
  inertLibraries: /^(expect|vitest|vi|jest|console|Array|Object|JSON|String|Promise|(Weak)?(Map|Set))(\.|$)/,
  commands: (tests, project) =>
    [...groupBy(tests, ({ path }) => runnerFor(path, project)?.argv.join(" "))].flatMap(([runner, some]) =>
      runner === undefined
        ? []
        : byFolder(
            some,
            (path) => runnerFor(path, project)?.folder ?? "",
            (local) =>
              inBatches(local.map(({ path }) => asArgument(path))).map((paths) => [...runner.split(" "), ...paths]),
          ),
    ),
};
