// Starts a work tree's first index from that of a sibling, which most likely holds nearly the same code.
import { statSync } from "node:fs";
import { existingDatabase } from "../store/location.ts";
import { siblingWorktrees } from "../workspace/worktrees.ts";

export async function seedFromSibling(root: string, target: string): Promise<void> {
  const sources = siblingWorktrees(root).flatMap((sibling) => existingDatabase(sibling) ?? []);
  const writtenAt = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  for (const source of sources.sort((a, b) => writtenAt(b) - writtenAt(a))) {
    // It only saves time, so a sibling whose index cannot be copied is passed over.
    if (await (await import("../store/transfer.ts")).copyIndex(source, target).catch(() => false)) return;
  }
}
