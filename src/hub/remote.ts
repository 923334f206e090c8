// Reads a branch of a remote repository with git, and runs nothing that the repository holds.
import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { RpgraphError } from "../graph/errors.ts";
import { gitEnvironment } from "../workspace/git.ts";

const LIST_MS = 60_000;
const FETCH_MS = 30 * 60_000;
const MAX_OUTPUT = 256 * 1024 * 1024;
const MAX_REASON = 500;
const PROTOCOLS = ["https", "http", "ssh", "git", "file"];
/** It outranks the repository's own attributes, which could name a filter of the machine's settings. */
const AS_COMMITTED = "* -filter -ident -text -working-tree-encoding\n";

export interface Remote {
  url: string;
  /** null for the remote's default. */
  branch: string | null;
}

export interface Head {
  commit: string;
  tags: string[];
}

/** The address as it is stored. No message repeats it, since it may hold a secret. */
export function checkUrl(typed: string): string {
  const url = typed.trim();
  const [, scheme, user] = /^(?:([a-z][\w+.-]*):\/\/)(?:([^/]*)@)?/i.exec(url) ?? [];
  const isShell = scheme === undefined && /^[^/]{2,}:/.test(url);
  const hasPassword = isShell ? /^[^/@]*:[^/]*@/.test(url) : user?.includes(":");
  if (hasPassword || (scheme && (/[?#]/.test(url) || (user !== undefined && scheme !== "ssh")))) {
    const advice = "Leave them out, and give each worker a git credential helper or an SSH key.";
    throw new RpgraphError("usage", `The address holds credentials or a query, which the hub never stores. ${advice}`);
  }
  if (!url || /^-|\p{Cc}|^[\w+.-]+::/u.test(url) || (scheme && !PROTOCOLS.includes(scheme))) {
    throw new RpgraphError("usage", `Give the address of a git repository: a path, or over ${PROTOCOLS.join(", ")}.`);
  }
  return scheme || isShell ? url : resolve(url);
}

export function checkBranch(branch: string): string {
  if (/^[^-\s~^:?*[\\\p{Cc}][^\s~^:?*[\\\p{Cc}]*$/u.test(branch)) return branch;
  throw new RpgraphError("usage", `${JSON.stringify(branch)} is no name of a branch.`);
}

/** The machine's git settings can put credentials into an address, and git may then print it. */
export function withoutCredentials(text: string): string {
  return text.replace(/(:\/\/)[^/\s]*@/g, "$1");
}

async function git(args: string[], timeout: number, signal: AbortSignal): Promise<string> {
  const env = { ...gitEnvironment(), GIT_ALLOW_PROTOCOL: PROTOCOLS.join(":"), RPGRAPH_HUB_URL: undefined };
  const options = { cwd: dirname(process.execPath), env, timeout, signal, maxBuffer: MAX_OUTPUT };
  const safe = ["core.fsmonitor=", `core.hooksPath=${devNull}`, "gc.auto=0", "maintenance.auto=false"];
  try {
    return (await promisify(execFile)("git", [...safe.flatMap((each) => ["-c", each]), ...args], options)).stdout;
  } catch (error) {
    const { stderr, killed, code } = error as { stderr?: string; killed?: boolean; code?: unknown };
    const said = withoutCredentials(stderr?.trim().split("\n\n")[0] ?? "").replace(/\s+/g, " ");
    const reason = killed ? `no answer in ${timeout / 1000} s` : said.slice(0, MAX_REASON) || `git gave ${code}`;
    throw new RpgraphError("git_failed", `cannot be fetched: ${reason}`);
  }
}

const refOf = ({ branch }: Remote): string => (branch === null ? "HEAD" : `refs/heads/${branch}`);

export async function headOf(remote: Remote, signal: AbortSignal): Promise<Head> {
  const listed = await git(["ls-remote", "--", remote.url, refOf(remote), "refs/tags/*"], LIST_MS, signal);
  const refs = listed.split("\n").map((line) => line.split("\t"));
  const commit = refs.find(([, ref]) => ref === refOf(remote))?.[0];
  if (!commit) throw new RpgraphError("git_failed", `has no ${remote.branch ? `branch ${remote.branch}` : "commit"}`);
  const tags = refs.flatMap(([id, ref = ""]) => (id === commit && /^refs\/tags\/([^^]+)/.exec(ref)?.[1]) || []);
  return { commit, tags };
}

/** Checks the branch out into a new folder, without history or submodules. Gives the commit, which may be newer than a head. */
export async function checkOut(remote: Remote, folder: string, signal: AbortSignal): Promise<string> {
  const inFolder = (...args: string[]): Promise<string> => git(["-C", folder, ...args], FETCH_MS, signal);
  await git(["init", "--quiet", "--template=", "--", folder], LIST_MS, signal);
  mkdirSync(join(folder, ".git", "info"));
  writeFileSync(join(folder, ".git", "info", "attributes"), AS_COMMITTED);
  await inFolder(
    "fetch",
    "--quiet",
    "--depth=1",
    "--no-tags",
    "--no-recurse-submodules",
    "--",
    remote.url,
    refOf(remote),
  );
  await inFolder("checkout", "--quiet", "--no-recurse-submodules", "--detach", "FETCH_HEAD");
  return (await inFolder("rev-parse", "HEAD")).trim();
}
