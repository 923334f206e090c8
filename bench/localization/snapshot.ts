import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, existsSync, linkSync, mkdirSync, realpathSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { groupBy } from "../../src/graph/collections.ts";
import { Session } from "../../src/indexer/session.ts";
import { type Case, cloneName, snapshotOf } from "./cases.ts";

const NOT_CODE = "png jpg gif svg pdf po mo rst md mdx ipynb csv sql html txt yml yaml".split(" ");
const QUIET = { progress: (): void => undefined, warn: (): void => undefined };

function git(folder: string, ...words: string[]): string {
  return execFileSync("git", ["-C", folder, ...words], { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
}

function checkOut(folder: string, commit: string): void {
  try {
    git(folder, "checkout", "--force", "--detach", commit);
  } catch (error) {
    // A clone may lack its largest files, which would not be indexed anyway. Git then fails, but writes the rest.
    if (git(folder, "rev-parse", "HEAD").trim() !== commit) throw error;
  }
}

/** Keeps the index and the indexed files. Git replaces a file when it changes, so a hard link holds still. */
async function keep(session: Session, folder: string): Promise<void> {
  const { store, paths } = await session.run(({ store }) => ({ store, paths: store.files.paths() }));
  const partial = `${folder}.partial`;
  rmSync(partial, { recursive: true, force: true });
  for (const parent of new Set(paths.map(dirname))) mkdirSync(join(partial, "files", parent), { recursive: true });
  for (const path of paths) linkSync(join(session.root, path), join(partial, "files", path));
  store.sql.db.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  copyFileSync(store.file, join(partial, "index.db"));
  renameSync(partial, folder);
}

/** Checks out each case's commit, oldest first so that each index is an update of the last. Clones are only read. */
async function atEachCommit(
  cases: Case[],
  clones: string,
  work: (name: string) => string,
  visit: (session: Session, each: Case) => Promise<void>,
): Promise<void> {
  for (const [name, ofRepository] of groupBy(cases, (each) => cloneName(each.repo))) {
    if (!existsSync(join(clones, name))) continue;
    const folder = work(name);
    // A run that was stopped goes on from its last index.
    if (!existsSync(folder)) git(".", "clone", "--shared", "--no-checkout", join(clones, name), folder);
    git(folder, "sparse-checkout", "set", "--no-cone", "/*", ...NOT_CODE.map((extension) => `!*.${extension}`));
    const dated = ofRepository
      .filter(({ commit }) => spawnSync("git", ["-C", folder, "cat-file", "-e", commit]).status === 0)
      .map((each) => ({ each, date: Number(git(folder, "log", "-1", "--format=%ct", each.commit)) }));
    const session = new Session(realpathSync(folder), QUIET);
    for (const { each } of dated.sort((a, b) => a.date - b.date)) {
      try {
        checkOut(folder, each.commit);
        await visit(session, each);
        console.error(`indexed ${each.id}`);
      } catch (error) {
        console.error(`could not index ${each.id}:`, error);
      }
    }
    await session.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

/** With no record of who looked what up, the next update links only the files that changed. */
const FORGET_LOOKUPS = `
  DELETE FROM lookups;
  UPDATE answers SET hashes = x'' WHERE hashes != x'';
  DELETE FROM edges WHERE (target > 0 AND target NOT IN (SELECT n FROM nodes)) OR (source > 0 AND source NOT IN (SELECT n FROM nodes))`;

/**
 * Keeps an index of each case's commit. With `quick`, definitions and words are those of the commit, but a file keeps the
 * edges that it had when it last changed. Linking the others again is most of the cost of a far update.
 */
export function takeSnapshots(cases: Case[], clones: string, cache: string, quick = false): Promise<void> {
  const isWanted = (each: Case): boolean => !existsSync(snapshotOf(cache, each));
  return atEachCommit(
    cases.filter(isWanted),
    clones,
    (name) => join(cache, quick ? "quick" : "work", name),
    async (session, each) => {
      if (!isWanted(each)) return;
      if (quick) await session.run(({ store }) => store.sql.db.exec(FORGET_LOOKUPS), { exclusive: true });
      await keep(session, snapshotOf(cache, each));
    },
  );
}
