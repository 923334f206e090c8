// The versions that lock files give a package. They run to megabytes, so they are searched and not parsed.
import { escapeRegExp } from "../graph/regexp.ts";
import type { Project } from "../syntax/rules.ts";
import { foldersAround, inFolder } from "./manifests.ts";

export interface LockFiles {
  /** By base name, the source of a pattern for an entry. `NAME` stands for the package, and the first group is its version. */
  entries: Record<string, string>;
  /** What goes before a version to make a range that admits no other. */
  exactly: string;
}

/** An entry of the lock files that are written in TOML. */
export const TOML_ENTRY = String.raw`^name = "NAME"\r?\nversion = "([^"]+)"`;

/** The nearest lock file at or above a manifest, below the folder `top`, with the versions that it has of a package. */
export function lockedVersions(
  { entries }: LockFiles,
  name: string,
  manifest: string,
  top: string,
  project: Project,
): { path: string; versions: string[] } | undefined {
  const literal = escapeRegExp(name);
  for (const folder of foldersAround(manifest)) {
    for (const [file, entry] of Object.entries(entries)) {
      const path = inFolder(folder, file);
      if (!path.startsWith(top) || !project.has(path)) continue;
      const found =
        project.read(path)?.matchAll(
          new RegExp(
            entry.replace("NAME", () => literal),
            "gm",
          ),
        ) ?? [];
      return { path, versions: [...new Set([...found].map(([, version = ""]) => version))] };
    }
  }
  return undefined;
}
