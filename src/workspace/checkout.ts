// Reads a git checkout's own folders, without running git.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { messageOf } from "../graph/errors.ts";
import { records, runGit } from "./git.ts";
import { IgnoreRules } from "./patterns.ts";
import { readRegular, textOf } from "./read.ts";
import type { Watch } from "./watch.ts";

/** What git knows about a checkout beyond its `.gitignore` files. Paths are from the checkout's top. */
export interface Checkout {
  /** The user's global rules, then those of `info/exclude`. */
  rules: IgnoreRules;
  /** The files and submodules in the index, and their folders with a final `/`. Undefined if git could not say. */
  tracked?: Set<string>;
  /** Why git could not say. */
  failure?: string;
}

/** The git folder of a checkout, and the one that it shares with its worktrees. */
export function gitFolders(top: string): { own: string; common: string } {
  const pointer = /^gitdir: (.+)/.exec(textOf(readRegular(join(top, ".git"))) ?? "")?.[1];
  const own = resolve(top, pointer?.trim() ?? ".git");
  return { own, common: resolve(own, textOf(readRegular(join(own, "commondir")))?.trim() ?? ".") };
}

/** Also true of one whose repository has been moved or has forgotten it. */
export function isWorktree(top: string): boolean {
  const { own, common } = gitFolders(top);
  return own !== common || (!existsSync(own) && /[\\/]worktrees[\\/][^\\/]+$/.test(own));
}

export async function openCheckout(top: string, watch: Watch): Promise<Checkout> {
  const { own, common } = gitFolders(top);
  const userFolder = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git");
  const watched = new Set([
    join(own, "index"),
    join(own, "config.worktree"),
    join(common, "config"),
    join(userFolder, "config"),
    process.env.GIT_CONFIG_GLOBAL || join(homedir(), ".gitconfig"),
  ]);
  if (own !== join(top, ".git")) watched.add(join(top, ".git"));
  for (const file of watched) watch.file(file);

  const [index, { values, files }] = await Promise.all([readIndex(top), readConfig(top)]);
  for (const file of files) if (!watched.has(file)) watch.file(file);
  const named = values.get("core.excludesfile")?.replace(/^~(?=\/)/, homedir);
  const rules = IgnoreRules.none(/^(true|yes|on|1)$/i.test(values.get("core.ignorecase") ?? ""))
    .with("", watch.text(named === undefined ? join(userFolder, "ignore") : resolve(top, named)))
    .with("", watch.text(join(common, "info", "exclude")));
  return { rules, ...index };
}

async function readIndex(top: string): Promise<Omit<Checkout, "rules">> {
  const output = await runGit(top, "ls-files", ["--cached", "-z"]).catch(messageOf);
  if (typeof output === "string") return { failure: output.replace(/\s+/g, " ") };
  const tracked = new Set<string>();
  for (const path of records(output)) {
    tracked.add(path);
    for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) {
      const folder = path.slice(0, end + 1);
      if (tracked.has(folder)) break;
      tracked.add(folder);
    }
  }
  return { tracked };
}

/** git's settings, and the files they came from. */
async function readConfig(top: string): Promise<{ values: Map<string, string>; files: Set<string> }> {
  const fields = await runGit(top, "config", ["--list", "--show-origin", "-z"]).then(records, () => []);
  const values = new Map<string, string>();
  const files = new Set<string>();
  for (const [index, field] of fields.entries()) {
    if (index % 2 === 1) {
      const [key = "", value = "true"] = field.split("\n");
      values.set(key, value);
    } else if (field.startsWith("file:")) files.add(resolve(top, field.slice("file:".length)));
  }
  return { values, files };
}
