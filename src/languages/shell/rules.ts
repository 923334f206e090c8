import { posix } from "node:path";
import type { Module, Project, Rules } from "../../syntax/rules.ts";
import { foldersAround } from "../manifests.ts";
import { UNSEEN } from "./words.ts";

/**
 * A script's working folder and the values of its variables are not known. A path is therefore tried from the script's
 * folder and each above it, and then as the end of one file's path. A bare name must lie in a folder of programs.
 */
function resolve(specifier: string, from: string, project: Project): Module | undefined {
  const path = specifier.replace(`${UNSEEN}/`, "");
  const namesakes = project.named(posix.basename(path)).filter((each) => each !== from);
  const only = (paths: string[]): Module | undefined =>
    paths.length === 1 && paths[0] ? { file: paths[0] } : undefined;
  if (!/[/.]/.test(specifier)) return only(namesakes.filter((each) => /(^|\/)(s?bin|libexec)\//.test(each)));
  const near = foldersAround(from).map((folder) => posix.join(folder, path));
  const file = near.find((each) => namesakes.includes(each));
  if (file) return { file };
  // A computed folder may lie outside the repository, so a name without an extension or a folder proves nothing.
  const ending = posix.normalize(path).replace(/^(\.\.\/)+/, "");
  return /\w[/.]\w/.test(ending) ? only(namesakes.filter((each) => each.endsWith(`/${ending}`))) : undefined;
}

export const rules: Rules = { family: "shell", resolve };
