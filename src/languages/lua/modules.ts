// Finds the file behind `require "a.b"`. The real search path is only known at run time, so this goes by the usual layouts.
import { posix } from "node:path";
import type { Module, Project } from "../../syntax/rules.ts";
import { folderOf, foldersAround, inFolder, nearestManifests } from "../manifests.ts";

export const ROCKSPEC = /\.rockspec$/;
const SEARCHED = ["", "lua", "src", "lib"];
const STANDARD = /^(coroutine|debug|io|math|os|package|string|table|utf8|bit|bit32|ffi|jit)$/;
const LISTED = /(?:\[["']([\w.-]+)["']\]|\b(\w+))\s*=\s*["']([\w./-]+\.lua)["']/g;

/** The files that the nearest rockspecs install, by the names of their modules. */
export function listedModules(from: string, project: Project): Map<string, string> {
  const manifests = nearestManifests(from, ROCKSPEC, project);
  return project.memo(`lua:listed:${manifests.join()}`, (seen) => {
    const entries = manifests.flatMap((manifest) =>
      [...(seen.read(manifest) ?? "").matchAll(LISTED)].map(
        ([, quoted, bare = "", file = ""]) => [quoted ?? bare, posix.join(folderOf(manifest), file)] as const,
      ),
    );
    return new Map(entries);
  });
}

export function resolve(specifier: string, from: string, project: Project): Module | undefined {
  if (STANDARD.test(specifier)) return undefined;
  const listed = listedModules(from, project).get(specifier);
  if (listed && project.has(listed)) return { file: listed };
  const stem = specifier.replaceAll(".", "/");
  const names = [`${stem}.lua`, `${stem}/init.lua`];
  // Below a `lua` folder, as editors and servers have it, every name begins at that folder.
  const folders = foldersAround(from).filter((folder) => !/(^|\/)lua\//.test(folder));
  const near = folders.flatMap((folder) =>
    SEARCHED.flatMap((top) => names.map((name) => posix.join(folder, top, name))),
  );
  const file = near.find((path) => path !== from && project.has(path));
  if (file) return { file };
  // A dotted name is its own evidence, wherever its folder is.
  const endsIn = (name: string): string[] => {
    const ending = inFolder(stem.includes("/") ? "" : "lua", name);
    return project.named(posix.basename(name)).filter((path) => path.endsWith(`/${ending}`));
  };
  const [only, other] = names.flatMap(endsIn);
  return only && !other && only !== from ? { file: only } : undefined;
}
