// The commands that are timed. Each runs without a network, and with a home of its own.
import { mkdirSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { scratch, timed } from "./measure.ts";

const home = join(scratch, "home");
mkdirSync(home);
const QUIET = {
  HOME: home,
  DO_NOT_TRACK: "1",
  CODEGRAPH_TELEMETRY: "0",
  CODEGRAPH_NO_UPDATE_CHECK: "1",
  CODEGRAPH_NO_DOWNLOAD: "1",
  CODEGRAPH_NO_DAEMON: "1",
};

export function rpgraph(name, cli) {
  const report = join(scratch, "main-thread.txt");
  const env = { ...QUIET, PATH: process.env.PATH, MAIN_THREAD_REPORT: report };
  const node = [process.execPath, "--require", join(import.meta.dirname, "main-thread.cjs")];
  const run = (cwd, ...args) => {
    const result = timed(["unshare", "-n", ...node, resolve(cli), ...args], { cwd, env });
    return { ...result, mainShare: Number(readFileSync(report, "utf8")) / result.cpu };
  };
  return { name, run, data: ".rpgraph", cold: ["index"], update: ["index"], query: ["search"] };
}

const PEERS = {
  optave: { name: "@optave/codegraph", cold: ["build"], update: ["build"], query: ["where"] },
  colby: { name: "@colbymchenry/codegraph", cold: ["init", "--yes"], update: ["sync"], query: ["query"] },
};

/** `folder` goes first on the PATH, for the version of Node that the peer needs. */
export function peer(key, bin, folder) {
  const env = { ...QUIET, PATH: [folder, process.env.PATH].filter(Boolean).join(delimiter) };
  const run = (cwd, ...args) => timed(["unshare", "-n", resolve(bin), ...args], { cwd, env });
  return { ...PEERS[key], run, data: ".codegraph" };
}
