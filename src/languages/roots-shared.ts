import type { Span } from "../syntax/outline.ts";
import type { Project } from "../syntax/rules.ts";
import type { EntryPoint, RootFile } from "./roots.ts";

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const inFolder = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);

/** The folders around a file, nearest first, ending with the root. */
export function foldersAround(path: string): string[] {
  const folder = folderOf(path);
  return folder ? [folder, ...foldersAround(folder)] : [""];
}

export interface Manifest {
  folder: string;
  /** That of all the folder's manifests together. */
  text: string;
}

/** The manifests above a file, nearest first. A name may be an ending, such as `.csproj`. */
export function manifestsAround(path: string, names: string[], project: Project): Manifest[] {
  return foldersAround(path).flatMap((folder) =>
    project.memo(`manifests ${names} ${folder}`, (seen) => {
      const isManifest = (each: string): boolean =>
        names.some((name) => (name.startsWith(".") ? each.endsWith(name) : each === inFolder(folder, name)));
      const found = seen.filesIn(folder).filter(isManifest);
      return found.length > 0 ? [{ folder, text: found.map((each) => seen.read(each) ?? "").join("\n") }] : [];
    }),
  );
}

export function publicApi(files: RootFile[]): EntryPoint[] {
  return files.flatMap(({ path, role }) => (role === "source" ? [{ path, open: "api", reason: "public API" }] : []));
}

/** Files that do something when they are run, and that nothing imports. */
export function scripts(files: RootFile[]): EntryPoint[] {
  return files.flatMap(({ path, runs, imported }) => (runs && !imported ? [{ path, reason: "script" }] : []));
}

/** Matches any of the names, which are parted by spaces, alone or after a dot. Each may be a pattern. */
export function oneOf(names: string): RegExp {
  return new RegExp(`(^|[.:])(${names.trim().split(/\s+/).join("|")})$`);
}

/** Where a global pattern matches. */
export function spansOf(text: string, pattern: RegExp): Span[] {
  return [...text.matchAll(pattern)].map(({ index, 0: found }) => [index, index + found.length]);
}

/** From each match of a global pattern that ends in an opening bracket, to the bracket that closes it. */
export function bracketed(text: string, opening: RegExp): Span[] {
  const bracket = /\/\/.*|"(?:\\.|[^"\\\n])*"|'[^'\n]'|([([{])|([)\]}])/g;
  return spansOf(text, opening).map(([start, inside]) => {
    bracket.lastIndex = inside;
    for (let depth = 1; depth > 0; ) {
      const found = bracket.exec(text);
      if (!found) return [start, text.length];
      depth += found[1] ? 1 : found[2] ? -1 : 0;
    }
    return [start, bracket.lastIndex];
  });
}
