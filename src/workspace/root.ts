import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { RpgraphError } from "../graph/errors.ts";
import { errorCode } from "./paths.ts";

/**
 * The real path of the repository that holds `directory`. A folder that the user named is looked up in the same way,
 * as with `git -C`, but it is a root itself if it has a `.rpgraph/`, and it may be the home folder or `/`.
 */
export function findRoot(directory: string, explicit: boolean): string {
  const start = realFolder(directory);
  if (explicit && hasOwnFolder(start)) return start;
  const root = checkoutOf(start) ?? closest(start, hasOwnFolder) ?? start;
  if (!explicit && isTooWide(root)) {
    throw new RpgraphError(
      "usage",
      `${root} is ${dirname(root) === root ? "the top of the file system" : "your home folder"}, not a project. ` +
        "Change to a project's folder, or name this one with -C to index it anyway.",
    );
  }
  return root;
}

/** The top of the git checkout that holds a real path. */
export function checkoutOf(folder: string): string | undefined {
  return closest(folder, isCheckout);
}

/** An empty `.git` folder is no repository. A `.git` file points to one. */
export function isCheckout(folder: string): boolean {
  try {
    return statSync(join(folder, ".git")).isFile() || existsSync(join(folder, ".git", "HEAD"));
  } catch {
    return false;
  }
}

function hasOwnFolder(folder: string): boolean {
  return existsSync(join(folder, ".rpgraph"));
}

/** Never climbs to the home folder or `/`: a repository of dotfiles there does not own every project below it. */
function closest(start: string, matches: (folder: string) => boolean): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    if (isTooWide(folder)) return folder === start && matches(folder) ? folder : undefined;
    if (matches(folder)) return folder;
  }
}

function isTooWide(folder: string): boolean {
  if (dirname(folder) === folder) return true;
  try {
    return folder === realpathSync.native(homedir());
  } catch {
    return false;
  }
}

function realFolder(directory: string): string {
  let problem = "is a file";
  try {
    const real = realpathSync.native(resolve(directory));
    if (statSync(real).isDirectory()) return real;
  } catch (error) {
    problem = errorCode(error) === "ENOENT" ? "does not exist" : `cannot be opened (${errorCode(error)})`;
  }
  throw new RpgraphError("usage", `${directory} ${problem}. Name the folder of a project.`);
}
