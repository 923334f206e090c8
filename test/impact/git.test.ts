import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openRepository } from "../../src/index.ts";
import { impactText } from "../../src/operations/impact/text.ts";
import { project, tempFolder } from "../repo.ts";
import { ids } from "./edit.ts";

const FILES = { "a/one.py": "def one():\n    return 41\n", "b/two.py": "def two():\n    return 41\n" };

/** A clone of two commits, of which the second changes both files. */
async function cloned(...options) {
  const origin = await project(FILES, { git: true });
  origin.write(Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, text.replace("41", "42")])));
  origin.commit();
  origin.git("config", "uploadpack.allowFilter", "true");
  const root = tempFolder();
  origin.git("clone", "-q", ...options, `file://${origin.root}`, root);
  const repository = await openRepository(root);
  onTestFinished(() => repository.close());
  return { repository, git: (...args) => execFileSync("git", args, { cwd: root }) };
}

test("what a sparse checkout leaves out is not removed, and a change to it is said to be unseen", async () => {
  const { repository, git } = await cloned();
  git("sparse-checkout", "set", "a");
  expect(await repository.impact()).toMatchObject({ changed: [], notAnalysed: [] });
  const result = await repository.impact({ revision: "HEAD~" });
  expect(ids(result.changed)).toEqual(["a/one.py:one"]);
  expect(result.notAnalysed).toEqual([{ path: "b/two.py", reason: "outside the sparse checkout" }]);
  expect(impactText(result)).toContain("leaves out 1 file");
});

test("a partial clone says how to get what it lacks", async () => {
  const { repository } = await cloned("--filter=blob:none");
  expect((await repository.impact()).changed).toEqual([]);
  await expect(repository.impact({ revision: "HEAD~" })).rejects.toThrow(/partial clone.*git /s);
});

test("a shallow clone's oldest commit is not taken for a first one", async () => {
  const { repository, git } = await cloned("--depth=1");
  await expect(repository.impact({ revision: "HEAD^!" })).rejects.toThrow("git fetch --deepen=1");
  git("fetch", "-q", "--deepen=1");
  expect(ids((await repository.impact({ revision: "HEAD^!" })).changed)).toEqual(["a/one.py:one", "b/two.py:two"]);
});

test("a filter does not make a clean tree look changed", async () => {
  const { repository, root, git, write } = await project(
    { ...FILES, ".gitattributes": "*.py filter=x\n" },
    { git: true },
  );
  git("config", "filter.x.smudge", "sed s/41/99/");
  git("config", "filter.x.clean", "sed s/99/41/");
  rmSync(join(root, "a/one.py"));
  git("checkout", "--", "a/one.py");
  expect(await repository.impact()).toMatchObject({ changed: [], notAnalysed: [] });
  write({ "a/one.py": "def one():\n    return 99 + 1\n" });
  expect(ids((await repository.impact()).changed)).toEqual(["a/one.py:one"]);
});

test("before the first commit everything is added, and in a conflict the file on disk counts", async () => {
  const { repository, git, write, commit } = await project({ "a/one.py": FILES["a/one.py"] });
  git("init", "-qb", "main");
  expect((await repository.impact()).changed.map(({ change }) => change)).toEqual(["added", "added"]);
  commit();
  for (const [branch, value] of [
    ["left", "1"],
    ["right", "2"],
  ]) {
    git("checkout", "-qb", branch, "main");
    write({ "a/one.py": FILES["a/one.py"].replace("41", value) });
    commit();
  }
  expect(() => git("merge", "left")).toThrow();
  write({ "a/one.py": FILES["a/one.py"].replace("41", "3") });
  expect(ids((await repository.impact()).changed)).toEqual(["a/one.py:one"]);
});
