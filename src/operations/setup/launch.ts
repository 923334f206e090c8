// Chooses the command by which a client starts this installation of rpgraph.
import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Client } from "./clients.ts";

export interface Launch {
  command: string;
  args: string[];
  /** Why the command may not work for others, or later. */
  caveat?: string;
}

/** The running rpgraph, and the system around it. */
export interface Installation {
  node: string;
  cli: string;
  searchPath: string;
  platform: string;
}

const LOCAL_CLI = "node_modules/rpgraph/dist/cli.js";

export function thisInstallation(): Installation {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "package.json")) && dirname(folder) !== folder) folder = dirname(folder);
  const cli = join(folder, "dist", "cli.js");
  return { node: process.execPath, cli, searchPath: process.env.PATH ?? "", platform: process.platform };
}

/** The command that starts this rpgraph's server. The file is often committed, so full paths are the last resort. */
export function launchFor(
  root: string,
  { folderVariable }: Client,
  { node, cli, searchPath, platform }: Installation,
): Launch {
  const args = folderVariable ? ["mcp", "-C", folderVariable] : ["mcp"];
  const local = isSame(join(root, LOCAL_CLI), cli);
  if (local && folderVariable) return { command: "node", args: [`${folderVariable}/${LOCAL_CLI}`, ...args] };
  // On Windows npm's commands are batch files, which cannot be started without a shell.
  if (platform !== "win32") {
    // Without --no-install, a missing dependency would be fetched from the registry by its name and run.
    if (local) return { command: "npx", args: ["--no-install", "rpgraph", ...args] };
    if (isSame(commandOn(searchPath), cli)) return { command: "rpgraph", args };
  }
  const caveat = /[\\/]_npx[\\/]/.test(cli)
    ? "The command points into npx's cache, which npm may clear. Install rpgraph and run setup again."
    : "The command holds paths of this computer, so it will not work for others who share the file.";
  return { command: node, args: [cli, ...args], caveat };
}

/** npm puts `node_modules/.bin` on the PATH only while a script runs, so the client would not find it there. */
function commandOn(searchPath: string): string | undefined {
  return searchPath
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !/node_modules[\\/]\.bin[\\/]?$/.test(folder))
    .map((folder) => join(folder, "rpgraph"))
    .find((file) => existsSync(file));
}

function isSame(a: string | undefined, b: string): boolean {
  return a !== undefined && existsSync(a) && existsSync(b) && realpathSync(a) === realpathSync(b);
}
