// Checks a path that comes from someone else's file, such as a pack or a blueprint, before anything is written to it.

/** A file in one of these could become a command. The other spellings are those that Windows and macOS accept. */
const RESERVED_PART = /^(\.(git|hg|svn|rpgraph)|(git|hg|svn|rpgrap)~\d)[. ]*(:.*)?$/i;
const UNSAFE_ON_WINDOWS = /[\\:]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** Whether a path stays inside the target, and out of the folders of version control and of rpgraph. */
export function isOrdinaryPath(path: string, platform: string = process.platform): boolean {
  if (path.includes("\0") || path.length > 4096) return false;
  if (platform === "win32" && path.split("/").some((part) => UNSAFE_ON_WINDOWS.test(part))) return false;
  return path
    .split(/[/\\]/)
    .every((part) => !/^\.{0,2}$/.test(part) && !RESERVED_PART.test(part.replace(/\p{Cf}/gu, "")));
}
