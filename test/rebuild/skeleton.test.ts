import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { openRepository, rebuild } from "../../src/index.ts";
import { LANGUAGE_NAMES, languageOf } from "../../src/languages/registry.ts";
import { fixtureFiles } from "../fixture.ts";
import { isolate, scriptedServer } from "../models/server.ts";
import { project, tempFolder } from "../repo.ts";
import { EVERY_LANGUAGE } from "./languages.ts";
import { answerFrom } from "./replies.ts";

const SMALL = { "pkg/a.py": "def f():\n    return 1\n" };

beforeEach(() => void isolate());

test("in every language the skeleton has no body, parses, has the planned IDs, and fills back to the source", async () => {
  const files = fixtureFiles(EVERY_LANGUAGE);
  expect(new Set(Object.keys(files).map((path) => languageOf(path)))).toEqual(new Set(LANGUAGE_NAMES));
  const { repository } = await project(files);
  const blueprint = await repository.blueprint();
  expect(JSON.stringify(blueprint).match(/.{0,60}secret/g)).toBeNull();

  const out = tempFolder();
  expect(await rebuild(blueprint, out)).toMatchObject({ writer: "none", implemented: { done: 0 }, broken: [] });
  const skeleton = await openRepository(out);
  const ids = (await skeleton.export()).nodes.filter((node) => node.lines && node.kind !== "file").map(({ id }) => id);
  await skeleton.close();
  expect(ids).toEqual((await repository.plan()).batches.flatMap((batch) => batch.units).sort());

  const server = await scriptedServer(answerFrom(files));
  const result = await rebuild(blueprint, out, server.options);
  expect(result.failed).toEqual([]);
  expect(Object.fromEntries(Object.keys(files).map((path) => [path, readFileSync(join(out, path), "utf8")]))).toEqual(
    files,
  );
}, 120_000);

test("encodings, line ends, manifests and kept files come through a blueprint file, with the repository gone", async () => {
  const latin = (body) => Buffer.from(`# caf\xe9\r\ndef f():\r\n    ${body}\r\n`, "latin1");
  const picture = Buffer.from([0x89, 0, 0xff, 1]);
  const { cli, root } = await project({
    "a.py": latin("return 1"),
    "pyproject.toml": "",
    "data/x.png": picture,
    ".env": "KEY=1",
  });
  const [file, out] = [join(tempFolder(), "blueprint.json"), tempFolder()];
  expect(cli(["plan", "--keep", "data", "-o", file]).stdout).toMatch(/tokens of source/);
  rmSync(root, { recursive: true });
  expect(cli(["rebuild", "--from", file, "-o", out], { cwd: out }).status).toBe(0);
  expect(readdirSync(out).sort()).toEqual([".rpgraph", "a.py", "data", "pyproject.toml"]);
  expect(readFileSync(join(out, "a.py"))).toEqual(latin('raise NotImplementedError("rpgraph: not implemented")'));
  expect(readFileSync(join(out, "data/x.png"))).toEqual(picture);
}, 60_000);

test("a kept link to a folder becomes copies, and brings no planned body with it", async () => {
  const { repository, root, warnings } = await project({ ...SMALL, "pkg/key.pem": "key", "data/x.txt": "" });
  symlinkSync("../pkg", join(root, "data/linked"));
  const { files } = await repository.blueprint({ keep: ["data"] });
  expect(files.filter((file) => file.kept).map((file) => file.path)).toEqual(["data/linked/key.pem", "data/x.txt"]);
  expect(warnings).toEqual([expect.stringContaining("link to pkg/a.py")]);
});

test("an output folder inside the repository is not planned by the next run", async () => {
  const { cli } = await project(SMALL);
  const run = () => JSON.parse(cli(["rebuild", "-o", "out", "--json"]).stdout).files;
  expect([run(), run()]).toEqual([
    { done: 1, total: 1 },
    { done: 1, total: 1 },
  ]);
}, 60_000);

test("it refuses a folder that is someone else's, or another rebuild's", async () => {
  const { repository, write } = await project(SMALL);
  const [foreign, own] = [tempFolder(), tempFolder()];
  writeFileSync(join(foreign, "notes.txt"), "mine");
  await expect(rebuild(await repository.blueprint(), foreign)).rejects.toThrow(/is not empty/);
  expect(readdirSync(foreign)).toEqual(["notes.txt"]);
  await rebuild(await repository.blueprint(), own);
  write({ "b.py": "X = 1\n" });
  await expect(rebuild(await repository.blueprint(), own)).rejects.toThrow(/other code/);
});

test("nothing is written outside the folder, by a path or through a link", async () => {
  const blueprint = await (await project(SMALL)).repository.blueprint();
  const top = tempFolder();
  const out = join(top, "out");
  for (const path of ["../x", join(top, "x"), ".git/config", "a/.GIT/x", ".hg/hgrc", ".rpgraph/rebuild.json", ""]) {
    const files = [...blueprint.files, { path, text: "", kept: true }];
    await expect(rebuild({ ...blueprint, files }, out)).rejects.toMatchObject({ code: "bad_blueprint" });
  }
  expect(readdirSync(top)).toEqual([]);
  await rebuild(blueprint, out);
  rmSync(join(out, "pkg"), { recursive: true });
  mkdirSync(join(top, "other"));
  symlinkSync(join(top, "other"), join(out, "pkg"));
  await expect(rebuild(blueprint, out)).rejects.toMatchObject({ code: "unsafe_path" });
  expect(existsSync(join(top, "other/a.py"))).toBe(false);
});

test("a damaged or newer blueprint is named as such", async () => {
  const blueprint = await (await project(SMALL)).repository.blueprint();
  const out = join(tempFolder(), "out");
  await expect(rebuild(`${out}.json`, out)).rejects.toThrow(/missing/);
  await expect(rebuild({ ...blueprint, version: 2 }, out)).rejects.toThrow(/Update rpgraph/);
  await expect(rebuild({ ...blueprint, units: [] }, out)).rejects.toThrow(/in no file/);
  await expect(rebuild({ ...blueprint, files: 1 }, out)).rejects.toThrow(/files is wrong/);
});
