import { createRequire } from "node:module";
import { groupBy } from "../../graph/collections.ts";
import type { Project } from "../../syntax/rules.ts";
import { settingRules } from "../../workspace/patterns.ts";
import { siblingsNamed } from "../ecosystem.ts";
import { DEPENDENCY_FIELDS, ecosystem } from "./ecosystem.ts";
import { ancestors, asObject, asString, asStrings, folderOf, type Json, join, readJson } from "./files.ts";

export const manifestIn = (project: Project, folder: string): Json => readJson(project, join(folder, "package.json"));

/** The folders with a package.json around a folder, nearest first. */
export function packagesAround(project: Project, folder: string): string[] {
  return ancestors(folder).filter((each) => project.has(join(each, "package.json")));
}

/** Splits `@scope/name/a` into `@scope/name` and `./a`. */
export function splitSpecifier(specifier: string): [name: string, subpath: string] {
  const parts = specifier.split("/");
  const length = specifier.startsWith("@") ? 2 : 1;
  return [parts.slice(0, length).join("/"), [".", ...parts.slice(length)].join("/")];
}

/** The YAML parser takes longer to load than a small update does, and most repositories do not need it. */
function pnpmPackages(text: string | undefined): unknown {
  if (!text) return [];
  const { parseDocument }: typeof import("yaml") = createRequire(import.meta.url)("yaml");
  return JSON.parse(JSON.stringify(parseDocument(text, { logLevel: "silent" }).get("packages") ?? []));
}

function workspacePatterns(project: Project, root: string): string[] {
  const { workspaces } = manifestIn(project, root);
  const listed = pnpmPackages(project.read(join(root, "pnpm-workspace.yaml")));
  const lerna = readJson(project, join(root, "lerna.json")).packages;
  return [workspaces, asObject(workspaces).packages, listed, lerna].flatMap(asStrings);
}

/** The folders of a workspace's packages, by name. */
function membersOf(project: Project, root: string): Map<string | undefined, string[]> {
  return project.memo(`javascript workspace ${root}`, (files) => {
    const patterns = workspacePatterns(files, root);
    const manifests = settingRules(
      patterns.map((each) => each.replace(/^(!?)(.*)/, (_, not, glob) => `${not}/${join(glob, "package.json")}`)),
    );
    const prefix = root ? `${root}/` : "";
    const members = (patterns.length > 0 ? files.named("package.json") : [])
      .filter((path) => path.startsWith(prefix) && manifests.ignores(path.slice(prefix.length)))
      .map(folderOf);
    return groupBy(members, (folder) => asString(manifestIn(files, folder).name));
  });
}

/** The folders of the packages that a name may stand for in `from`: one of its own repository, or else those of others. */
export function findPackages(project: Project, name: string, from: string): string[] {
  for (const folder of ancestors(from)) {
    const manifest = manifestIn(project, folder);
    const range = DEPENDENCY_FIELDS.map((field) => asString(asObject(manifest[field])[name])).find(Boolean) ?? "";
    const linked = /^(?:file:|link:|portal:|workspace:(?=\.))(.+)/.exec(range)?.[1];
    if (linked) return [join(folder, linked)];
    if (range.startsWith("npm:")) return [];
    if (manifest.name === name && !range) return [folder];
    const member = membersOf(project, folder).get(name)?.[0];
    if (member !== undefined) return [member];
  }
  return siblingsNamed(ecosystem, name, `${from}/`, project).map(({ manifest }) => folderOf(manifest));
}
