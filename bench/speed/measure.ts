import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const CLI = resolve(import.meta.dirname, "../../dist/cli.js");

export const scratch = mkdtempSync(join(tmpdir(), "rpgraph-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function git(cwd, ...args) {
  return execFileSync("git", args, {
    cwd,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    stdio: ["ignore", "pipe", "pipe"],
  }).trim();
}

/** A checkout of its own, by default at the commit that the clone is on. */
export function checkout(clone, name, commit = git(clone, "rev-parse", "HEAD")) {
  const folder = resolve(scratch, name);
  git(scratch, "clone", "-q", "--shared", "--no-checkout", resolve(clone), folder);
  git(folder, "checkout", "-q", commit);
  return folder;
}

/** The wall time, CPU time and peak memory of a whole process. It needs GNU time. */
export function timed(command, options) {
  const report = join(scratch, "time.txt");
  const start = performance.now();
  const run = spawnSync("/usr/bin/time", ["-f", "%M %U %S", "-o", report, ...command], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
    ...options,
  });
  const seconds = (performance.now() - start) / 1000;
  if (run.status !== 0) throw new Error(`${command.join(" ")} failed: ${run.error ?? run.stderr}`);
  const [kilobytes, user, system] = readFileSync(report, "utf8").split(" ").map(Number);
  return { seconds, cpu: user + system, megabytes: kilobytes / 1024, stdout: run.stdout };
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(values.length * share) - 1)];
}

export const median = (values) => percentile(values, 0.5);

export function megabytesOnDisk(folder) {
  return Number.parseInt(execFileSync("du", ["-sk", folder], { encoding: "utf8" }), 10) / 1024;
}

/** An edit that adds a function, in the language of the file. */
export function newFunction(path, n, result = n) {
  if (path.endsWith(".c")) return `\nint added_${n}(int x)\n{\n\treturn ${result};\n}\n`;
  return path.endsWith(".py")
    ? `\n\ndef added_${n}(x):\n    return ${result}\n`
    : `\nfunction added${n}(x) {\n  return ${result};\n}\n`;
}
