import { oneOf } from "../../syntax/hints/patterns.ts";
import { publicApi } from "../entry-points.ts";
import { folderOf, inFolder, nearestManifests } from "../manifests.ts";
import type { Roots } from "../roots.ts";
import { MANIFEST } from "./packages.ts";

export const roots: Roots = {
  // Other packages may import any file of `lib` outside `lib/src`. An application has `lib/main.dart` instead.
  entryPoints: (files, project) =>
    publicApi(
      files.filter(({ path }) => {
        const [manifest] = nearestManifests(path, MANIFEST, project);
        const lib = inFolder(folderOf(manifest ?? ""), "lib/");
        return manifest && path.startsWith(lib) && !path.startsWith(`${lib}src/`) && !project.has(`${lib}main.dart`);
      }),
    ),
  conventions: [
    { name: "main function", signatures: /^([\w<>]+ )?main\(/ },
    { name: "entry point pragma", decorators: /^pragma$/ },
  ],
  stubs: /\.(g|gen|gr|freezed|mapper|mocks|pb\w*)\.dart$/,
  testFiles: /_test\.dart$/,
  outsideBases: { callNothing: oneOf("Object Exception Error") },
  isExported: (name) => !name.startsWith("_") && !name.startsWith("<"),
};
