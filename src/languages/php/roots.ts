import type { Project } from "../../syntax/rules.ts";
import { classOfFile, publicApi, scripts } from "../entry-points.ts";
import { inFolder, nearestManifests, readData, valueAt } from "../manifests.ts";
import type { Roots } from "../roots.ts";

function isInLibrary(path: string, project: Project): boolean {
  const [manifest] = nearestManifests(path, /^composer\.json$/, project);
  return manifest !== undefined && valueAt(readData(project, manifest), "type") !== "project";
}

export const roots: Roots = {
  entryPoints: (files, project) => [
    ...scripts(files),
    ...publicApi(files.filter(({ path }) => isInLibrary(path, project))),
  ],
  dependencies: (folder, project) =>
    ["require", "require-dev"].flatMap((key) =>
      Object.keys(valueAt(readData(project, inFolder(folder, "composer.json")), key) ?? {}),
    ),
  conventions: [
    { name: "script", files: /(^|\/)(index\.php|\.[^/]+|(public|config|routes|bootstrap)\/.*)$|\.blade\.php$/ },
  ],
  testFiles: /Test\.php$/,
  outsideBases: { callNothing: /Exception$/ },
  fileNames: { qualified: classOfFile },
};
