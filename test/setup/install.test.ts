import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { satisfies } from "semver";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { CLI, project, tempFolder } from "../repo.ts";
import { repository } from "../workspace/folder.ts";

test("every grammar ships with its maker's licence", () => {
  const files = readdirSync("dist/grammars");
  const grammars = files.filter((name) => name.endsWith(".wasm")).map((name) => name.replace(".wasm", ""));
  expect(grammars.length).toBeGreaterThan(10);
  expect(grammars.filter((name) => !files.includes(`tree-sitter-${name}.LICENSE`))).toEqual([]);
});

test("every Node version that the package admits can run its dependencies and its build", () => {
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  const admitted = JSON.parse(readFileSync("package.json", "utf8")).engines.node;
  // The oldest of each major version.
  const versions = ["20.20.0", "22.12.0", "24.0.0"];
  expect(versions.filter((version) => !satisfies(version, admitted))).toEqual([]);
  expect(["20.19.9", "21.0.0", "22.11.9"].filter((version) => satisfies(version, admitted))).toEqual([]);
  const refusing = Object.entries(packages).filter(
    ([, { engines, optional }]) => !optional && !versions.every((version) => satisfies(version, engines?.node ?? "*")),
  );
  expect(refusing.map(([path, { engines }]) => `${path} ${engines.node}`)).toEqual([]);
});

test.skipIf(process.platform === "win32")(
  "the steps of the CI recipe install from git, report a change, reuse the index, and fail when unreached code grows",
  async () => {
    const [, recipe] = /```yaml\n([\s\S]*?)```/.exec(readFileSync("docs/agents.md", "utf8"));
    const all = parse(recipe).jobs.graph.steps;
    const steps = all.flatMap(({ run }) => run ?? []);
    // The real package needs a registry to build. This one has no dependencies, and starts the build that is under test.
    const source = repository({
      "package.json": JSON.stringify({ name: "rpgraph", version: "1.0.0", bin: "cli.mjs" }),
      "cli.mjs": `#!/usr/bin/env node\nimport "${pathToFileURL(CLI)}";\n`,
    });
    const main = (body) => `def run():\n    ${body}\n\nif __name__ == "__main__":\n    run()\n`;
    const app = await project({ "main.py": main("return 1") }, { git: true });
    await app.repository.reach({ pin: true, reason: "First pin" });
    app.commit();
    app.git("update-ref", "refs/remotes/origin/main", "HEAD");
    const runner = tempFolder();
    const env = {
      PATH: join(runner, "bin") + delimiter + process.env.PATH,
      HOME: runner,
      npm_config_prefix: runner,
      npm_config_offline: "true",
      npm_config_update_notifier: "false",
      RUNNER_TEMP: runner,
      RPGRAPH_SOURCE: `git+${pathToFileURL(source)}#main`,
      GITHUB_BASE_REF: "main",
      GITHUB_STEP_SUMMARY: join(runner, "summary.md"),
    };
    const run = (step, cwd = app.root) => spawnSync("bash", ["-e", "-c", step], { cwd, env, encoding: "utf8" });
    const statusOf = (step) => run(step).status;
    app.write({ "main.py": main("return 2") });
    app.commit();
    expect(steps.map(statusOf)).toEqual([0, 0, 0, 0]);
    expect(readFileSync(env.GITHUB_STEP_SUMMARY, "utf8")).toContain("main.py:run");
    // The next run has a new checkout, and only the cached file from this one.
    const cached = all.find(({ uses }) => uses?.startsWith("actions/cache")).with.path;
    expect(existsSync(cached.replace(/^.*runner.temp }}/, runner))).toBe(true);
    const next = tempFolder();
    app.git("clone", "-q", ".", next);
    expect(JSON.parse(run(`${steps[1]} --json`, next).stdout).parsed).toBe(0);
    app.write({ "dead.py": "def _dead():\n    pass\n" });
    expect(statusOf(steps.at(-1))).toBe(1);
  },
  120_000,
);
