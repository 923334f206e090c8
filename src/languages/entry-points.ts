// What the entry point rules of several languages share.

import type { EntryPoint, QualifiedName, RootFile } from "./roots.ts";

export const hasMark = ({ hints }: RootFile, mark: string): boolean => Object.hasOwn(hints.marks, mark);

export function publicApi(files: RootFile[]): EntryPoint[] {
  return files.flatMap(({ path, role }) => (role === "source" ? [{ path, open: "api", reason: "public API" }] : []));
}

/** Files that do something when they are run, and that nothing imports. */
export function scripts(files: RootFile[]): EntryPoint[] {
  return files.flatMap(({ path, hints, imported }) => (hints.runs && !imported ? [{ path, reason: "script" }] : []));
}

/** For a language in which a file is named after its class, and folders after its namespace. */
export function classOfFile(path: string): QualifiedName {
  return { parts: path.replace(/\.\w+$/, "").split("/"), isModule: false };
}
