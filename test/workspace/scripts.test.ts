import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { interpreterOf } from "../../src/indexer/scripts.ts";
import { project } from "../repo.ts";

const TIDY = "#!/usr/bin/env python3\nfrom disk import trim\ndef main():\n    trim()\nmain()\n";
const DISK = "def trim():\n    pass\n";

test.each([
  ["#!/bin/sh -e\n", "sh"],
  ["\ufeff#! /usr/bin/python3.13t\r\n", "python"],
  ["#!/usr/bin/env -S PATH=/a/b uv run --script\n", "uv"],
  ["#!/usr/bin/env -S npx tsx\n", "tsx"],
  ["#!/usr/bin/env luajit-2.1", "luajit"],
  ["# !/bin/sh\n", ""],
  ["#!\nsh", ""],
])("%j is run by %j", (line, interpreter) => {
  expect(interpreterOf(Buffer.from(line))).toBe(interpreter);
});

test("a file's first line makes it source, changes its language, and makes it a resource again", async () => {
  const { repository, write } = await project({ "disk.py": DISK, "bin/tidy": "Tidies.\n" });
  const seen = async () => {
    const { nodes, edges } = await repository.export();
    const own = nodes.filter(({ path }) => path === "bin/tidy").map(({ id, kind }) => `${kind} ${id}`);
    return [...own, ...edges.filter(({ kind }) => kind === "invokes").map(({ to }) => to)].sort();
  };
  expect(await seen()).toEqual(["resource bin/tidy"]);
  write({ "bin/tidy": TIDY });
  expect(await seen()).toEqual(["bin/tidy:main", "disk.py:trim", "file bin/tidy", "function bin/tidy:main"]);
  write({ "bin/tidy": "#!/bin/sh\nsweep() { :; }\n" });
  expect(await seen()).toEqual(["file bin/tidy", "function bin/tidy:sweep"]);
  write({ "bin/tidy": "#!/usr/bin/perl\n" });
  expect(await seen()).toEqual(["resource bin/tidy"]);
});

test("impact compares a script with its last commit", async () => {
  const { repository, write } = await project({ "disk.py": DISK, "bin/tidy": TIDY, "bin/same": TIDY }, { git: true });
  write({ "bin/tidy": TIDY.replace("    trim()", "    trim(1)") });
  const { changed, notAnalysed } = await repository.impact();
  expect([changed.map(({ id, change }) => `${change} ${id}`), notAnalysed]).toEqual([["modified bin/tidy:main"], []]);
});

test("secrets, links and the scripts that tools write are not source", async () => {
  const { repository, root } = await project({
    "deploy/secrets.sh": "export TOKEN=hunter2\n",
    ".env.sh": "TOKEN=hunter2\n",
    "deploy/credentials": "#!/bin/sh\nTOKEN=hunter2\n",
    gradlew: "#!/bin/sh\ndie() { :; }\n",
    run: "#!/bin/sh\n",
  });
  symlinkSync("deploy/credentials", join(root, "link"));
  const { nodes } = await repository.export();
  expect(nodes.filter(({ kind }) => kind === "file").map(({ id }) => id)).toEqual(["run"]);
  expect(JSON.stringify(await repository.fetch(["deploy/secrets.sh"]))).toMatch(/^(?!.*hunter2).*TOKEN/);
});

test("status counts the project's own files in languages that it cannot read", async () => {
  const { repository, cli } = await project({
    "a.py": "",
    "lib/a.pm": "",
    "bin/b": "#!/usr/bin/env perl\n",
    "c.R": "",
    "vendor/d.zig": "",
    "README.md": "",
  });
  expect((await repository.status()).unreadLanguages).toEqual({ Perl: 2, R: 1 });
  expect(cli(["status"]).stdout).toMatch(/^Not read +Perl 2, R 1 /m);
});
