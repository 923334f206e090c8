import { fsyncSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import {
  committedPath,
  readCommitted,
  userCacheDir,
  userConfigDir,
  writeAtomically,
} from "../../src/workspace/write.ts";
import { folder } from "./folder.ts";

vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, fsyncSync: vi.fn(fs.fsyncSync) };
});

test("a full disk leaves the old file and nothing else", () => {
  const root = folder();
  const file = committedPath(root, "pins/a.txt");
  writeAtomically(file, "old");
  fsyncSync.mockImplementationOnce(() => {
    throw Object.assign(new Error("no space"), { code: "ENOSPC" });
  });
  expect(() => writeAtomically(file, "new")).toThrow("the disk is full");
  expect([readFileSync(file, "utf8"), readdirSync(join(root, ".rpgraph/pins"))]).toEqual(["old", ["a.txt"]]);
});

test("links may lead to the repository's files, and nowhere else", () => {
  const outside = folder({ a: "secret" });
  const root = folder({ ".rpgraph/x": "", ".git/config": "", "shared/a": "ok" });
  const links = { inside: "../shared", out: outside, git: "../.git", dead: join(outside, "new") };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, ".rpgraph", name));
  expect(readCommitted(root, "inside/a")).toBe("ok");
  for (const name of ["out/a", "git/config", "dead", "../shared/a"]) {
    expect(() => committedPath(root, name), name).toThrow(expect.objectContaining({ code: "unsafe_path" }));
  }
  const linked = folder();
  symlinkSync(outside, join(linked, ".rpgraph"));
  expect(() => readCommitted(linked, "a")).toThrow(".rpgraph is a link");
});

test("a file that is there but cannot be used is an error, not an absence", () => {
  const root = folder({ ".rpgraph/a": "x\r\n<<<<<<< HEAD\r\ny\r\n=======\r\n>>>>>>> main\r\n", ".rpgraph/b/x": "" });
  expect(() => readCommitted(root, "a")).toThrow("merge conflict on line 2");
  expect(() => readCommitted(root, "b")).toThrow("not a regular file");
  expect(readCommitted(root, "c")).toBeUndefined();
});

test.each([
  [
    "linux",
    "/home/a",
    { XDG_CACHE_HOME: "relative", XDG_CONFIG_HOME: "/etc/a" },
    "/home/a/.cache/rpgraph",
    "/etc/a/rpgraph",
  ],
  ["darwin", "/Users/a", {}, "/Users/a/Library/Caches/rpgraph", "/Users/a/.config/rpgraph"],
  [
    "win32",
    "C:\\Users\\a",
    { LOCALAPPDATA: "D:\\local" },
    "D:\\local\\rpgraph",
    "C:\\Users\\a\\AppData\\Roaming\\rpgraph",
  ],
])("the user's folders on %s", (platform, home, env, cache, config) => {
  expect([userCacheDir({ platform, home, env }), userConfigDir({ platform, home, env })]).toEqual([cache, config]);
});
