import { groupBy } from "../../graph/collections.ts";
import type { Project } from "../../syntax/rules.ts";
import { foldersAround, inFolder } from "../manifests.ts";
import {
  asArgument,
  byFolder,
  hasDecorator,
  inBatches,
  manifestSays,
  packageOf,
  type Selection,
  type Testing,
} from "../testing.ts";

const BUILD = /^(pom\.xml|build\.gradle(\.kts)?)$/;
const TEST = /(^|\.)(Test|(Parameterized|Repeated)Test|Test(Factory|Template)|Theory|Property)$/;
const SET_UP =
  /(^|\.)((Before|After)(Each|All|Class|Method|Test|Suite)?|(Class)?Rule|RegisterExtension|Parameters|DataProvider)$/;

/** A class, as a pattern that takes its nested classes too, and the method if only one is to run. */
function filterOf({ path, entries }: Selection): [type: string, method?: string] {
  const [type, method, ...deeper] = entries;
  const name = type?.name ?? path.replace(/^.*\/|\.\w+$/g, "");
  // Kotlin lets a method's name hold the marks that the filters use.
  return method?.kind === "method" && deeper.length === 0 && /^\w+$/.test(method.name)
    ? [name, method.name]
    : [`${name}*`];
}

/** The folder of the whole build: the outermost of Maven's modules, or the one with Gradle's settings. */
function buildOf(path: string, project: Project): string {
  const module = packageOf(path, BUILD, project);
  if (!project.has(inFolder(module, "pom.xml"))) {
    const has = (folder: string): boolean =>
      ["", ".kts"].some((end) => project.has(inFolder(folder, `settings.gradle${end}`)));
    return foldersAround(inFolder(module, "build")).find(has) ?? module;
  }
  const isAggregator = (folder: string): boolean => /<module>/.test(project.read(inFolder(folder, "pom.xml")) ?? "");
  return foldersAround(inFolder(module, "pom.xml")).findLast(isAggregator) ?? module;
}

function argvs(tests: Selection[], build: string, project: Project): string[][] {
  const has = (name: string): boolean => project.has(inFolder(build, name));
  const moduleOf = ({ path }: Selection): string =>
    packageOf(inFolder(build, path), BUILD, project).slice(build ? build.length + 1 : 0);
  return [...groupBy(tests, moduleOf)].flatMap(([module, some]) => {
    const filters = some.map(filterOf);
    if (has("pom.xml")) {
      // The modules that this one needs are built too, and have none of these tests.
      const within = module ? ["-pl", asArgument(module), "-am", "-Dsurefire.failIfNoSpecifiedTests=false"] : [];
      const batches = inBatches(filters.map((filter) => filter.join("#")));
      return batches.map((batch) => [has("mvnw") ? "./mvnw" : "mvn", "test", ...within, `-Dtest=${batch.join(",")}`]);
    }
    if (!["build.gradle", "build.gradle.kts"].some((name) => has(inFolder(module, name)))) return [];
    const within = module ? ["-p", asArgument(module)] : [];
    const batches = inBatches(filters.map((filter) => `--tests=${filter.join(".")}`));
    return batches.map((batch) => [has("gradlew") ? "./gradlew" : "gradle", ...within, "test", ...batch]);
  });
}

export const testing: Testing = {
  isTest: ({ inTests, entry }) =>
    hasDecorator(entry, TEST) || (inTests && /^public (final )?void test\w*\(\)/.test(entry.signature)),
  collects: ([type]) => !/\b(abstract|interface)\b/.test(type?.signature ?? ""),
  // Kotest and Spek write their tests as blocks in a class's constructor.
  isSuite: (path, calls) => /(Test|Spec)\.kt$/.test(path) && [...calls].some((name) => /^(\w+Spec|Spek)$/.test(name)),
  isSetUp: (entry) => hasDecorator(entry, SET_UP) || /^(setUp|tearDown)$/.test(entry.name),
  selectsFiles: false,
  settings:
    /(^|\/)(gradle\.(properties|lockfile)|libs\.versions\.toml|junit-platform\.properties|testng\.xml|\.mvn\/.+)$/,
  isHosted: (path, project) => manifestSays(path, BUILD, /springframework|spring-boot|quarkus|micronaut/, project),
  reflection: /^get(Declared)?Methods?$/,
  commands: (tests, project) =>
    byFolder(
      tests,
      (path) => buildOf(path, project),
      (some, build) => argvs(some, build, project),
    ),
};
