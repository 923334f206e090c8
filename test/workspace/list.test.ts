import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { listFiles } from "../../src/workspace/list.ts";
import { parseSettings } from "../../src/workspace/settings.ts";
import { commit, folder, git, home, repository, setVariables, write } from "./folder.ts";

const DEFAULTS = await parseSettings("", "defaults");
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));
const list = async (root, settings = {}) => (await listFiles(root, { ...DEFAULTS, ...settings })).paths;
const gitList = (root) => git(root, "ls-files", "-zco", "--exclude-standard").split("\0").slice(0, -1).sort();

let user = "";
beforeEach(() => {
  user = home();
});

/** Moves the clock past the time in which stamps prove nothing. */
function later() {
  const now = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
  onTestFinished(() => now.mockRestore());
}

test("every source of ignore rules counts, and tracked files are exempt", async () => {
  write(user, { ".config/git/ignore": "*.swp\n" });
  const root = repository(empty("out/kept.js", "été/価格.py"));
  write(root, {
    ".gitignore": "\uFEFFout/\r\n*.log\r\ngen\r\n",
    ".git/info/exclude": "mine.py\n",
    "[web]/.gitignore": "!gen\n/top.js\n",
    ...empty(
      "out/new.js",
      "a.log",
      "A.LOG",
      "a.swp",
      "mine.py",
      "gen/a.js",
      "[web]/gen/a.js",
      "[web]/top.js",
      "[web]/x/top.js",
    ),
  });
  const expected = [
    ".gitignore",
    "A.LOG",
    "[web]/.gitignore",
    "[web]/gen/a.js",
    "[web]/x/top.js",
    "out/kept.js",
    "été/価格.py",
  ];
  expect([await list(root), gitList(root)]).toEqual([expected, expected]);
});

test("random nested ignore files give git's answer", { timeout: 120_000 }, async () => {
  const folders = ["", "a/", "a/b/", "b/", "b/a/", "a/b/c d/", "a/[x]/", "a/(y)+/"];
  const root = repository();
  write(root, empty(...folders.flatMap((path) => ["x.py", "y.js", "ab", "#z", "!w", "é"].map((name) => path + name))));
  const part = fc.constantFrom(
    "a",
    "b",
    "*",
    "**",
    "*.py",
    "?.js",
    "a*",
    "[a-b]",
    "[!a]*",
    "[^x].*",
    "[[:alpha:]]b",
    "\\#z",
    "\\!w",
    "c d",
    "\\[x]",
    "[x",
    "(y)+",
    "é",
  );
  const line = fc.tuple(
    fc.constantFrom("", "", "!"),
    fc.constantFrom("", "", "/"),
    fc.array(part, { minLength: 1, maxLength: 3 }),
    fc.constantFrom("", "", "/", " "),
  );
  const file = fc.array(
    line.map(([not, top, parts, end]) => not + top + parts.join("/") + end),
    { maxLength: 3 },
  );
  await fc.assert(
    fc.asyncProperty(fc.tuple(...folders.map(() => file)), async (files) => {
      write(root, Object.fromEntries(folders.map((path, index) => [`${path}.gitignore`, files[index].join("\n")])));
      expect(await list(root)).toEqual(gitList(root));
    }),
    { seed: 2, numRuns: 100 },
  );
});

test("a pattern with many stars does not hang", async () => {
  const name = "a".repeat(200);
  const root = folder({
    ".gitignore": `${"*a".repeat(30)}b\n${"**/a/".repeat(20)}b\n`,
    [name]: "",
    [`${"a/".repeat(60)}c`]: "",
  });
  expect(await list(root)).toHaveLength(3);
});

test("folders past the depth limit are reported", async () => {
  const { paths, skipped } = await listFiles(folder(empty(`${"a/".repeat(100)}x`, `${"a/".repeat(101)}y`)), DEFAULTS);
  expect(paths).toEqual([`${"a/".repeat(100)}x`]);
  expect(skipped).toEqual([{ path: "a/".repeat(101), reason: "more than 100 folders deep" }]);
});

test("submodules are entered with their own rules; worktrees, clones and packages are not", async () => {
  const root = repository({ ".gitignore": "*.gen\n" });
  git(root, "submodule", "add", repository({ ".gitignore": "*.tmp\n", "s.gen": "" }), "sub");
  commit(root);
  git(root, "worktree", "add", "trees/next");
  git(root, "clone", repository(empty("c.py")), "clone");
  write(
    root,
    empty("sub/new.py", "sub/x.tmp", "node_modules/p/i.js", ".rpgraph/config.toml", "env/pyvenv.cfg", "env/lib/p.py"),
  );
  const expected = [".gitignore", ".gitmodules", "sub/.gitignore", "sub/new.py", "sub/s.gen"];
  expect(await list(root)).toEqual(expected);
  expect(await list(join(root, "trees/next"))).toEqual([".gitignore", ".gitmodules"]);
  setVariables({ PATH: folder() });
  expect(await list(root)).toEqual([...expected, "clone/c.py"].sort());
});

test("a plain folder obeys ignore files, and may hold several clones", async () => {
  const root = folder({ ".gitignore": "*.o\n", ...empty("a.c", "a.o") });
  git(root, "clone", repository(empty("b.c")), "one");
  expect(await list(root)).toEqual([".gitignore", "a.c", "one/b.c"]);
});

test("a root inside a checkout inherits its rules, unless they ignore that root", async () => {
  const root = repository({ ".gitignore": "dist/\nscratch/\n", ...empty("app/a.js", "app/dist/b.js", "scratch/c.js") });
  expect([await list(join(root, "app")), await list(join(root, "scratch"))]).toEqual([["a.js"], ["c.js"]]);
});

test("links and FIFOs are listed but never followed or opened", async () => {
  const root = repository(empty("a/x.py"));
  symlinkSync("..", join(root, "a/up"));
  symlinkSync("loop.py", join(root, "loop.py"));
  execFileSync("mkfifo", [join(root, "a/.gitignore")]);
  expect(await list(root)).toEqual(["a/.gitignore", "a/up", "a/x.py", "loop.py"]);
});

test.skipIf(process.getuid?.() === 0)("a folder that cannot be read is reported", async () => {
  const root = folder(empty("a.py", "shut/b.py"));
  chmodSync(join(root, "shut"), 0);
  const before = await listFiles(root, DEFAULTS);
  chmodSync(join(root, "shut"), 0o700);
  expect(before).toMatchObject({
    paths: ["a.py"],
    skipped: [{ path: "shut/", reason: "unreadable: permission denied" }],
  });
  expect((await listFiles(root, DEFAULTS, before)).paths).toEqual(["a.py", "shut/b.py"]);
});

test.each([
  [{ exclude: ["docs", "*.{js,json}"] }, "src/a.ts src/gen/g.ts"],
  [{ exclude: [".\\src\\gen", "docs\\**"] }, "src/a.ts src/b.js tsconfig.json"],
  [{ exclude: ["src/*", "!src/a.ts", "docs/"] }, "src/a.ts tsconfig.json"],
  [{ include: ["./src"], exclude: ["gen/"] }, "src/a.ts src/b.js tsconfig.json"],
  [{ include: ["src/**/*.ts", "!gen"] }, "src/a.ts tsconfig.json"],
  [{ include: ["!src"] }, "docs/d.json docs/d.ts tsconfig.json"],
  [{ include: ["."], exclude: ["src"] }, "docs/d.json docs/d.ts tsconfig.json"],
])("the settings %j leave %s", async (settings, expected) => {
  const root = folder(empty("tsconfig.json", "src/a.ts", "src/b.js", "src/gen/g.ts", "docs/d.ts", "docs/d.json"));
  expect((await list(root, settings)).join(" ")).toBe(expected);
});

test("a listing that still holds comes back without git, also after a save by rename", async () => {
  const root = repository({ ".gitignore": "", ...empty("out/a.py") });
  write(root, { ".gitignore": "out/" });
  later();
  const stored = JSON.parse(JSON.stringify(await listFiles(root, DEFAULTS)));
  // A new listing would now lose the tracked file.
  setVariables({ PATH: folder() });
  expect(await listFiles(root, DEFAULTS, stored)).toBe(stored);
  write(root, empty("out/a.py~", ".rpgraph/cache/index"));
  renameSync(join(root, "out/a.py~"), join(root, "out/a.py"));
  expect((await listFiles(root, DEFAULTS, stored)).paths).toBe(stored.paths);
  expect((await listFiles(root, { ...DEFAULTS, exclude: ["x"] }, stored)).paths).toEqual([".gitignore"]);
});

test.each([
  ["a file in an empty folder", (root) => write(root, empty("empty/deep/n.py"))],
  ["a file beside ignored ones", (root) => write(root, empty("logs/n.py"))],
  ["a rename", (root) => renameSync(join(root, "src"), join(root, "lib"))],
  ["a deletion", (root) => rmSync(join(root, "new.py"))],
  ["an ignore file of the same size", (root) => write(root, { ".gitignore": "*.gol\n" })],
  ["info/exclude", (root) => write(root, { ".git/info/exclude": "new.py" })],
  ["a new global ignore file", () => write(user, { ".config/git/ignore": "new.py" })],
  ["a new global setting", () => write(user, { ".gitconfig": "[core]\nexcludesFile = ~/rules", rules: "new.py" })],
  ["a forced add", (root) => git(root, "add", "-f", "logs/a.log")],
])("sees %s at once", async (_, change) => {
  const root = repository({ ".gitignore": "*.log\n", ...empty("src/a.py", "logs/a.log") });
  mkdirSync(join(root, "empty/deep"), { recursive: true });
  write(root, empty("new.py"));
  const before = await listFiles(root, DEFAULTS);
  change(root);
  const { paths } = await listFiles(root, DEFAULTS, before);
  expect(paths).not.toEqual(before.paths);
  expect(paths).toEqual(gitList(root).filter((path) => existsSync(join(root, path))));
});

test("outside git, a rule that would leave no file is passed over, and the other rules hold", async () => {
  const files = { ".gitignore": "*.o\n/*\n!/debian/\n", ...empty("kernel/fork.c", "kernel/fork.o") };
  expect(await list(folder(files))).toEqual([".gitignore", "kernel/fork.c"]);
  expect(await list(folder({ ...files, "debian/build.py": "" }))).toEqual(["debian/build.py"]);
  expect(await list(repository(files))).toEqual([]);
});
