import { publicApi, scripts } from "../entry-points.ts";
import { inFolder, nearestManifests, readScript } from "../manifests.ts";
import type { Roots } from "../roots.ts";

export const roots: Roots = {
  entryPoints: (files, project) => [
    ...scripts(files.filter(({ path }) => !/(^|\/)(lib|app)\//.test(path))),
    ...publicApi(
      files.filter(({ path }) => /(^|\/)lib\//.test(path) && nearestManifests(path, /\.gemspec$/, project).length > 0),
    ),
  ],
  dependencies: (folder, project) =>
    readScript(project, inFolder(folder, "Gemfile"), "#").match(/(?<=\bgem[ (]["'])[\w-]+/g) ?? [],
  conventions: [
    { name: "script", mark: "script" },
    { name: "Rake", files: /\.rake$/ },
  ],
  testFiles: /_(spec|test)\.rb$/,
  outsideBases: {
    callNothing: /(Error|Exception|Object|Comparable|Enumerable|Singleton|Forwardable)$/,
    trackSubclasses: true,
  },
};
