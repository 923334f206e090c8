import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { openRepository } from "../../src/index.ts";
import { project, tempFolder } from "../repo.ts";

const FILES = {
  "tsconfig.json": '{ "compilerOptions": { "paths": { "lib": ["./a.ts"] } } }',
  "a.ts": "export function run() {}",
  "b.ts": "export function run() { return 1; }",
  "main.ts": 'import { run } from "lib";\nrun();',
  "gone.ts": "export function leaving() {}",
  "notes.md": "# Notes",
};
const LATER = {
  "tsconfig.json": FILES["tsconfig.json"].replace("a.ts", "b.ts"),
  "gone.ts": null,
  "new.ts": "export function coming() {}",
  "notes.md": "# Other notes\n\nMore.",
};

async function exported() {
  const source = await project(FILES);
  const file = join(tempFolder(), "index.gz");
  await source.repository.index({ export: file });
  return { source, file };
}

test("an imported index is updated to equal a fresh one, and only new content is parsed", async () => {
  const { source, file } = await exported();
  expect(readdirSync(join(file, ".."))).toEqual(["index.gz"]);
  const bytes = readFileSync(file);
  expect(gunzipSync(bytes.subarray(bytes.indexOf("\n") + 1)).includes(source.root)).toBe(false);
  const [target, fresh] = [await project({ ...FILES, ...LATER }), await project({ ...FILES, ...LATER })];
  expect((await target.repository.index({ import: file })).parsed).toBe(1);
  expect(target.warnings).toEqual([]);
  expect(await target.repository.export()).toEqual(await fresh.repository.export());
});

test.each([
  ["it is damaged", (bytes) => bytes.subarray(0, -20)],
  ["it is damaged", (bytes) => bytes.map((byte, i) => (i === bytes.length - 6 ? byte ^ 1 : byte))],
  [
    "another build",
    (bytes) => Buffer.concat([Buffer.from("rpgraph-index 1 other"), bytes.subarray(bytes.indexOf("\n"))]),
  ],
  ["no exported index", () => ""],
])("a bad file gives a warning and a fresh index: %s", async (reason, spoil) => {
  const { file } = await exported();
  writeFileSync(file, spoil(readFileSync(file)));
  const target = await project(FILES);
  expect((await target.repository.index({ import: file })).parsed).toBe(4);
  expect(target.warnings).toEqual([expect.stringContaining(reason)]);
});

test("an import replaces an open index, a missing file leaves it, and an export needs its folder", async () => {
  const { source, file } = await exported();
  expect((await source.repository.index({ import: file })).parsed).toBe(0);
  expect((await source.repository.index({ import: `${file}.none` })).parsed).toBe(0);
  expect(source.warnings).toEqual([expect.stringContaining("does not exist")]);
  await expect(source.repository.index({ export: join(file, "a", "b") })).rejects.toMatchObject({
    code: "write_failed",
  });
});

test("a new worktree starts from its sibling's index, and a .git file that only claims to be one does not", async () => {
  const main = await project(FILES, { git: true });
  await main.repository.index();
  const tree = join(tempFolder(), "tree");
  main.git("worktree", "add", "-q", "--detach", tree);
  writeFileSync(join(tree, "a.ts"), "export function run() { return 2; }");
  const linked = await openRepository(tree);
  onTestFinished(() => linked.close());
  expect((await linked.index()).parsed).toBe(1);
  expect((await main.repository.index()).parsed).toBe(0);

  const impostor = await project({ ...FILES, ".git": readFileSync(join(tree, ".git"), "utf8") });
  expect((await impostor.repository.index()).parsed).toBe(4);
});
