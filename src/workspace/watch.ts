// Remembers the stamps of what was read, so that the next query can prove that nothing has changed.
import { createHash } from "node:crypto";
import { type Dirent, readdirSync } from "node:fs";
import { sep } from "node:path";
import { isRacy, readRegular, stampAt, textOf } from "./read.ts";

/**
 * Something that a listing was made from. `key` is its stamp, and `digest` stands for its content, so that a stamp
 * which has changed or proves nothing costs one read and not a new listing.
 */
export type Watched = [path: string, key: string, digest: string];

/** Folders go by their path from the root, and files, which can be anywhere, by their full path. */
export interface Inputs {
  folders: Watched[];
  files: Watched[];
}

/** A full path, and the key that its stamp should have. */
export type Expected = [file: string, key: string];

const MISSING = "-";
const UNPROVEN = "?";

export function isAsExpected([file, key]: Expected): boolean {
  return (stampAt(file)?.key ?? MISSING) === key;
}

/** Whether a stored key can prove that nothing has changed. */
export function isProof(key: string): boolean {
  return key !== "" && key !== UNPROVEN;
}

/** Reads folders and files, and remembers what it saw. Each stamp is taken before its read, so no change is missed. */
export class Watch {
  readonly inputs: Inputs = { folders: [], files: [] };
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  /** Throws if the folder cannot be read. */
  folder(path: string): Dirent[] {
    const watched: Watched = [path, provenKey(this.#root + sep + path), MISSING];
    this.inputs.folders.push(watched);
    const entries = entriesOf(this.#root + sep + path);
    watched[2] = entriesDigest(entries);
    return entries;
  }

  /** The file's text, if it is there. Its coming into being counts as a change. */
  text(file: string): string | undefined {
    const key = provenKey(file);
    const content = readRegular(file);
    this.inputs.files.push([file, key, "bytes" in content ? digestOf(content.bytes) : MISSING]);
    return textOf(content);
  }

  /** For a file that git reads. */
  file(file: string): void {
    this.inputs.files.push([file, provenKey(file), fileDigest(file)]);
  }
}

/** The same object if no stamp has changed, one with new stamps if no content has, and otherwise undefined. */
export function recheck(root: string, inputs: Inputs): Inputs | undefined {
  const files = recheckAll("", inputs.files, fileDigest);
  const folders = files && recheckAll(root + sep, inputs.folders, folderDigest);
  if (!files || !folders) return undefined;
  return files === inputs.files && folders === inputs.folders ? inputs : { folders, files };
}

function recheckAll(prefix: string, list: Watched[], digestAt: (path: string) => string): Watched[] | undefined {
  let result = list;
  for (const [index, [path, key, digest]] of list.entries()) {
    if (isAsExpected([prefix + path, key])) continue;
    const newKey = provenKey(prefix + path);
    if (digestAt(prefix + path) !== digest) return undefined;
    if (newKey === key) continue;
    if (result === list) result = [...list];
    result[index] = [path, newKey, digest];
  }
  return result;
}

function provenKey(path: string): string {
  const now = Date.now();
  const stamp = stampAt(path);
  return !stamp ? MISSING : isRacy(stamp, now) ? UNPROVEN : stamp.key;
}

function entriesOf(folder: string): Dirent[] {
  return readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.name !== ".rpgraph");
}

function entriesDigest(entries: Dirent[]): string {
  const names = entries.map((entry) => (entry.isDirectory() ? "d" : entry.isFile() ? "f" : "l") + entry.name);
  return digestOf(names.sort().join("/"));
}

function folderDigest(folder: string): string {
  try {
    return entriesDigest(entriesOf(folder));
  } catch {
    return MISSING;
  }
}

function fileDigest(file: string): string {
  const content = readRegular(file, Infinity);
  return "bytes" in content ? digestOf(content.bytes) : MISSING;
}

function digestOf(data: string | Buffer): string {
  return createHash("sha1").update(data).digest("base64").slice(0, 12);
}
