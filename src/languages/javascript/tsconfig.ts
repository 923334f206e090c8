import type { Project } from "../../syntax/rules.ts";
import {
  ancestors,
  asObject,
  asString,
  asStrings,
  fillPattern,
  findVariant,
  firstFound,
  folderOf,
  join,
  matchPattern,
  readJson,
} from "./files.ts";
import { findPackages, splitSpecifier } from "./workspaces.ts";

/** What a tsconfig says about modules, with `extends` applied. Folders are paths from the root. */
export interface Config {
  baseUrl?: string;
  outDir?: string;
  declarationDir?: string;
  rootDir?: string;
  moduleSuffixes?: string[];
  paths?: { folder: string; table: Record<string, unknown> };
}

const FOLDER_OPTIONS = ["baseUrl", "outDir", "declarationDir", "rootDir"] as const;
const CONFIG_DIR = /^\$\{configDir\}/;

/** `home` is the folder of the config that the chain of `extends` began in. */
function readConfig(project: Project, path: string, home: string, seen: Set<string>): Config {
  if (seen.has(path)) return {};
  seen.add(path);
  const folder = folderOf(path);
  const json = readJson(project, path);
  const config: Config = {};
  for (const specifier of asStrings(json.extends)) {
    const base = findConfig(project, specifier, folder);
    if (base) Object.assign(config, readConfig(project, base, home, seen));
  }
  const options = asObject(json.compilerOptions);
  for (const option of FOLDER_OPTIONS) {
    const value = asString(options[option]);
    if (value !== undefined)
      config[option] = join(CONFIG_DIR.test(value) ? home : folder, value.replace(CONFIG_DIR, ""));
  }
  if (options.paths) config.paths = { folder, table: asObject(options.paths) };
  if (options.moduleSuffixes) config.moduleSuffixes = asStrings(options.moduleSuffixes);
  return config;
}

function findConfig(project: Project, specifier: string, folder: string): string | undefined {
  const [name, subpath] = splitSpecifier(specifier);
  const home = specifier.startsWith(".") ? undefined : findPackages(project, name, folder)[0];
  const path = home === undefined ? join(folder, specifier) : join(home, subpath);
  return [join(path, "tsconfig.json"), path, `${path}.json`].find((each) => project.read(each) !== undefined);
}

/** The configs of a folder: its tsconfig or jsconfig, then those that it references. */
export function configsIn(project: Project, folder: string): Config[] {
  return project.memo(`javascript configs ${folder}`, (files) => {
    const path = ["tsconfig.json", "jsconfig.json"].map((name) => join(folder, name)).find((each) => files.has(each));
    if (!path) return [];
    const references = [readJson(files, path).references].flat().flatMap((each) => asStrings(asObject(each).path));
    const referenced = references.flatMap((each) => findConfig(files, `./${each}`, folder) ?? []);
    // A referenced project in a folder of its own has its own files, and its aliases do not hold here.
    const paths = [path, ...referenced.filter((each) => folderOf(each) === folder)];
    return paths.map((each) => readConfig(files, each, folder, new Set()));
  });
}

/** What bundlers try for React Native. Any one platform's file shows what the module offers. */
const PLATFORM_SUFFIXES = ["", ".native", ".ios", ".android", ".web"];

/** What may stand between a module's name and its extension, for the imports of a folder, in the order of choice. */
export function moduleSuffixes(project: Project, from: string): string[] {
  const home = ancestors(from).find((folder) => configsIn(project, folder).length > 0);
  const configs = home === undefined ? [] : configsIn(project, home);
  return firstFound(configs, (config) => config.moduleSuffixes) ?? PLATFORM_SUFFIXES;
}

/** Resolves a specifier by the `paths` and `baseUrl` of the nearest config. */
export function resolveAlias(
  project: Project,
  specifier: string,
  from: string,
  find: (path: string) => string | undefined,
): string | undefined {
  const home = ancestors(from).find((folder) => configsIn(project, folder).length > 0);
  if (home === undefined) return undefined;
  return firstFound(configsIn(project, home), ({ paths, baseUrl }) => {
    const [targets, star = ""] = (paths && matchPattern(paths.table, specifier)) ?? [];
    const aliased = firstFound(asStrings(targets), (target) => {
      const folder = CONFIG_DIR.test(target) ? home : (baseUrl ?? paths?.folder ?? home);
      return find(join(folder, fillPattern(target.replace(CONFIG_DIR, ""), star)));
    });
    return (
      aliased ??
      (baseUrl === undefined
        ? undefined
        : findVariant(project, join(baseUrl, specifier), moduleSuffixes(project, from)))
    );
  });
}
