// Runs git so that nothing in a repository can make it run a command.
import { type SpawnOptionsWithoutStdio, spawn, spawnSync } from "node:child_process";
import { devNull } from "node:os";
import { dirname } from "node:path";
import { RpgraphError } from "../graph/errors.ts";
import { checkoutOf } from "./root.ts";

/** Plumbing that reads no file of the working tree, and so runs no filter, diff driver or hook. */
type Command =
  | "cat-file"
  | "check-attr"
  | "config"
  | "diff-tree"
  | "for-each-ref"
  | "ls-files"
  | "ls-tree"
  | "merge-base"
  | "rev-list"
  | "rev-parse";

export interface TreeEntry {
  path: string;
  blob: string;
  size: number;
  /** A partial clone has not fetched its content, so its size is unknown too. */
  missing?: true;
}

/** The two sides of a change, as object IDs. Without `base` there is no commit yet; without `head` it is the working tree. */
export interface Range {
  base?: string;
  head?: string;
}

const TIMEOUT_MS = 120_000;
const SAFE_OPTIONS = ["--no-pager", "-c", "core.fsmonitor=", "-c", `core.hooksPath=${devNull}`];
const SAFE_VARIABLES = {
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  // A partial clone fetches what it lacks, from a server and with a command that its configuration names.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "",
};
/** A hook that runs rpgraph has these set for its own repository. */
const LOCAL_VARIABLE = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|NAMESPACE|CONFIG)$/;

export function gitEnvironment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !LOCAL_VARIABLE.test(name));
  return { ...Object.fromEntries(inherited), ...SAFE_VARIABLES };
}

function invocation(folder: string, command: Command, args: string[]): [string[], SpawnOptionsWithoutStdio] {
  const env = gitEnvironment();
  // Windows looks for a program in the working directory first, so that must not be the repository.
  const options = { cwd: dirname(process.execPath), env, windowsHide: true };
  return [[...SAFE_OPTIONS, "-C", folder, command, ...args], options];
}

/** As `runGit`, for callers that cannot wait. Undefined if git is missing or fails. */
export function tryGitSync(folder: string, command: Command, args: string[]): Buffer | undefined {
  const [argv, options] = invocation(folder, command, args);
  const { status, stdout } = spawnSync("git", argv, { ...options, timeout: TIMEOUT_MS, maxBuffer: Infinity });
  return status === 0 ? stdout : undefined;
}

/** The output of a git command in `folder`. Throws if git is missing or fails. */
export function runGit(folder: string, command: Command, args: string[], input: string = ""): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const child = spawn("git", ...invocation(folder, command, args));
    const timer = setTimeout(() => child.kill("SIGKILL"), TIMEOUT_MS);
    const output: Buffer[] = [];
    const errors: Buffer[] = [];
    child.stdout.on("data", (chunk: Buffer) => output.push(chunk));
    child.stderr.on("data", (chunk: Buffer) => errors.push(chunk));
    // If git stops reading, its exit status says why.
    child.stdin.on("error", () => {}).end(input);
    child.on("error", (cause) => {
      clearTimeout(timer);
      reject(new RpgraphError("no_git", "Could not run git. Install it and put it on the PATH.", { cause }));
    });
    child.on("close", (status) => {
      clearTimeout(timer);
      if (status === 0) return resolve(Buffer.concat(output));
      const cause = Buffer.concat(errors).toString().trim() || "it gave no reason";
      reject(new RpgraphError("git_failed", `git ${command} failed in ${folder}: ${cause}`));
    });
  });
}

/** The records of a command that was given `-z`. */
export function records(output: Buffer): string[] {
  return output.toString().split("\0").slice(0, -1);
}

/** The address of the remote `origin`, if there is one. It may hold a password: never show it. */
export async function originUrl(root: string): Promise<string | undefined> {
  if (!checkoutOf(root)) return undefined;
  return runGit(root, "config", ["--get", "remote.origin.url"]).then(
    (output) => output.toString().trim() || undefined,
    () => undefined,
  );
}

/** Reads `REV`, `A..B`, `A...B` and `REV^!` as `git diff` does. With no revision, the range is the uncommitted work. */
export async function resolveRange(root: string, revisions?: string): Promise<Range> {
  if (!checkoutOf(root)) {
    throw new RpgraphError(
      "no_repository",
      `${root} is not in a git repository, so it has no history. Run git init and commit first.`,
    );
  }
  // Fails with git's own reason if the repository cannot be used, so that below a failure means an unknown revision.
  await runGit(root, "rev-parse", ["--git-dir"]);
  if (!revisions) return { base: await objectOf(root, "HEAD") };
  if (revisions.endsWith("^!")) {
    const head = await revisionOf(root, revisions.slice(0, -2));
    return { base: await parentOf(root, head), head };
  }
  const sides = /^(.*?)(\.{2,3})(.*)$/.exec(revisions);
  if (!sides) return { base: await revisionOf(root, revisions) };
  const base = await revisionOf(root, sides[1] || "HEAD");
  const head = await revisionOf(root, sides[3] || "HEAD");
  if (sides[2] === "..") return { base, head };
  const common = await runGit(root, "merge-base", [base, head]).catch(() => {
    throw new RpgraphError(
      "no_merge_base",
      `The two sides of ${revisions} share no commit. In a shallow clone, run git fetch --unshallow; or compare them with two dots.`,
    );
  });
  return { base: common.toString().trim(), head };
}

/** Undefined for a first commit. A shallow clone's oldest commit looks like one, but its own text names a parent. */
async function parentOf(root: string, commit: string): Promise<string | undefined> {
  const text = await runGit(root, "cat-file", ["-p", objectId(commit)]);
  const named = /^tree \w+\nparent (\w+)\n/.exec(text.toString())?.[1];
  const parent = (await objectOf(root, `${commit}^`)) ?? (named && (await objectOf(root, named)));
  if (parent || !named) return parent;
  throw new RpgraphError(
    "git_failed",
    `This shallow clone lacks the parent of ${commit.slice(0, 12)}. Run git fetch --deepen=1 and try again.`,
  );
}

async function revisionOf(root: string, revision: string): Promise<string> {
  const id = await objectOf(root, revision);
  if (id) return id;
  throw new RpgraphError(
    "usage",
    `${JSON.stringify(revision)} is not a revision of this repository. Name a branch, tag or commit; in a shallow clone, fetch it first.`,
  );
}

/** The commit, or else the tree, that a revision names. It goes in on stdin, where it cannot be taken for an option. */
async function objectOf(root: string, revision: string): Promise<string | undefined> {
  if (/[\0\r\n]/.test(revision)) return undefined;
  const found = await runGit(root, "cat-file", ["--batch-check"], `${revision}\n`).catch(() => "");
  const [, id, type] = /^([0-9a-f]{40,64}) (commit|tree|tag) \d+\n$/.exec(found.toString()) ?? [];
  return type === "tag" ? objectOf(root, `${id}^{}`) : id;
}

/** All that a commit holds below `root`. The ID of a submodule is that of its commit. */
export async function listObjects(root: string, commit: string): Promise<{ path: string; mode: string; id: string }[]> {
  const output = await runGit(root, "ls-tree", ["-r", "-z", objectId(commit)]).catch(async (error) => {
    throw (await missingObjects(root, commit)).size > 0 ? notFetched(commit, "folders") : error;
  });
  return records(output).map((record) => {
    const [, mode = "", id = "", path = ""] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(record) ?? [];
    return { path, mode, id };
  });
}

/** The regular files of a commit below `root`, without links and submodules. */
export async function listTree(root: string, commit: string): Promise<TreeEntry[]> {
  const files = (await listObjects(root, commit)).filter(({ mode }) => mode.startsWith("100"));
  const sizesOf = async (some: typeof files): Promise<Map<string, number>> => {
    const input = some.map(({ id }) => `${id}\n`).join("");
    const output = await runGit(root, "cat-file", ["--batch-check", "--buffer"], input);
    return new Map(
      [...output.toString().matchAll(/^(\w+) blob (\d+)$/gm)].map(([, id = "", size]) => [id, Number(size)]),
    );
  };
  // In a partial clone, git gives up at the first object that it may not fetch.
  const sizes = await sizesOf(files).catch(async () => {
    const missing = await missingObjects(root, commit);
    return sizesOf(files.filter(({ id }) => !missing.has(id)));
  });
  return files.map(({ path, id: blob }) => {
    const size = sizes.get(blob);
    return size === undefined ? { path, blob, size: 0, missing: true } : { path, blob, size };
  });
}

async function missingObjects(root: string, commit: string): Promise<Set<string>> {
  const args = ["--objects", "--no-object-names", "--missing=print", "--no-walk", objectId(commit)];
  return new Set((await runGit(root, "rev-list", args)).toString().match(/(?<=^\?)\w+$/gm));
}

/** rpgraph never fetches, since the repository would choose the server. Comparing with git does. */
export function notFetched(commit: string, what: string): RpgraphError {
  const short = commit.slice(0, 12);
  return new RpgraphError(
    "git_failed",
    `This partial clone has not fetched ${what} of commit ${short}. Run git diff --stat ${short} once, which fetches what differs, and try again.`,
  );
}

/** The content of each blob, by its ID, from one git process. */
export async function readBlobs(root: string, blobs: Iterable<string>): Promise<Map<string, Buffer>> {
  const ids = [...new Set(blobs)].map(objectId);
  const contents = new Map<string, Buffer>();
  if (ids.length === 0) return contents;
  const output = await runGit(root, "cat-file", ["--batch"], `${ids.join("\n")}\n`);
  let offset = 0;
  for (const id of ids) {
    const start = output.indexOf("\n", offset) + 1;
    const [, type, size] = output.toString("latin1", offset, start - 1).split(" ");
    if (type !== "blob") {
      throw new RpgraphError(
        "git_failed",
        `git does not have the file ${id}. In a partial clone, check that revision out once to fetch it.`,
      );
    }
    contents.set(id, output.subarray(start, start + Number(size)));
    offset = start + Number(size) + 1;
  }
  return contents;
}

function objectId(id: string): string {
  if (!/^[0-9a-f]{40,64}$/.test(id)) throw new RangeError(`${JSON.stringify(id)} is not an object ID`);
  return id;
}
