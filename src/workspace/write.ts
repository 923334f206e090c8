// Writes files whole or not at all, and never outside the root.
import {
  closeSync,
  fchmodSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, join, posix, win32 } from "node:path";
import { messageOf, RpgraphError } from "../graph/errors.ts";
import { decode } from "./decode.ts";
import { errorCode, pathWithin } from "./paths.ts";
import { readRegular } from "./read.ts";
import { readHidden } from "./sparse.ts";

const OWN_FOLDER = ".rpgraph";
const SCRATCH_PREFIX = ".rpgraph-write-";
const LEFTOVER_AGE_MS = 10 * 60 * 1000;
const MAX_COMMITTED_BYTES = 500 * 1024 * 1024;

/**
 * Replaces a file in one step, making its folder if need be: after a crash or on a full disk it is either the old one
 * or the new one. It keeps its permissions. A link at `path` is replaced, not followed.
 */
export function writeAtomically(path: string, data: string | Uint8Array): void {
  let scratch: string | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    // A folder that ignores itself, so that git never stages what a killed process leaves behind.
    scratch = mkdtempSync(join(dirname(path), SCRATCH_PREFIX));
    writeFileSync(join(scratch, ".gitignore"), "*\n");
    const temporary = join(scratch, "new");
    const old = lstatSync(path, { throwIfNoEntry: false });
    const descriptor = openSync(temporary, "wx");
    try {
      if (old?.isFile()) fchmodSync(descriptor, old.mode & 0o777);
      writeFileSync(descriptor, data);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(temporary, path);
  } catch (error) {
    const advice = ["ENOSPC", "EDQUOT"].includes(errorCode(error) ?? "")
      ? "the disk is full. Free some space and try again."
      : `${messageOf(error)}. Check that you may write there.`;
    throw new RpgraphError("write_failed", `Could not write ${path}, and left it as it was: ${advice}`, {
      cause: error,
    });
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}

/** Deletes what killed writes left in a folder. Anything recent may be another process's, at work. */
export function removeLeftovers(folder: string): void {
  for (const name of readdirSync(folder).filter((each) => each.startsWith(SCRATCH_PREFIX))) {
    const { mtimeMs = Infinity } = lstatSync(join(folder, name), { throwIfNoEntry: false }) ?? {};
    if (Date.now() - mtimeMs > LEFTOVER_AGE_MS) rmSync(join(folder, name), { recursive: true, force: true });
  }
}

/** The real path of `.rpgraph/NAME`, which need not exist yet. */
export function committedPath(root: string, name: string): string {
  return confinedPath(root, `${OWN_FOLDER}/${name}`, OWN_FOLDER);
}

/**
 * The real path of a file to write below `root`, which need not exist yet. A repository can hold links, so each one on
 * the way must lead to something inside the root, and never into `.git`, where a file can become a command.
 */
export function confinedPath(root: string, path: string, folder: string = ""): string {
  const top = realpathSync.native(root);
  if (pathWithin(join(top, folder), join(top, path)) === undefined) {
    throw new RpgraphError("unsafe_path", `${path} is outside ${join(top, folder)}. Name a file inside it.`);
  }
  let current = top;
  for (const part of pathWithin(top, path)?.split("/") ?? []) {
    current = join(current, part);
    if (!isLink(current)) continue;
    const target = linkTarget(current);
    const inside = target && pathWithin(top, target);
    if (!target || !inside || inside.toLowerCase().split("/").includes(".git")) {
      throw new RpgraphError(
        "unsafe_path",
        `${pathWithin(top, current)} is a link that leads outside the repository's files. Replace it with a real file or folder.`,
      );
    }
    current = target;
  }
  return current;
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  } catch {
    return false;
  }
}

function linkTarget(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** The text of `.rpgraph/NAME` with LF line ends, or undefined if there is no such file. It may hold a merge conflict. */
export function readCommittedAsIs(root: string, name: string): string | undefined {
  const shown = `${OWN_FOLDER}/${name}`;
  const path = committedPath(root, name);
  const content = isMissing(path) ? { bytes: readHidden(root, shown) } : readRegular(path, MAX_COMMITTED_BYTES);
  // Taking it for absent would let the next save overwrite it.
  if ("skipped" in content) {
    throw new RpgraphError("unreadable_file", `Cannot read ${shown} (${content.skipped}). Repair or remove it.`);
  }
  return content.bytes && decode(content.bytes).replaceAll("\r\n", "\n");
}

/** As `readCommittedAsIs`, for a file that people write, in which only they can settle a conflict. */
export function readCommitted(root: string, name: string): string | undefined {
  const shown = `${OWN_FOLDER}/${name}`;
  const text = readCommittedAsIs(root, name);
  if (text === undefined) return undefined;
  const conflict = text.search(/^(<{7}|>{7})( |$)/m);
  if (conflict >= 0) {
    const line = text.slice(0, conflict).split("\n").length;
    throw new RpgraphError(
      "merge_conflict",
      `${shown} has an unresolved merge conflict on line ${line}. Keep the lines you want, remove the markers and try again.`,
    );
  }
  return text;
}

function isMissing(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) === undefined;
  } catch (error) {
    return errorCode(error) === "ENOTDIR";
  }
}

interface Host {
  platform: string;
  env: Record<string, string | undefined>;
  home: string;
}

function thisHost(): Host {
  return { platform: process.platform, env: process.env, home: homedir() };
}

/** rpgraph's folder in the user's cache. It may not exist yet. */
export function userCacheDir(host: Host = thisHost()): string {
  if (host.platform === "win32") return userFolder(host, ["XDG_CACHE_HOME", "LOCALAPPDATA"], "AppData/Local");
  return userFolder(host, ["XDG_CACHE_HOME"], host.platform === "darwin" ? "Library/Caches" : ".cache");
}

/** rpgraph's folder among the user's settings. It may not exist yet. */
export function userConfigDir(host: Host = thisHost()): string {
  if (host.platform === "win32") return userFolder(host, ["XDG_CONFIG_HOME", "APPDATA"], "AppData/Roaming");
  return userFolder(host, ["XDG_CONFIG_HOME"], ".config");
}

function userFolder({ platform, env, home }: Host, variables: string[], belowHome: string): string {
  const path = platform === "win32" ? win32 : posix;
  // A relative value would point into whichever repository is the working directory.
  const named = variables.map((variable) => env[variable]).find((value) => value && path.isAbsolute(value));
  return path.join(named ?? path.join(home, belowHome), "rpgraph");
}
