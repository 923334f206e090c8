import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { open, SHOP } from "../lift/project.ts";
import { project } from "../repo.ts";

const FILES = { ...SHOP, "admin/ban.ts": "export function ban(user) {\n  user.word = null;\n}\n" };

async function lifted() {
  const repo = await project(FILES, { git: true });
  const shop = open(repo.root);
  await shop.finish();
  await repo.repository.reach({ pin: true, reason: "start" });
  repo.commit();
  return { ...repo, shop };
}

test("files outside a sparse checkout keep their answers, places and pins", async () => {
  const { repository, shop, git } = await lifted();
  git("sparse-checkout", "set", "admin", ".rpgraph");
  await shop.lift({ prune: true });
  expect(git("status", "--porcelain")).toBe("");
  expect((await repository.status()).skipped).toContainEqual({ path: "shop/", reason: "outside the sparse checkout" });
  const { guard, notes } = await repository.reach({ check: true });
  expect(guard).toMatchObject({ ok: true, changes: [] });
  expect(notes.join()).toContain("sparse checkout hides 4 source files");
  await expect(repository.reach({ pin: true, reason: "less" })).rejects.toThrow("full checkout");
});

test("where the checkout hides .rpgraph too, its answers are read from git and kept by a save", async () => {
  const { shop, git, write } = await lifted();
  const before = shop.read("features.jsonl");
  git("sparse-checkout", "set", "admin");
  expect(shop.read("features.jsonl")).toBeUndefined();
  expect((await shop.node("admin/ban.ts:ban")).origin).toBe("model");
  write({ "admin/warn.ts": "export function warn(user) {\n  user.marks += 1;\n}\n" });
  await shop.finish();
  expect(shop.read("features.jsonl").split("\n")).toEqual(expect.arrayContaining(before.split("\n")));
  expect(shop.read("map.jsonl")).toMatch(/admin\/warn.ts[\s\S]*shop\/cart.ts/);
});

test("pruning keeps to its scope, which may name a folder that is gone", async () => {
  const { root, shop, write } = await lifted();
  rmSync(join(root, "admin"), { recursive: true });
  write({ "shop/login.ts": null });
  await shop.lift({ prune: true, scope: ["admin"] });
  expect(shop.read("features.jsonl")).not.toContain("admin/ban.ts");
  expect(shop.read("features.jsonl")).toContain("shop/login.ts:login");
});

test("a write that is killed before its rename leaves the old file, and nothing for git to stage", async () => {
  const { root, git, repository, write } = await project(SHOP, { git: true });
  await repository.index({ saveMap: true });
  git("add", "-A");
  git("commit", "-qm", "map");
  write({ "more.ts": "export const more = 1;\n" });
  const script = `
    import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    const rename = fs.renameSync;
    fs.renameSync = (from, to) => (to.endsWith("map.jsonl") ? process.kill(process.pid, "SIGKILL") : rename(from, to));
    syncBuiltinESMExports();
    await (await (await import(process.argv[1])).openRepository()).index({ saveMap: true });`;
  const args = ["--input-type=module", "-e", script, pathToFileURL("dist/index.js").href];
  expect(spawnSync(process.execPath, args, { cwd: root }).signal).toBe("SIGKILL");
  expect(git("status", "--porcelain", "--ignored")).toContain(".rpgraph-write-");
  expect(git("status", "--porcelain")).toBe("?? more.ts\n");
});

test("when git refuses the repository, the answer says that ignored files are missing", async () => {
  const { repository, warnings, write } = await project({ "a.py": "", "gen/b.py": "" }, { git: true });
  write({ ".gitignore": "gen/\n", ".git/index": "not an index" });
  await repository.status();
  expect(warnings).toEqual([expect.stringMatching(/left out, even tracked ones.*index/)]);
});

test("a repository that holds only clones says why it has no code", async () => {
  const { repository, warnings, git, write } = await project({}, { git: true });
  write({ "inner/a.py": "A = 1\n" });
  git("-C", "inner", "init", "-q");
  await repository.status();
  expect(warnings).toEqual([expect.stringMatching(/clones inside it, such as inner\/.*-C/)]);
});

test.runIf(process.platform === "linux")("a file whose name is not UTF-8 is listed as skipped", async () => {
  const { root, repository } = await project({ "a.py": "" });
  writeFileSync(Buffer.concat([Buffer.from(`${root}/caf`), Buffer.of(0xe9), Buffer.from(".py")]), "A = 1\n");
  expect((await repository.status()).skipped).toEqual([{ path: "caf\ufffd.py", reason: "its name is not UTF-8" }]);
});
