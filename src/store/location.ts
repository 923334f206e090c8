import { hash } from "node:crypto";
import { existsSync, lstatSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { committedPath, userCacheDir } from "../workspace/write.ts";

/** A digest of rpgraph's own source, set by the build. Any other build's cache is foreign. */
declare const BUILD_ID: string | undefined;

export const BUILD: string = typeof BUILD_ID === "string" ? BUILD_ID : "source";

const IGNORE_ALL = "*\n";
const DATABASE = /^graph-\w+\.db/;

export const IN_MEMORY = ":memory:";

/** Where the index can go, best first. Each gives a database file, or throws if it cannot be used. */
export function cacheLocations(root: string): (() => string)[] {
  return [
    () => databaseIn(committedPath(root, "cache")),
    () => databaseIn(join(userCacheDir(), "graphs", hash("sha256", root).slice(0, 24))),
    () => IN_MEMORY,
  ];
}

/**
 * The file's name is made from the inode and change time of the folder's `.gitignore`. No clone or archive can
 * carry those, so a database that came with the repository is never opened.
 */
function databaseIn(folder: string): string {
  const marker = join(folder, ".gitignore");
  const found = lstatSync(marker, { throwIfNoEntry: false });
  if (!found?.isFile() || found.size !== IGNORE_ALL.length) {
    mkdirSync(folder, { recursive: true });
    if (found && !found.isFile()) rmSync(marker, { recursive: true, force: true });
    writeFileSync(marker, IGNORE_ALL);
  }
  const name = nameIn(folder);
  if (!existsSync(join(folder, name))) {
    const others = readdirSync(folder).filter((other) => DATABASE.test(other) && !other.startsWith(name));
    for (const other of others) rmSync(join(folder, other), { recursive: true, force: true });
  }
  return join(folder, name);
}

function nameIn(folder: string): string {
  const { ino, ctimeNs } = lstatSync(join(folder, ".gitignore"), { bigint: true });
  return `graph-${hash("sha256", [BUILD, folder, ino, ctimeNs].join()).slice(0, 20)}.db`;
}

/** The index that this build has made in a checkout, if there is one. Nothing there is changed. */
export function existingDatabase(root: string): string | undefined {
  const folder = join(root, ".rpgraph", "cache");
  const file = existsSync(join(folder, ".gitignore")) ? join(folder, nameIn(folder)) : undefined;
  return file && existsSync(file) ? file : undefined;
}

/** Gives up a damaged database. Its successor gets another name, so processes that still hold this one do no harm. */
export function abandon(file: string): void {
  if (file === IN_MEMORY || !existsSync(file)) return;
  writeFileSync(join(file, "..", ".gitignore"), IGNORE_ALL);
  for (const ending of ["", "-wal", "-shm"]) rmSync(file + ending, { force: true });
}
