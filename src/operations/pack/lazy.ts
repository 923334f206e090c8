// The library's entry points, which load the pack code only when they are called.
import type { Passphrases } from "./passphrases.ts";
import type { PackNotes } from "./query.ts";
import type { UnpackResult } from "./unpack.ts";

/** Restores a pack's files below a folder. It writes all of them or none, and overwrites nothing. */
export async function unpack(file: string, directory: string, options?: Passphrases): Promise<UnpackResult> {
  return (await import("./unpack.ts")).unpack(file, directory, options);
}

/** Opens a pack's notes with either passphrase. The code stays encrypted. */
export async function openPackNotes(file: string, options?: Passphrases): Promise<PackNotes> {
  return (await import("./sealed-notes.ts")).openPackNotes(file, options);
}
