import { chmodSync, existsSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { listTree, readBlobs, resolveRange } from "../../src/workspace/git.ts";
import { listFiles } from "../../src/workspace/list.ts";
import { loadSettings } from "../../src/workspace/settings.ts";
import { commit, folder, git, home, repository, setVariables } from "./folder.ts";

beforeEach(() => {
  home();
});

test("revisions are read as git diff reads them", async () => {
  const root = repository();
  const fork = git(root, "rev-parse", "HEAD");
  git(root, "tag", "-am", "First", "v1");
  const main = commit(root, { a: "" });
  git(root, "switch", "-c", "side", fork);
  const side = commit(root, { b: "" });
  const ranges = {
    "": { base: side },
    v1: { base: fork },
    "main..side": { base: main, head: side },
    "main...": { base: fork, head: side },
    "..main~1": { base: side, head: fork },
    "main^!": { base: fork, head: main },
  };
  for (const [text, range] of Object.entries(ranges)) expect(await resolveRange(root, text), text).toEqual(range);
  for (const text of ["nope", "main..nope", "--all", "HEAD:b", "main\nside"]) {
    await expect(resolveRange(root, text), text).rejects.toMatchObject({ code: "usage" });
  }
});

test("no commit, no repository and no git each have their own answer", async () => {
  const root = folder();
  await expect(resolveRange(root)).rejects.toMatchObject({ code: "no_repository" });
  git(root, "init");
  expect(await resolveRange(root)).toEqual({ base: undefined });
  setVariables({ PATH: folder() });
  await expect(resolveRange(root)).rejects.toMatchObject({ code: "no_git" });
});

test("a commit's regular files are listed and read, also from inside another repository's hook", async () => {
  const root = repository({ "app/é\t.py": "one\n\0two", "app/empty": "" });
  symlinkSync("app", join(root, "link"));
  const head = commit(root);
  setVariables({ GIT_DIR: join(repository(), ".git") });
  const tree = await listTree(root, head);
  const blobs = await readBlobs(
    root,
    tree.map(({ blob }) => blob),
  );
  expect(tree.map(({ path, size, blob }) => [path, size, String(blobs.get(blob))])).toEqual([
    ["app/empty", 0, ""],
    ["app/é\t.py", 8, "one\n\0two"],
  ]);
  expect((await listTree(join(root, "app"), head)).map(({ path }) => path)).toEqual(["empty", "é\t.py"]);
});

test("a repository's configuration runs no command", async () => {
  const root = repository({ ".gitattributes": "* filter=x diff=x\n", "a.py": "a" });
  const tools = folder({ run: '#!/bin/sh\ntouch "$0.ran"\nexit 1\n' });
  const [command, mark] = [join(tools, "run"), join(tools, "run.ran")];
  chmodSync(command, 0o755);
  const lost = git(root, "rev-parse", "HEAD:a.py");
  rmSync(join(root, ".git/objects", lost.slice(0, 2), lost.slice(2)));
  const keys = [
    "core.fsmonitor",
    "core.pager",
    "diff.external",
    "diff.x.textconv",
    "filter.x.clean",
    "filter.x.smudge",
    "remote.origin.uploadpack",
  ];
  for (const key of keys) git(root, "config", key, command);
  const partial = { "remote.origin.url": tools, "remote.origin.promisor": "true", "protocol.file.allow": "always" };
  for (const [key, value] of Object.entries(partial)) git(root, "config", key, value);

  await listFiles(root, await loadSettings(root));
  const { base } = await resolveRange(root);
  await listTree(root, base).catch(() => {});
  await expect(readBlobs(root, [lost])).rejects.toMatchObject({ code: "git_failed" });
  expect(existsSync(mark)).toBe(false);
  // git left to itself does run it.
  git(root, "ls-files");
  expect(existsSync(mark)).toBe(true);
});
