// A sparse checkout keeps some tracked files off the disk. They are hidden, not deleted, so nothing stored about them may go.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { RpgraphError } from "../graph/errors.ts";
import { gitFolders } from "./checkout.ts";
import { records, tryGitSync } from "./git.ts";
import { isRacy, type Stamp, stampAt, stampOf } from "./read.ts";
import { checkoutOf } from "./root.ts";

/** What git answered while its index had one stamp. A server asks before every query. */
let memo = { key: "", outputs: new Map<string, Buffer | undefined>() };

/** The stamp of git's index, which changes with the hidden files. Undefined unless the checkout is sparse. */
export function sparseStamp(root: string): Stamp | undefined {
  const top = checkoutOf(root);
  const folder = top && gitFolders(top).own;
  return folder && existsSync(join(folder, "info", "sparse-checkout")) ? stampAt(join(folder, "index")) : undefined;
}

function askGit(root: string, command: "ls-files" | "cat-file", args: string[]): Buffer | undefined {
  const stamp = sparseStamp(root);
  if (!stamp) return undefined;
  const key = isRacy(stamp, Date.now()) ? "" : `${stamp.key} ${root}`;
  if (key === "" || key !== memo.key) memo = { key, outputs: new Map() };
  const question = args.join("\0");
  if (!memo.outputs.has(question)) memo.outputs.set(question, tryGitSync(root, command, args));
  return memo.outputs.get(question);
}

/** The paths, from the root, of the tracked files in `folder` that are kept off the disk. */
export function hiddenFiles(root: string, folder: string = "."): Set<string> {
  const output = askGit(root, "ls-files", ["-t", "-z", "--", folder]);
  const marked = output ? records(output).filter((record) => record.startsWith("S ")) : [];
  return new Set(marked.map((record) => record.slice(2)).filter((path) => !stampOf(root, path)));
}

/** The content that git has for a hidden file, or undefined if the file is not one. */
export function readHidden(root: string, path: string): Buffer | undefined {
  const [folder] = path.split("/");
  if (!hiddenFiles(root, folder).has(path)) return undefined;
  const content = askGit(root, "cat-file", ["blob", `:./${path}`]);
  if (content) return content;
  const advice = `Run git sparse-checkout add ${folder}.`;
  throw new RpgraphError(
    "unreadable_file",
    `${path} is outside the sparse checkout, and git has not fetched it. ${advice}`,
  );
}
