// Loads optional peer dependencies, from beside rpgraph or from npm's global folder.
import { exec } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join } from "node:path";
import { promisify } from "node:util";

function installedBeside(file: string, names: string[]): unknown[] | undefined {
  const load = createRequire(file);
  const isThere = (name: string): boolean => !!load.resolve.paths(name)?.some((each) => existsSync(join(each, name)));
  return names.every(isThere) ? names.map((name) => load(name)) : undefined;
}

/** After `npm link`, rpgraph runs from its own checkout, where Node does not see what `npm install -g` put in place. */
async function installedGlobally(names: string[]): Promise<unknown[] | undefined> {
  // Not in the working directory: a cloned repository must supply neither npm nor its settings.
  const asked = await promisify(exec)("npm root --global", { cwd: dirname(process.execPath) }).catch(() => undefined);
  const folder = asked?.stdout.trim() ?? "";
  return isAbsolute(folder) ? installedBeside(join(folder, "index.js"), names) : undefined;
}

/** Undefined unless all are installed. */
export async function loadPeers<Modules extends unknown[]>(...names: string[]): Promise<Modules | undefined> {
  return (installedBeside(import.meta.url, names) ?? (await installedGlobally(names))) as Modules | undefined;
}
