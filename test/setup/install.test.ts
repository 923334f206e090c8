import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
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

test.skipIf(process.platform === "win32")(
  "the steps of the CI recipe install from git, report a change, and fail when unreached code grows",
  async () => {
    const [, recipe] = /```yaml\n([\s\S]*?)```/.exec(readFileSync("docs/agents.md", "utf8"));
    const steps = parse(recipe).jobs.graph.steps.flatMap(({ run }) => run ?? []);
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
    const statusOf = (step) => spawnSync("bash", ["-e", "-c", step], { cwd: app.root, env }).status;
    app.write({ "main.py": main("return 2") });
    app.commit();
    expect(steps.map(statusOf)).toEqual([0, 0, 0]);
    expect(readFileSync(env.GITHUB_STEP_SUMMARY, "utf8")).toContain("main.py:run");
    app.write({ "dead.py": "def _dead():\n    pass\n" });
    expect(statusOf(steps.at(-1))).toBe(1);
  },
  120_000,
);
