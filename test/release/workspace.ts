// A scratch copy of one release's fixtures, and the means to run a build in it. The recorder and the tests share it.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";

export const FIXTURES = join(import.meta.dirname, "fixtures");
export const RELEASES = fs.readdirSync(FIXTURES).filter((name) => !name.startsWith("."));
export const PASSPHRASE = "main passphrase";
export const NOTES_PASSPHRASE = "notes passphrase";

export const readJson = (...path) => JSON.parse(fs.readFileSync(join(...path), "utf8"));
export const parseLines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
export const readJsonLines = (...path) => parseLines(fs.readFileSync(join(...path), "utf8"));
/** `export` prints JSON Lines, and every other command one document. */
export const parseAnswer = ([command], text) => (command === "export" ? parseLines(text) : JSON.parse(text || "null"));

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
    fs.writeFileSync(join(folder, path), content);
  }
}

/** A digest of each file's bytes, and its executable bit, by path. rpgraph's own files may be migrated, so they have none. */
export function digests(folder) {
  const entries = fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((path) => !path.startsWith(".rpgraph/"))
    .sort()
    .map((path) => {
      const digest = createHash("sha256").update(fs.readFileSync(join(folder, path)));
      return [path, digest.digest("hex").slice(0, 16) + (fs.statSync(join(folder, path)).mode & 0o100 ? " +x" : "")];
    });
  return Object.fromEntries(entries);
}

export function openWorkspace(fixtures, cliPath) {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "rpgraph-release-")));
  fs.cpSync(fixtures, folder, { recursive: true });
  const root = join(folder, "project");
  // Nothing of the user's own environment, so that no key or model setting applies.
  const env = { PATH: process.env.PATH, HOME: folder, XDG_CONFIG_HOME: folder, RPGRAPH_PASSPHRASE: PASSPHRASE };
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], { cwd: root, env });
  const run = (args, variables = {}) =>
    spawnSync(process.execPath, [cliPath, ...args], { cwd: root, encoding: "utf8", env: { ...env, ...variables } });
  return {
    folder,
    root,
    env,
    cliPath,
    run,
    /** The answer of a command that must succeed. */
    json(args, variables = {}) {
      const { status, stdout, stderr } = run([...args, "--json"], variables);
      if (status !== 0) throw new Error(`rpgraph ${args.join(" ")} exited with ${status}: ${stderr}${stdout}`);
      return parseAnswer(args, stdout);
    },
    /** Commits the project and then edits it, so that `impact`, `lift` and `reach --check` have something to report. */
    startWork() {
      git("init", "-qb", "main");
      git("add", "-A");
      git("commit", "-qm", "start");
      const money = fs.readFileSync(join(root, "shop/money.py"), "utf8");
      writeFiles(root, { "shop/money.py": `${money.replace("* RATE", "* RATE + 0")}\n\ndef _added():\n    pass\n` });
    },
    remove: () => fs.rmSync(folder, { recursive: true, force: true }),
  };
}
