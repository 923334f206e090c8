import type { Framework } from "../../../syntax/framework.ts";
import type { Project } from "../../../syntax/rules.ts";
import { folderOf, join } from "../files.ts";
import { pathInPackage } from "./file-routes.ts";

const IN_APP = ["composables", "utils", "stores"].flatMap((name) => [name, `app/${name}`]);

/** The files whose exports Nuxt imports by itself. The server has its own, and shares one folder with the app. */
function autoImported(path: string, project: Project): string[] {
  const inside = pathInPackage(path, project, "nuxt");
  if (inside === undefined) return [];
  const folders = [...(inside.startsWith("server/") ? ["server/utils"] : IN_APP), "shared/utils"];
  const home = path.slice(0, -inside.length);
  return folders.flatMap((folder) => project.filesIn(join(home, folder))).filter((each) => /\.m?[jt]s$/.test(each));
}

export const nuxt: Framework = {
  name: "Nuxt",
  dependency: /^nuxt$/,
  conventions: [
    {
      files: /(^|\/)((pages|layouts|components|composables|middleware|plugins|server|utils)\/|(app|error)\.vue$)/,
      open: true,
    },
  ],
  implicitImports: (_, path, project) =>
    project.memo(`nuxt imports ${folderOf(path)}`, (seen) => autoImported(path, seen)),
};
