import { oneOf } from "../../syntax/hints/patterns.ts";
import type { Project } from "../../syntax/rules.ts";
import { classOfFile, publicApi } from "../entry-points.ts";
import { nearestManifests, readElements } from "../manifests.ts";
import type { Roots } from "../roots.ts";

function buildsApplication(manifest: string, project: Project): boolean {
  return readElements(project, manifest).some((element) =>
    element.name === "OutputType"
      ? /^(Win)?Exe/i.test(element.text.trim())
      : /^Microsoft\.NET\.Sdk\.(Web|Worker|BlazorWebAssembly)/i.test(element.attributes.Sdk ?? ""),
  );
}

function isInLibrary(path: string, project: Project): boolean {
  const manifests = nearestManifests(path, /\.csproj$/, project);
  return manifests.length > 0 && !manifests.some((each) => buildsApplication(each, project));
}

export const roots: Roots = {
  entryPoints: (files, project) => publicApi(files.filter(({ path }) => isInLibrary(path, project))),
  conventions: [
    { name: "main function", signatures: /\bstatic\b.* Main\s*\(/ },
    { name: "top-level program", files: /(^|\/)Program\.cs$/ },
    { name: "assembly settings", mark: "assembly settings" },
    { name: "compiler support", mark: "compiler support", names: /^/ },
  ],
  testFiles: /Tests?\.cs$/,
  outsideBases: { callNothing: oneOf("[oO]bject \\w*Exception Attribute I(Async)?Disposable") },
  fileNames: { qualified: classOfFile },
};
