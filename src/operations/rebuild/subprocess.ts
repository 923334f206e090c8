import { spawn } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { messageOf, RpgraphError } from "../../graph/errors.ts";

const MAX_OUTPUT = 8 * 1024 * 1024;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export interface CommandOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  seconds: number;
  input?: string;
  signal?: AbortSignal;
}

export interface Finished {
  ok: boolean;
  /** Such as "exited with 1". */
  ending: string;
  stdout: string;
  /** Both streams, without colours. */
  output: string;
}

/** Runs a command line that the user gave. Whatever it starts is ended with it. */
export function runCommand(
  command: string,
  { cwd, env, seconds, input = "", signal }: CommandOptions,
): Promise<Finished> {
  const hasGroups = process.platform !== "win32";
  const child = spawn(command, { cwd, env, shell: true, detached: hasGroups });
  const streams = { stdout: "", stderr: "" };
  let timedOut = false;
  const stop = (): void => {
    try {
      if (child.pid) process.kill(hasGroups ? -child.pid : child.pid, "SIGKILL");
    } catch {
      // It has ended already.
    }
  };
  // In a group of its own, the command does not get the terminal's Ctrl-C.
  const passOn = (name: NodeJS.Signals): void => {
    stop();
    if (process.listenerCount(name) === 0) process.kill(process.pid, name);
  };
  const timer = setTimeout(
    () => {
      timedOut = true;
      stop();
    },
    Math.min(seconds * 1000, 2 ** 31 - 1),
  );
  for (const name of SIGNALS) process.once(name, passOn);
  signal?.addEventListener("abort", stop);
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (chunk: string) => {
      streams[name] += chunk;
      if (streams[name].length > MAX_OUTPUT * 2) streams[name] = streams[name].slice(-MAX_OUTPUT);
    });
  }
  // A command need not read its input.
  child.stdin.on("error", () => undefined).end(input);
  child.on("exit", stop);
  return new Promise<Finished>((resolve, reject) => {
    child.on("error", (error) =>
      reject(new RpgraphError("command_failed", `Could not run ${command}: ${messageOf(error)}.`)),
    );
    child.on("close", (code, killer) => {
      if (signal?.aborted) return reject(new RpgraphError("interrupted", "The run was interrupted."));
      const ending = timedOut
        ? `was stopped after ${seconds} s`
        : killer
          ? `was ended by ${killer}`
          : `exited with ${code}`;
      const output = stripVTControlCharacters(`${streams.stdout}\n${streams.stderr}`).trim();
      resolve({ ok: code === 0, ending, stdout: streams.stdout, output });
    });
  }).finally(() => {
    clearTimeout(timer);
    for (const name of SIGNALS) process.off(name, passOn);
    signal?.removeEventListener("abort", stop);
  });
}
