import nativePath, { type PlatformPath, posix } from "node:path";

/** `target` from `root`, with `/` between its parts. Empty for the root itself, undefined for anything outside it. */
export function pathWithin(root: string, target: string, path: PlatformPath = nativePath): string | undefined {
  const relative = path.relative(root, path.resolve(root, target));
  const parts = relative.split(path.sep);
  return parts[0] === ".." || path.isAbsolute(relative) ? undefined : parts.join("/");
}

/** A path that a user typed, absolute or from the root and with either slash, as the graph spells it. */
export function graphPath(root: string, typed: string, path: PlatformPath = nativePath): string {
  return posix.normalize((path.isAbsolute(typed) ? path.relative(root, typed) : typed).replaceAll("\\", "/"));
}

/** The `code` of a system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}
