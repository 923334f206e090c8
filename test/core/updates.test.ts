import { mkdirSync, renameSync, statSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../repo.ts";

const SHOP = `
-- tax.py --
def vat(net):
    return net * 0.2

def duty(net):
    return net * 0.1
-- cart.py --
from tax import vat

def total(net):
    return vat(net)
-- customs.py --
from tax import duty

def declare():
    return duty(1)
-- other.py --
def alone():
    pass
`;
const TAX = "def vat(net):\n    return net * 0.2\n\ndef duty(net):\n    return net * 0.1\n";

const ids = async (repository) => (await repository.export()).nodes.map((node) => node.id);
const calls = async (repository) =>
  (await repository.export()).edges.filter((edge) => edge.kind === "invokes").map(({ from, to }) => `${from} ${to}`);

test("an edit is parsed once, and relinks only the files whose lookups change", async () => {
  const { repository, write } = await project(SHOP);
  expect(await repository.index()).toMatchObject({ files: 4, parsed: 4, relinked: 4 });
  expect(await repository.index()).toMatchObject({ parsed: 0, relinked: 0 });
  write({ "tax.py": `# A comment.\n${TAX}\ndef levy():\n    pass\n` });
  expect(await repository.index()).toMatchObject({ parsed: 1, relinked: 1 });
  write({ "tax.py": TAX.replace("duty", "tariff") });
  expect(await repository.index()).toMatchObject({ parsed: 1, relinked: 2 });
  expect(await calls(repository)).toEqual(["cart.py:total tax.py:vat"]);
  write({ "tax.py": TAX });
  expect(await repository.index()).toMatchObject({ parsed: 0, relinked: 2 });
});

test("the counts of index are those of export", async () => {
  const { repository } = await project(SHOP);
  const { nodes, edges } = await repository.export();
  expect(await repository.index()).toMatchObject({ nodes: nodes.length, edges: edges.length });
});

test("an edit that keeps the size and the modification time is seen", async () => {
  const { root, repository } = await project({ "a.py": "def aaa(): pass\n" });
  const file = join(root, "a.py");
  for (const name of ["bbb", "ccc", "ddd", "eee"]) {
    await repository.index();
    const { atime, mtime } = statSync(file);
    writeFileSync(file, `def ${name}(): pass\n`);
    utimesSync(file, atime, mtime);
    expect(await ids(repository)).toContain(`a.py:${name}`);
  }
});

test("a renamed file is not parsed again", async () => {
  const { root, repository } = await project(SHOP);
  await repository.index();
  mkdirSync(join(root, "lib"));
  renameSync(join(root, "other.py"), join(root, "lib/other.py"));
  expect(await repository.index()).toMatchObject({ files: 4, parsed: 0 });
  expect((await repository.fetch("alone")).results[0].path).toBe("lib/other.py");
});

test("branches, ignore files, settings and manifests are followed", async () => {
  const { repository, write, git, commit } = await project(
    {
      "tsconfig.json": '{"compilerOptions":{"paths":{"@x":["./one.ts"]}}}',
      "one.ts": "export function f() {}",
      "two.ts": "export function f() {}",
      "app.ts": 'import { f } from "@x";\nf();',
      "job.task": "def run(): pass",
    },
    { git: true },
  );
  expect(await calls(repository)).toEqual(["app.ts one.ts:f"]);
  git("checkout", "-qb", "other");
  write({ "tsconfig.json": '{"compilerOptions":{"paths":{"@x":["./two.ts"]}}}' });
  commit();
  expect(await repository.index()).toMatchObject({ parsed: 0, relinked: 1 });
  expect(await calls(repository)).toEqual(["app.ts two.ts:f"]);
  git("checkout", "-q", "main");
  expect(await calls(repository)).toEqual(["app.ts one.ts:f"]);

  write({ "new.py": "x = 1" });
  expect(await ids(repository)).toContain("new.py:x");
  write({ ".gitignore": "new.py" });
  expect(await ids(repository)).not.toContain("new.py");
  write({ ".rpgraph/config.toml": 'exclude = ["two.ts"]\n[extensions]\n".task" = "python"' });
  expect((await ids(repository)).filter((id) => /^(two|job)/.test(id))).toEqual(["job.task", "job.task:run"]);
  write({ ".rpgraph/config.toml": '[extensions]\n".task" = "pyton"' });
  await expect(repository.index()).rejects.toThrow('Did you mean "python"?');
});

test("each worktree has its own graph", async () => {
  const { root, repository, git, cli } = await project(SHOP, { git: true });
  git("worktree", "add", "-q", "inner");
  writeFileSync(join(root, "inner/extra.py"), "x = 1");
  expect(JSON.parse(cli(["-C", "inner", "index", "--json"]).stdout).files).toBe(5);
  expect((await repository.index()).files).toBe(4);
});

test("bad files are skipped with their reasons, and return when they are mended", async () => {
  const { root, repository, write } = await project({
    "good.py": "x = 1",
    "video.ts": Buffer.alloc(2000, Buffer.of(0x47, 0, 0x11, 0x10)),
    "deep.js": `x = ${"[\n".repeat(50_000)}${"]\n".repeat(50_000)}`,
    "bundle.js": "var a=function(){return 1};".repeat(5000),
    "large.py": "x = 1\n".repeat(1_000_000),
  });
  symlinkSync(process.execPath, join(root, "outside.py"));
  symlinkSync("loop.py", join(root, "loop.py"));
  const { files, skipped } = await repository.index();
  expect(files).toBe(1);
  expect(skipped.map(({ path }) => path)).toEqual([
    "bundle.js",
    "deep.js",
    "large.py",
    "loop.py",
    "outside.py",
    "video.ts",
  ]);
  expect(skipped.map(({ reason }) => reason).join("|")).toMatch(/minified\|nested.*\|.*\|.*link.*\|.*link.*\|binary/);
  write({ "video.ts": "export const ok = 1;", "good.py": Buffer.alloc(100) });
  expect((await ids(repository)).filter((id) => !id.startsWith("feature:"))).toEqual(["video.ts", "video.ts:ok"]);
});

test("a long session on many files, whose queries run beside the check, still sees every change at once", async () => {
  const many = Object.fromEntries(Array.from({ length: 520 }, (_, i) => [`m/f${i}.py`, `def f${i}(): pass\n`]));
  const { repository, warnings, write } = await project({ ...many, "a.py": "def aaa(): pass\n" }, { git: true });
  const found = async (name) => (await repository.search(name, { mode: "snippets" })).results.map(({ id }) => id);
  const settle = async () => {
    // Stamps prove nothing until the clock has moved on.
    await new Promise((resolve) => setTimeout(resolve, 80));
    for (let i = 0; i < 5; i++) await found("f1");
  };
  const changes = [
    [{ "a.py": "def bbb(): pass\n" }, "bbb", ["a.py:bbb"]],
    [{ "new/b.py": "def ccc(): pass\n" }, "ccc", ["new/b.py:ccc"]],
    [{ ".git/info/exclude": "new\n" }, "ccc", []],
    [{ ".rpgraph/config.toml": 'exclude = ["a.py"]\n' }, "bbb", []],
    [{ "m/f519.py": null }, "f519", []],
  ];
  for (const [change, name, expected] of changes) {
    await settle();
    write(change);
    expect(await found(name)).toEqual(expected);
  }
  await settle();
  write({ "late.py": "def late(): pass\n" });
  expect((await repository.search("late", { path: "late.py" })).results[0].id).toBe("late.py:late");
  await settle();
  write({ "later.py": "def later(): pass\n" });
  expect((await repository.explore("later.py:later")).nodes[0].id).toBe("later.py:later");
  expect(warnings).toEqual([]);
  await settle();
  await repository.search("late", { path: "none.py" });
  expect(warnings).toEqual([expect.stringContaining("No indexed file matches")]);
  await expect(repository.explore("none.py:none")).rejects.toThrow("none.py");
});
