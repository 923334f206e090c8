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

/** Indexes each case's commit once, oldest first so that each is an update of the last. Clones are only read. */
export async function takeSnapshots(cases: Case[], clones: string, cache: string): Promise<void> {
  const wanted = cases.filter((each) => !existsSync(snapshotOf(cache, each)));
  for (const [name, ofRepository] of groupBy(wanted, (each) => cloneName(each.repo))) {
    if (!existsSync(join(clones, name))) continue;
    const work = join(cache, "work", name);
    // A run that was stopped goes on from its last index.
    if (!existsSync(work)) git(".", "clone", "--shared", "--no-checkout", join(clones, name), work);
    git(work, "sparse-checkout", "set", "--no-cone", "/*", ...NOT_CODE.map((extension) => `!*.${extension}`));
    const dated = ofRepository
      .filter(({ commit }) => spawnSync("git", ["-C", work, "cat-file", "-e", commit]).status === 0)
      .map((each) => ({ each, date: Number(git(work, "log", "-1", "--format=%ct", each.commit)) }));
    const session = new Session(realpathSync(work), QUIET);
    for (const { each } of dated.sort((a, b) => a.date - b.date)) {
      if (existsSync(snapshotOf(cache, each))) continue;
      try {
        checkOut(work, each.commit);
        await keep(session, snapshotOf(cache, each));
        console.error(`indexed ${each.id}`);
      } catch (error) {
        console.error(`could not index ${each.id}:`, error);
      }
    }
    await session.close();
    rmSync(work, { recursive: true, force: true });
  }
}
