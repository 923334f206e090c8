import { testing as java } from "../java/testing.ts";
import { inFolder, nearestManifests } from "../manifests.ts";
import { byFolder, inBatches, packageOf, type Selection, type Testing } from "../testing.ts";

const BUILD = /^build\.(sbt|mill|sc)$/;

/** sbt takes a pattern for a suite's qualified name. A whole file is taken to hold the suite of its name. */
function patternOf({ path, entries: [type] }: Selection): string {
  return `*${(type?.name ?? path.replace(/^.*\/|\.\w+$/g, "")).replace(/\W/g, "*")}`;
}

/** Most frameworks write tests as blocks in a class's body, so a file is run as a whole. */
export const testing: Testing = {
  isTest: java.isTest,
  isSuite: (path) => /(Tests?|Spec|Suite)\.scala$/.test(path),
  isSetUp: (entry) => java.isSetUp(entry) || /^(before|after)(Each|All)$|^withFixture$/.test(entry.name),
  settings: /(^|\/)project\/(build\.properties|[^/]+\.scala)$/,
  reflection: java.reflection,
  commands(tests, project) {
    const isOwn = ({ path }: Selection): boolean => nearestManifests(path, BUILD, project).length > 0;
    // Mill needs the name of a module, which only running the build would give.
    const own = byFolder(
      tests.filter(isOwn),
      (path) => packageOf(path, BUILD, project),
      (some, folder) =>
        project.has(inFolder(folder, "build.sbt"))
          ? inBatches(some.map(patternOf)).map((batch) => ["sbt", `testOnly ${batch.join(" ")}`])
          : [],
    );
    return [
      ...own,
      ...java.commands(
        tests.filter((each) => !isOwn(each)),
        project,
      ),
    ];
  },
};
