import { publicApi } from "../entry-points.ts";
import { roots as java } from "../java/roots.ts";
import { nearestManifests, readScript } from "../manifests.ts";
import type { Roots } from "../roots.ts";

const BUILD = /^build\.(sbt|mill|sc)$/;
const PUBLISHES = /\b(PublishModule|publishTo|pomSettings|scmInfo|developers|tlBaseVersion|mimaPreviousArtifacts)\b/;

/** Maven and Gradle build Scala too, so Java's rules hold. */
export const roots: Roots = {
  ...java,
  entryPoints: (files, project) => [
    ...java.entryPoints(files, project),
    ...publicApi(
      files.filter(({ path }) =>
        nearestManifests(path, BUILD, project).some((each) => PUBLISHES.test(readScript(project, each, "//"))),
      ),
    ),
  ],
  conventions: [
    ...java.conventions,
    { name: "main function", signatures: /\bdef main\s*\(/ },
    { name: "main function", decorators: /^main$/ },
    {
      name: "application object",
      signatures: /\bobject \w+ (extends|.* with) \S*(App|Main\w*|Simple|Default)\b/,
      open: true,
    },
    { name: "script", files: /\.sc$|(^|\/)project\/[^/]+\.scala$/, open: true },
    {
      name: "test suite",
      tests: true,
      signatures: /^(?!abstract|trait).* extends \S*(Suite|Spec\w*|Properties)\b/,
      open: true,
    },
  ],
  testFiles: /(Tests?|Spec|Suite)\.scala$/,
};
