import type { Project } from "../../syntax/rules.ts";
import type { Convention, EntryPoint, RootFile, Roots } from "../roots.ts";
import { bracketed, folderOf, oneOf, scripts } from "../roots-shared.ts";
import { packageEntryPoints } from "./packages.ts";
import { manifestIn, packagesAround } from "./workspaces.ts";

const dependsOn = (names: string): RegExp => new RegExp(`"(${names})"\\s*:`);
const NEXT = dependsOn("next");

const conventions: Convention[] = [
  {
    name: "Vite, Vitest, Jest or other tool settings",
    files: /(^|\/)([^/]+\.(config|conf|workspace)(\.\w+)?|\.\w+rc|[gG](ulp|runt)file)\.[cm]?[jt]s$|(^|\/)\.\w+\//,
    open: true,
  },
  { name: "Vitest or Jest", tests: true, files: /(^|\/)((jest|vitest)[.-]setup|setupTests)\.\w+$/, open: true },
  { name: "script", text: /\brequire\.main\s*===?\s*module\b|\bimport\.meta\.main\b/ },
  { name: "Vite", manifest: dependsOn("vite|react-scripts|@angular/core"), files: /(^|\/)src\/(main|index)\.[jt]sx?$/ },
  { name: "Next.js", manifest: NEXT, files: /(^|\/)pages\//, open: true },
  {
    name: "Next.js",
    manifest: NEXT,
    files:
      /(^|\/)app\/(.*\/)?(page|layout|route|loading|(global-)?(error|not-found)|template|default|forbidden|unauthorized|sitemap|robots|manifest|(apple-)?icon|(opengraph|twitter)-image)\.\w+$/,
    open: true,
  },
  {
    name: "Next.js",
    manifest: NEXT,
    files: /(^|\/)(middleware|proxy|instrumentation(-client)?|mdx-components)\.\w+$/,
    open: true,
  },
  {
    name: "Nuxt",
    manifest: dependsOn("nuxt"),
    files: /(^|\/)((pages|layouts|components|composables|middleware|plugins|server|utils)\/|(app|error)\.vue$)/,
    open: true,
  },
  {
    name: "SvelteKit",
    manifest: dependsOn("@sveltejs/kit"),
    files: /(^|\/)(\+[^/]+|src\/(hooks[^/]*|params\/[^/]+|service-worker\.\w+))$/,
    open: true,
  },
  {
    name: "Remix, React Router, Astro or Expo",
    manifest: dependsOn("@remix-run/\\w+|@react-router/dev|astro|expo-router"),
    files: /(^|\/)(app\/(routes\/|(root|routes|entry\.\w+)\.\w+$)|src\/pages\/)/,
    open: true,
  },
  {
    name: "NestJS",
    manifest: dependsOn("@nestjs/\\w+"),
    decorators: oneOf("Get Post Put Patch Delete All Query Mutation Cron OnEvent (Message|Event)Pattern"),
  },
  { name: "NestJS", manifest: dependsOn("@nestjs/\\w+"), files: /(^|\/)src\/main\.ts$/ },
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
  manifests: ["package.json"],
  entryPoints(files, project) {
    const entries = declared(project);
    const packageOf = (path: string): string | undefined => packagesAround(project, folderOf(path))[0];
    const entered = new Set(entries.map(({ path }) => packageOf(path)));
    // Where a package says how it is entered, a stray file among its sources is no script.
    const isStray = ({ path }: RootFile): boolean => /(^|\/)(src|lib)\//.test(path) && entered.has(packageOf(path));
    const isModule = ({ text }: RootFile): boolean => /^export\s+(?!\{\s*\})|^(module\.)?exports\b/m.test(text);
    const isLoose = (file: RootFile): boolean => !isModule(file) || !/(^|\/)(src|lib|app)\//.test(file.path);
    const candidates = files.filter((file) => !/\.(vue|svelte)$/.test(file.path) && !isStray(file) && isLoose(file));
    return [...entries, ...scripts(candidates)];
  },
  conventions,
  testFiles: /[.-](test|spec)\.[cm]?[jt]sx?$/,
  special:
    /^(constructor|Window|ProcessEnv|ImportMeta(Env)?|toString|toJSON|valueOf|then|\[.*|Symbol\..*|_(read|writev?|transform|flush|final|destroy|construct)|(dis)?connectedCallback|attributeChangedCallback|ng(On|After|Do)[A-Z]\w+)$/,
  reflected: /^(next|return|throw|handleEvent|dispose)$/,
  inert: oneOf("deprecated override readonly Injectable"),
  plainBases: oneOf("\\w*Error Object"),
  structural: /^(export |declare |default )*(interface|type) /,
  ambient: /^declare /,
  stubs: /\.d\.[cm]?ts$/,
  augmentations: (text) => bracketed(text, /^[ \t]*declare (?:global|module ["'].*?["'])\s*\{/gm),
  isExported: () => true,
};
