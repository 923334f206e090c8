import { oneOf } from "../../syntax/hints/patterns.ts";
import type { Project } from "../../syntax/rules.ts";
import { hasMark, scripts } from "../entry-points.ts";
import type { EntryPoint, RootFile, Roots } from "../roots.ts";
import { asObject, folderOf } from "./files.ts";
import { packageEntryPoints, sourceOf } from "./packages.ts";
import { manifestIn, packagesAround } from "./workspaces.ts";

const SCRIPT = /\.[cm]?[jt]sx?$/;

const conventions: Roots["conventions"] = [
  {
    name: "Vite, Vitest, Jest or other tool settings",
    files: /(^|\/)([^/]+\.(config|conf|workspace)(\.\w+)?|\.\w+rc|[gG](ulp|runt)file)\.[cm]?[jt]s$|(^|\/)\.\w+\//,
    open: true,
  },
  { name: "script", mark: "script" },
  { name: "migration", files: /(^|\/)(migrations|seeds|seeders)\/[^/]+$/, open: true },
];

function declared(project: Project): EntryPoint[] {
  return project.named("package.json").flatMap((manifest) => {
    const { modules, programs } = packageEntryPoints(project, manifest);
    const open = manifestIn(project, folderOf(manifest)).private === true ? "exports" : "api";
    return [
      ...programs.map((path) => ({ path, reason: `bin of ${manifest}` })),
      ...modules.map((path): EntryPoint => ({ path, open, reason: `entry point of ${manifest}` })),
    ];
  });
}

export const roots: Roots = {
  variants: { scope: (path) => path.replace(/(\.(ios|android|native|web|macos|windows))?\.[cm]?[jt]sx?$/, "") },
  entryPoints(files, project) {
    const entries = declared(project);
    const packageOf = (path: string): string | undefined => packagesAround(project, folderOf(path))[0];
    const entered = new Set(entries.map(({ path }) => packageOf(path)));
    // Where a package says how it is entered, a stray file among its sources is no script.
    const isStray = ({ path }: RootFile): boolean => /(^|\/)(src|lib)\//.test(path) && entered.has(packageOf(path));
    const isLoose = (file: RootFile): boolean => !hasMark(file, "module") || !/(^|\/)(src|lib|app)\//.test(file.path);
    const candidates = files.filter((file) => !/\.(vue|svelte)$/.test(file.path) && !isStray(file) && isLoose(file));
    return [...entries, ...scripts(candidates)];
  },
  conventions,
  testFiles: /[.-](test|spec)\.[cm]?[jt]sx?$/,
  dependencies: (folder, project) =>
    Object.entries(manifestIn(project, folder)).flatMap(([key, value]) =>
      /[dD]ependencies$/.test(key) ? Object.keys(asObject(value)) : [],
    ),
  stubs: /\.d\.[cm]?ts$/,
  outsideBases: { callNothing: oneOf("\\w*Error Object") },
  isExported: () => true,
  fileNames: {
    sourceOf: (project, folder, written) => (SCRIPT.test(written) ? sourceOf(project, folder, written) : undefined),
    served: SCRIPT,
  },
};
