import type { Project } from "../../syntax/rules.ts";
import { publicApi, scripts } from "../entry-points.ts";
import { folderOf, foldersAround, inFolder, nearestManifests, readScript } from "../manifests.ts";
import type { RootFile, Roots } from "../roots.ts";

const gemsIn = (folder: string, project: Project): string[] =>
  readScript(project, inFolder(folder, "Gemfile"), "#").match(/(?<=\bgem[ (]["'])[\w-]+/g) ?? [];

/** `rspec-rails` and `net/http` put their code into `RSpec` and `Net`. */
const moduleOf = (library: string): string => library.replace(/[-./].*|_/g, "").toLowerCase();

/** The module of a gem or of something that the file requires, unless the repository is that library. */
function isLibraryClass(name: string, { path, hints }: RootFile, project: Project): boolean {
  const gems = project.memo(`ruby gems ${folderOf(path)}`, (seen) =>
    foldersAround(path).flatMap((folder) => gemsIn(folder, seen)),
  );
  const library = [...gems, ...hints.imports].find((each) => moduleOf(each) === name.toLowerCase());
  const top = library?.replace(/[-./].*/, "");
  return top !== undefined && project.named(`${top}.rb`).length === 0 && !path.includes(`lib/${top}/`);
}

export const roots: Roots = {
  entryPoints: (files, project) => [
    ...scripts(files.filter(({ path }) => !/(^|\/)(lib|app)\//.test(path))),
    ...publicApi(
      files.filter(({ path }) => /(^|\/)lib\//.test(path) && nearestManifests(path, /\.gemspec$/, project).length > 0),
    ),
  ],
  dependencies: gemsIn,
  isLibraryClass,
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
