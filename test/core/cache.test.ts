import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, statSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { CLI, project, tempFolder } from "../repo.ts";

const FILES = 120;
const chain = (name) =>
  Object.fromEntries(
    Array.from({ length: FILES }, (_, i) => [
      `m${i}.py`,
      `from m${(i + 1) % FILES} import ${name}${(i + 1) % FILES}\n\ndef ${name}${i}():\n    ${name}${(i + 1) % FILES}()\n`,
    ]),
  );

/** The names of all calls in an export, which must be one whole ring. */
function ring(output) {
  const calls = output.split("\n").filter((line) => line.includes('"kind":"invokes"'));
  expect(calls).toHaveLength(FILES);
  return [...new Set(calls.map((line) => JSON.parse(line).to.match(/:([a-z]+)/)[1]))];
}

async function start(root, args) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd: root });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].on("data", (data) => {
      output[name] += data;
    });
  }
  return { child, done: once(child, "close").then(([status]) => ({ status, ...output })) };
}

const databaseOf = (root) => {
  const folder = join(root, ".rpgraph/cache");
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(".db")),
  );
};

test("six processes at once all give the whole answer", async () => {
  const { root, write } = await project();
  for (const name of ["first", "second"]) {
    write(chain(name));
    const runs = await Promise.all(Array.from({ length: 6 }, async () => (await start(root, ["export"])).done));
    expect(runs.map(({ status, stderr }) => [status, stderr])).toEqual(Array(6).fill([0, ""]));
    for (const { stdout } of runs) expect(ring(stdout)).toEqual([name]);
  }
});

/** Updates the index, and kills itself at a stage of the write: halfway through it, if the stage counts its work. */
const DIES_AT_STAGE = `
  const [, library, fatal] = process.argv;
  const onProgress = ({ stage, done, total }) => stage === fatal && done >= total / 2 && process.kill(process.pid, "SIGKILL");
  await (await (await import(library)).openRepository(".", { onProgress })).index();`;

test("a writer that is killed in the middle of an update leaves the index as it was", async () => {
  const { root, write, cli } = await project(chain("old"));
  cli(["index", "--save-map"]);
  const saved = readFileSync(join(root, ".rpgraph/map.jsonl"), "utf8");
  for (const stage of ["parsing", "linking", "organising"]) {
    write(chain(stage));
    const args = ["--input-type=module", "-e", DIES_AT_STAGE, pathToFileURL("dist/index.js").href, stage];
    expect(spawnSync(process.execPath, args, { cwd: root }).signal).toBe("SIGKILL");
    // Nothing of the update was kept, and nothing before it was lost: the old files need no work.
    write(chain("old"));
    const { stdout, stderr } = cli(["index", "--json"]);
    expect([JSON.parse(stdout).parsed, stderr]).toEqual([0, ""]);
    expect(ring(cli(["export"]).stdout)).toEqual(["old"]);
  }
  expect(readFileSync(join(root, ".rpgraph/map.jsonl"), "utf8")).toBe(saved);
});

test.each([
  ["truncated", (file) => truncateSync(file, statSync(file).size / 2)],
  ["emptied", (file) => truncateSync(file, 0)],
  ["overwritten", (file) => writeFileSync(file, "not a database ".repeat(500))],
  ["overwritten past its header", (file) => writeFileSync(file, readFileSync(file).fill(7, 20_000))],
])("a cache that was %s is built again", async (_, damage) => {
  const { root, cli } = await project(chain("f"));
  cli(["index"]);
  damage(databaseOf(root));
  expect(ring(cli(["export"]).stdout)).toEqual(["f"]);
  expect(JSON.parse(cli(["index", "--json"]).stdout).parsed).toBe(0);
});

test("a cache from another version, or one that came with the repository, is not used", async () => {
  const { root, repository, cli } = await project(chain("f"));
  // The tests run the source, which counts as another version than the built command.
  await repository.index();
  await repository.close();
  expect(JSON.parse(cli(["index", "--json"]).stdout).parsed).toBe(FILES);
  const copy = tempFolder();
  cpSync(root, copy, { recursive: true, preserveTimestamps: true });
  expect(JSON.parse(cli(["-C", copy, "index", "--json"]).stdout).parsed).toBe(FILES);
  expect(readdirSync(join(copy, ".rpgraph/cache")).filter((name) => name.endsWith(".db"))).toHaveLength(1);
});

test.each([
  ["cannot be made", (root) => writeFileSync(join(root, ".rpgraph/cache"), "")],
  ["leads out of the repository", (root, outside) => symlinkSync(outside, join(root, ".rpgraph/cache"))],
])("where the cache folder %s, the user's cache serves", async (_, block) => {
  const { root, cli } = await project({ ...chain("f"), ".rpgraph/config.toml": "" });
  const [outside, cache] = [tempFolder(), tempFolder()];
  block(root, outside);
  const env = { ...process.env, XDG_CACHE_HOME: cache };
  expect(ring(cli(["export"], { env }).stdout)).toEqual(["f"]);
  expect(JSON.parse(cli(["index", "--json"], { env }).stdout).parsed).toBe(0);
  expect(readdirSync(outside)).toEqual([]);
});

test.skipIf(process.platform === "win32")(
  "when no file can grow, as on a full disk, the answer is still right",
  async () => {
    const { root, write, cli } = await project(chain("old"));
    cli(["index", "--save-map"]);
    const saved = readFileSync(join(root, ".rpgraph/map.jsonl"), "utf8");
    write(chain("new"));
    const env = { ...process.env, XDG_CACHE_HOME: tempFolder() };
    const full = (...args) =>
      spawnSync("sh", ["-c", 'trap "" XFSZ; ulimit -f 1; exec "$@"', "sh", process.execPath, CLI, ...args], {
        cwd: root,
        env,
        encoding: "utf8",
      });
    const { stdout, stderr } = full("export");
    expect(ring(stdout)).toEqual(["new"]);
    expect(stderr).toContain("built in memory");
    expect(full("index", "--reorganize", "--save-map").status).toBe(1);
    expect(readFileSync(join(root, ".rpgraph/map.jsonl"), "utf8")).toBe(saved);
    expect(ring(cli(["export"]).stdout)).toEqual(["new"]);
  },
);
