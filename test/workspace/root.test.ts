import { symlinkSync } from "node:fs";
import { join, win32 } from "node:path";
import { expect, test } from "vitest";
import { graphPath, pathWithin } from "../../src/workspace/paths.ts";
import { findRoot } from "../../src/workspace/root.ts";
import { folder, home } from "./folder.ts";

test("the root is the nearest checkout, else the nearest indexed folder, else the folder itself", () => {
  const top = folder({
    "repo/.git/HEAD": "",
    "repo/a/b/x": "",
    "repo/a/.rpgraph/x": "",
    "repo/sub/.git": "gitdir: x",
    "plain/.rpgraph/x": "",
    "plain/a/x": "",
    "bare/a/x": "",
  });
  symlinkSync("repo/a/b", join(top, "link"));
  const roots = (explicit) =>
    ["link", "repo/a", "repo/sub", "plain/a", "bare/a"].map((path) =>
      pathWithin(top, findRoot(join(top, path), explicit)),
    );
  expect(roots(false)).toEqual(["repo", "repo", "repo/sub", "plain", "bare/a"]);
  expect(roots(true)).toEqual(["repo", "repo/a", "repo/sub", "plain", "bare/a"]);
  expect(() => findRoot(join(top, "none"), true)).toThrow("does not exist");
  expect(() => findRoot(join(top, "bare/a/x"), true)).toThrow("is a file");
});

test("the home folder and / are roots only by name", () => {
  const user = home({ ".git/HEAD": "", ".rpgraph/x": "", "project/a.py": "" });
  expect(() => findRoot(user, false)).toThrow("your home folder");
  expect(() => findRoot("/", false)).toThrow("-C");
  expect(findRoot(user, true)).toBe(user);
  expect(findRoot(join(user, "project"), true)).toBe(join(user, "project"));
});

test.each([
  ["C:\\repo\\src\\a.ts", "src/a.ts"],
  ["c:/REPO/src/a.ts", "src/a.ts"],
  ["src\\..a\\b.ts", "src/..a/b.ts"],
  ["C:\\repo", ""],
  ["C:\\repo2\\a.ts", undefined],
  ["src\\..\\..\\a.ts", undefined],
  ["D:\\repo\\a.ts", undefined],
  ["\\\\server\\share\\a.ts", undefined],
])("on Windows, %s from C:\\repo is %s", (target, expected) => {
  expect(pathWithin("C:\\repo", target, win32)).toBe(expected);
});

test.each([
  ["C:\\repo\\src\\a.ts", "src/a.ts"],
  ["c:/REPO/src/a.ts", "src/a.ts"],
  [".\\src\\lib\\..\\a.ts", "src/a.ts"],
  ["C:\\repo\\src\\*.ts", "src/*.ts"],
  ["C:\\repo\\", "."],
  ["C:\\repo2\\a.ts", "../repo2/a.ts"],
])("on Windows, %s typed in C:\\repo is the graph's %s", (typed, expected) => {
  expect(graphPath("C:\\repo", typed, win32)).toBe(expected);
});
