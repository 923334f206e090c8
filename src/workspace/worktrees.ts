import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { readRegular, textOf } from "./read.ts";

/** The path that one of git's small files holds, which is relative to that file. */
function pathIn(file: string): string | undefined {
  const text = textOf(readRegular(file, 4096))
    ?.replace(/^gitdir: /, "")
    .trim();
  return text ? resolve(dirname(file), text) : undefined;
}

/**
 * The other work trees of a linked one, read from git's own records, since starting git would slow every first index.
 * Each must be named by those records and name them in turn, so a `.git` file from an archive leads nowhere.
 */
export function siblingWorktrees(root: string): string[] {
  const own = pathIn(join(root, ".git"));
  const common = own && pathIn(join(own, "commondir"));
  if (!common || !existsSync(join(common, "worktrees"))) return [];
  const linked = readdirSync(join(common, "worktrees")).flatMap((name) => {
    const record = join(common, "worktrees", name);
    const git = pathIn(join(record, "gitdir"));
    return git && pathIn(git) === record ? [realpathSync(dirname(git))] : [];
  });
  const isOutside = relative(root, common).startsWith("..");
  return isOutside && linked.includes(root)
    ? [realpathSync(dirname(common)), ...linked].filter((other) => other !== root)
    : [];
}
