import { chmodSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { openPackNotes, openRepository, unpack } from "../../src/index.ts";
import { project, tempFolder } from "../repo.ts";

vi.setConfig({ testTimeout: 300_000 });

const KEYS = { passphrase: "main", notesPassphrase: "notes" };
const FILES = {
  "shop/cart.py": `"""Smuggle zebras."""

def total(items):
    """Smuggle zebras abroad.

    Twice."""
    # First line,
    # second line.
    return sum(
        items,
    ) + len('text')  # trailing

def bare():
    pass
`,
  "web/view.ts": '/**\r\n * Smuggle zebras home.\r\n */\r\nexport function show()\r\n{\r\n\treturn "text"\r\n}\r\n',
  "README.md": "# Shop\n",
  "web/app.min.js": "a()",
};

test("a repository and its pack answer alike", async () => {
  const { repository } = await project(FILES);
  const { file } = await repository.pack(join(tempFolder(), "pack"), KEYS);
  const ask = async (source) => ({
    docs: await Promise.all(["total", "web/view.ts:show", "shop/cart.py"].map((id) => source.notesDoc(id))),
    lines: await Promise.all([6, 8, 9, 11].map((line) => source.notesLine("cart.py", line))),
    formats: await Promise.all(["shop", "web/view.ts", undefined].map((path) => source.notesFormat(path))),
  });
  const { docs, lines, formats } = await ask(repository);
  expect(await ask(await openPackNotes(file, { passphrase: "notes" }))).toEqual({ docs, lines, formats });
  expect(docs.map(({ text }) => text)).toEqual([
    "Smuggle zebras abroad.\n\nTwice.",
    "Smuggle zebras home.",
    "Smuggle zebras.",
  ]);
  expect(lines.map(({ notes }) => notes.map(({ type, text, lines }) => [type, text, lines]))).toEqual([
    [["docstring", docs[0].text, [4, 6]]],
    [["line_comment", "First line,\nsecond line.", [7, 8]]],
    [],
    [["line_comment", "trailing", [11, 11]]],
  ]);
  expect(lines[0].notes[0].blob).toBe(docs[0].blob);
  expect(formats[0]).toMatchObject({ indent: "4 spaces", quotes: "single", trailingCommas: true, lineEnds: "lf" });
  expect(formats[1]).toMatchObject({
    indent: "tab",
    quotes: "double",
    braceStyle: "next line",
    semicolons: false,
    lineEnds: "crlf",
  });
  expect(await repository.notesDoc("bare")).toEqual({ id: "shop/cart.py:bare", blob: null, text: "" });
});

test("unpack restores the sources, their modes and what a model wrote, and pack names the rest", async () => {
  const { root, repository } = await project(FILES);
  chmodSync(join(root, "shop/cart.py"), 0o755);
  const units = (await repository.liftNext()).units.map(({ id, revision }) => ({
    id,
    revision,
    features: ["add prices"],
  }));
  await repository.liftSubmit({ units });
  const folder = tempFolder();
  const { file, leftOut } = await repository.pack(join(folder, "pack"), KEYS);
  expect(leftOut).toEqual([
    { path: "README.md", reason: "not source code" },
    { path: "web/app.min.js", reason: "minified" },
  ]);
  expect(readFileSync(file, "latin1")).not.toMatch(/cart|total|zebra|python/);
  const { directory, files } = await unpack(file, join(folder, "a/b"), KEYS);
  expect(files).toBe(2);
  for (const path of ["shop/cart.py", "web/view.ts", ".rpgraph/features.jsonl"]) {
    expect(readFileSync(join(directory, path))).toEqual(readFileSync(join(root, path)));
    expect(statSync(join(directory, path)).mode & 0o100).toBe(statSync(join(root, path)).mode & 0o100);
  }
  const copy = await openRepository(directory);
  expect((await copy.fetch("total")).results[0]).toMatchObject({ origin: "model", features: ["add prices"] });
  await copy.close();
});

test("a pack without notes holds no word of the docs, in the code, the graph or a saved map", async () => {
  const map = [
    { format: "rpgraph-map", version: 1, origin: "derived" },
    { id: "shop/cart.py", place: "Zebras/smuggle zebras/carts" },
  ];
  const mapText = map.map((line) => JSON.stringify(line)).join("\n");
  const { repository } = await project({ ...FILES, ".rpgraph/map.jsonl": mapText });
  expect((await repository.export()).nodes.map(({ id }) => id).join()).toMatch(/zebra/i);
  const folder = tempFolder();
  const { file, leftOut } = await repository.pack(join(folder, "pack"), { ...KEYS, notes: false });
  const { directory, graphFiles } = await unpack(file, join(folder, "out"), KEYS);
  expect(leftOut).toContainEqual({ path: ".rpgraph/map.jsonl", reason: "holds text from docs" });
  const texts = ["shop/cart.py", "web/view.ts", ...graphFiles].map((path) =>
    readFileSync(join(directory, path), "utf8"),
  );
  expect(texts.join()).toContain('"shop/cart.py:total"');
  expect(texts.join()).not.toMatch(/smuggl|zebra/i);
  await expect(openPackNotes(file, KEYS)).rejects.toMatchObject({ code: "no_notes" });
});

test("pack refuses to replace another kind of file, or to use one passphrase for both keys", async () => {
  const { root, repository } = await project(FILES);
  await expect(repository.pack(join(root, "README.md"), KEYS)).rejects.toThrow("is not a pack");
  await expect(repository.pack(join(root, "a"), { passphrase: "a", notesPassphrase: "a" })).rejects.toThrow("main one");
});

test("the commands take passphrases from the environment", async () => {
  const { cli } = await project(FILES);
  const run = (args, env = {}) => cli(args, { env: { PATH: process.env.PATH, ...env } });
  const main = { RPGRAPH_PASSPHRASE: "main" };
  const notes = { RPGRAPH_NOTES_PASSPHRASE: "notes" };
  expect(run(["pack", "-o", "p"])).toMatchObject({ status: 1, stderr: expect.stringContaining("RPGRAPH_PASSPHRASE") });
  expect(run(["pack", "-o", "p"], { ...main, ...notes }).stdout).toContain("not source code: README.md");
  const { stdout } = run(["notes", "line", "shop/cart.py:11", "--pack", "p", "--json"], notes);
  expect(JSON.parse(stdout).notes).toMatchObject([{ text: "trailing", lines: [11, 11] }]);
  expect(run(["notes", "doc", "totl", "--pack", "p"], notes)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("cart.py:total"),
  });
  expect(run(["notes", "line", "shop/cart.py"]).status).toBe(2);
  expect(run(["unpack", "p", "-o", "out"], main).stdout).toContain("Restored 2 files");
});

test("a pack says that it leaves out the written areas", async () => {
  const { repository } = await project({ ...FILES, ".rpgraph/areas.toml": "version = 1\n" });
  const { leftOut } = await repository.pack(join(tempFolder(), "pack"), KEYS);
  expect(leftOut).toContainEqual({ path: ".rpgraph/areas.toml", reason: "not source code" });
});
