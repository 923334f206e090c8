// What git's index says of the working tree, and which paths differ between two states of a repository. `git status` and
// `git diff` would answer that too, but they run the filters that the repository's settings name.
import { createHash } from "node:crypto";
import { type BigIntStats, lstatSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { compare } from "../graph/collections.ts";
import { listObjects, type Range, records, runGit } from "./git.ts";
import { isRacy, readSource, stampAt, stampOf } from "./read.ts";
import { isCheckout } from "./root.ts";

export interface PathChange {
  path: string;
  change: "added" | "removed" | "modified";
  /** Why its content cannot be compared, if it cannot. */
  obstacle?: string;
}

interface IndexEntry {
  mode: string;
  id: string;
  /** The times and size that the file had when git last found it equal to `id`. */
  stat: string;
}

const SUBMODULE = "160000";
const LINK = "120000";
const MAX_HASHED_BYTES = 256 * 1024 * 1024;
const ENTRY = /(\w) (\d+) (\w+) (\d)\t([^\0]*)\0 {2}ctime: (\S+)\n {2}mtime: (\S+)\n.*\n.*\n {2}size: (\d+).*\n/g;

export class WorkTree {
  /** Tracked files that a sparse checkout leaves out. */
  readonly absent = new Set<string>();
  private readonly root: string;
  private readonly index = new Map<string, IndexEntry>();
  private indexWritten: Promise<number> | undefined;

  private constructor(root: string) {
    this.root = root;
  }

  static async open(root: string): Promise<WorkTree> {
    const tree = new WorkTree(root);
    const output = await runGit(root, "ls-files", ["--stage", "-t", "--debug", "-z"]);
    for (const [, tag, mode = "", id = "", stage, path = "", ...stat] of output.toString().matchAll(ENTRY)) {
      // No side of a merge conflict is the file on disk.
      tree.index.set(path, { mode, id, stat: stage === "0" ? stat.join() : "" });
      if (tag === "S" && !tree.statsOf(path)) tree.absent.add(path);
    }
    return tree;
  }

  /** The paths whose file on disk is what a smudge filter or another encoding made of the given blob. */
  async filteredCopies(entries: { path: string; blob: string }[]): Promise<Set<string>> {
    const copies = entries.filter(({ path, blob }) => this.index.get(path)?.id === blob && this.isUntouched(path));
    return this.filtered(copies.map(({ path }) => path));
  }

  /** The paths that differ between the two sides. `listed` are the files on disk that are not ignored. */
  async changes({ base, head }: Range, listed: readonly string[]): Promise<PathChange[]> {
    const objectsOf = async (commit: string | undefined): Promise<Map<string, Omit<IndexEntry, "stat">>> =>
      new Map((commit ? await listObjects(this.root, commit) : []).map((object) => [object.path, object]));
    const [before, after] = await Promise.all([objectsOf(base), head ? objectsOf(head) : this.index]);
    const submodules = [...this.index].flatMap(([path, { mode }]) => (mode === SUBMODULE ? [`${path}/`] : []));
    const onDisk = head ? [] : listed.filter((path) => !submodules.some((folder) => path.startsWith(folder)));
    const changes: PathChange[] = [];
    for (const path of new Set([...before.keys(), ...after.keys(), ...onDisk])) {
      const [old, now] = [before.get(path), after.get(path)];
      const inGit = head !== undefined || this.absent.has(path);
      const exists = inGit ? now !== undefined : this.exists(path);
      if (!old && !exists) continue;
      if (old && exists && (inGit ? old.id === now?.id : await this.holds(path, old.id))) continue;
      const change = !old ? "added" : exists ? "modified" : "removed";
      const obstacle = this.absent.has(path) ? "outside the sparse checkout" : OBSTACLES[(now ?? old)?.mode ?? ""];
      changes.push({ path, change, obstacle });
    }
    const filtered = await this.filtered(changes.flatMap(({ path, change }) => (change === "modified" ? [path] : [])));
    for (const change of changes) {
      if (!head && filtered.has(change.path))
        change.obstacle ??= "a git filter converts it, which may be part of the difference";
    }
    return changes.sort((a, b) => compare(a.path, b.path));
  }

  private statsOf(path: string): BigIntStats | undefined {
    try {
      return lstatSync(join(this.root, path), { bigint: true, throwIfNoEntry: false });
    } catch {
      return undefined;
    }
  }

  private exists(path: string): boolean {
    const stats = this.statsOf(path);
    return stats !== undefined && (!stats.isDirectory() || this.index.get(path)?.mode === SUBMODULE);
  }

  /** git's own test of a clean file. Some builds of git keep no fractions of a second. */
  private isUntouched(path: string): boolean {
    const stats = this.statsOf(path);
    const noted = this.index.get(path)?.stat;
    if (!stats || !noted) return false;
    const times = [stats.ctimeNs, stats.mtimeNs].map((time) => `${time / 1_000_000_000n}:${time % 1_000_000_000n}`);
    const stat = [...times, BigInt.asUintN(32, stats.size)].join();
    return noted === stat || noted === stat.replace(/:\d+/g, ":0");
  }

  /** Whether what is on disk is this object, but for line ends. */
  private async holds(path: string, id: string): Promise<boolean> {
    const { root } = this;
    const entry = this.index.get(path);
    if (entry?.mode === SUBMODULE) {
      if (!isCheckout(join(root, path))) return entry.id === id;
      return (await runGit(join(root, path), "rev-parse", ["HEAD"]).catch(() => "")).toString().trim() === id;
    }
    const untouched = this.isUntouched(path);
    if (untouched && !(await this.mayHaveRaced(path))) return entry?.id === id;
    const content = this.statsOf(path)?.isSymbolicLink()
      ? { bytes: readlinkSync(join(root, path), "buffer") }
      : readSource(root, path, MAX_HASHED_BYTES);
    if ("skipped" in content) return false;
    const withLf = (): Buffer => Buffer.from(content.bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
    if (isBlob(content.bytes, id) || isBlob(withLf(), id)) return true;
    return untouched && (await this.filteredCopies([{ path, blob: id }])).size > 0;
  }

  /** A file that changed in the tick in which git wrote its index can have changed again, unnoticed. */
  private async mayHaveRaced(path: string): Promise<boolean> {
    this.indexWritten ??= runGit(this.root, "rev-parse", ["--path-format=absolute", "--git-path", "index"]).then(
      (file) => stampAt(file.toString().trim())?.changedAt ?? 0,
    );
    const stamp = stampOf(this.root, path);
    return !stamp || isRacy(stamp, await this.indexWritten);
  }

  private async filtered(paths: string[]): Promise<Set<string>> {
    if (paths.length === 0) return new Set();
    const args = ["--stdin", "-z", "filter", "ident", "working-tree-encoding"];
    const fields = records(await runGit(this.root, "check-attr", args, `${paths.join("\0")}\0`));
    return new Set(fields.filter((_, i) => i % 3 === 0 && !/^un(specified|set)$/.test(fields[i + 2] ?? "")));
  }
}

const OBSTACLES: Record<string, string> = { [SUBMODULE]: "a submodule", [LINK]: "a link" };

/** The length of an ID shows which hash the repository uses. */
function isBlob(bytes: Buffer, id: string): boolean {
  const hash = createHash(id.length === 40 ? "sha1" : "sha256");
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex") === id;
}
