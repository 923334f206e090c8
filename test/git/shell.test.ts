import { execFile, spawnSync } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { manyFiles, open } from "../lift/project.ts";
import { CLI, project } from "../repo.ts";

const inBash = (root, line) =>
  spawnSync("bash", ["-c", `rpgraph() { "$0" "${CLI}" "$@"; }; ${line}`, process.execPath], {
    cwd: root,
    encoding: "utf8",
  });
const unix = test.skipIf(process.platform === "win32");

unix("a failed check fails even when its reader has gone", async () => {
  const { root, repository, write } = await project({ "main.py": 'if __name__ == "__main__":\n    pass\n' });
  await repository.reach({ pin: true, reason: "start" });
  write({ "dead.py": "def _dead():\n    pass\n" });
  expect(inBash(root, "set -o pipefail; rpgraph reach --check | true")).toMatchObject({ status: 1, stderr: "" });
  expect(inBash(root, "set -o pipefail; rpgraph reach | true").status).toBe(0);
});

unix("a pipe serves as an input file", async () => {
  const { root } = await project({ "a.py": "def check_token():\n    pass\n" });
  expect(inBash(root, "rpgraph locate <(echo check_token fails)").stdout).toContain("a.py:check_token");
});

test("answers that are submitted at the same time are all saved", async () => {
  const { root, write, cli } = await project(manyFiles(4));
  const { units } = JSON.parse(cli(["lift", "--next", "--json"]).stdout);
  write(Object.fromEntries(units.map(({ revision }, n) => [`${n}.answer`, `${revision} scale a number`])));
  const submit = (_, n) =>
    promisify(execFile)(process.execPath, [CLI, "lift", "--submit", `${n}.answer`], { cwd: root });
  await Promise.all(units.map(submit));
  expect(
    open(root)
      .read("features.jsonl")
      .match(/scale a number/g),
  ).toHaveLength(4);
});
