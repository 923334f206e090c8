import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished, vi } from "vitest";

/** A temporary folder with these files, removed when the test ends. */
export function folder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "rpgraph-test-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  write(root, files);
  return root;
}

export function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

export function setVariables(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** Gives the test a home folder of its own, so that the user's git settings play no part. */
export function home(files = {}) {
  const root = folder(files);
  setVariables({
    HOME: root,
    USERPROFILE: root,
    XDG_CONFIG_HOME: undefined,
    GIT_CONFIG_GLOBAL: undefined,
    GIT_CONFIG_NOSYSTEM: "1",
  });
  return root;
}

export function git(root, ...args) {
  const settings = [
    "user.name=Test",
    "user.email=test@example.com",
    "commit.gpgsign=false",
    "protocol.file.allow=always",
  ];
  return execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], {
    cwd: root,
    encoding: "utf8",
    stdio: "pipe",
  }).replace(/\n$/, "");
}

export function commit(root, files = {}) {
  write(root, files);
  git(root, "add", "-A");
  git(root, "commit", "--allow-empty", "-m", "Change");
  return git(root, "rev-parse", "HEAD");
}

export function repository(files = {}) {
  const root = folder();
  git(root, "init", "-b", "main");
  commit(root, files);
  return root;
}
