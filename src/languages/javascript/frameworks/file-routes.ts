// What frameworks share whose routes follow from the folders.
import { posix } from "node:path";
import type { FileRoute, Project } from "../../../syntax/rules.ts";
import { asObject, readJson } from "../files.ts";

const METHOD = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;

/** The path from the nearest package, if that package depends on `dependency`. */
export function pathInPackage(path: string, project: Project, dependency: string): string | undefined {
  for (let folder = posix.dirname(path); ; folder = posix.dirname(folder)) {
    const manifest = posix.join(folder, "package.json");
    if (project.has(manifest))
      return dependsOn(manifest, project, dependency) ? posix.relative(folder, path) : undefined;
    if (folder === ".") return undefined;
  }
}

function dependsOn(manifest: string, project: Project, dependency: string): boolean {
  const { dependencies, devDependencies } = readJson(project, manifest);
  return [dependencies, devDependencies].some((listed) => Object.hasOwn(asObject(listed), dependency));
}

/** `(group)/blog/[slug]/[...rest]` is `/blog/{slug}/{*rest}`. */
export function routePath(folders: string): string {
  const segments = folders.split("/").filter((segment) => segment && !/^\(.*\)$|^@/.test(segment));
  return `/${segments.join("/")}`
    .replace(/\[{1,2}\.\.\.(\w+)(=\w+)?\]{1,2}/g, "{*$1}")
    .replace(/\[\[(\w+)(=\w+)?\]\]/g, "{$1?}")
    .replace(/\[([\w-]+)(=\w+)?\]/g, (_, name: string) => `{${name.replaceAll("-", "_")}}`);
}

/** A route for each export that is named after a method. */
export function exportedMethods(path: string, exported: string[]): FileRoute[] {
  return exported.filter((name) => METHOD.test(name)).map((name) => ({ method: name, path, handler: name }));
}
