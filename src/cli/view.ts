import { spawn } from "node:child_process";
import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { RpgraphError } from "../graph/errors.ts";
import { answer, examples, integer } from "../operations/shared/command.ts";
import { writeAtomically } from "../workspace/write.ts";
import { withRepository } from "./open.ts";

interface Flags {
  port?: number;
  open: boolean;
  output?: string;
  source?: boolean;
}

export function addView(program: Command): void {
  program
    .command("view")
    .description("the map in a browser")
    .addOption(new Option("--port <n>", "the port to serve on; 0 for any").argParser(integer).conflicts("output"))
    .option("--no-open", "only print the address")
    .option("-o, --output <file.html>", "write one self-contained page to share, and serve nothing")
    .option("--source", "with -o: include source code and docs")
    .addHelpText("after", examples("rpgraph view", "rpgraph view -o map.html"))
    .action((flags: Flags, command: Command) =>
      flags.output === undefined ? serve(flags, command) : write(flags.output, flags, command),
    );
}

async function write(output: string, { source = false }: Flags, command: Command): Promise<void> {
  if (!/\.html?$/i.test(output)) {
    throw new RpgraphError("usage", `A browser would not open "${output}". Give -o a name that ends in .html.`);
  }
  const page = await withRepository(command, (repository) => repository.viewPage({ source }));
  const file = resolve(output);
  writeAtomically(file, page);
  const holds = source ? "It holds the source code." : "It holds no source code; --source adds it.";
  await answer(command, { file, bytes: Buffer.byteLength(page), source }, () => `Wrote ${output}. ${holds}`);
}

async function serve({ port, open, source }: Flags, command: Command): Promise<void> {
  if (source) throw new RpgraphError("usage", "--source is for a page to share. Add -o FILE.html.");
  await withRepository(command, async (repository) => {
    const viewer = await repository.view({ port });
    const stopped = new Promise((stop) => process.once("SIGINT", stop).once("SIGTERM", stop));
    await answer(command, { url: viewer.url }, () => `The map is at ${viewer.url} until you press Ctrl-C.`);
    if (open && process.stdout.isTTY) openBrowser(viewer.url);
    await stopped;
    await viewer.close();
  });
}

/** The address is printed, so it does no harm if there is no browser. */
function openBrowser(url: string): void {
  const { platform, env } = process;
  if (env.SSH_CONNECTION || (platform === "linux" && !env.DISPLAY && !env.WAYLAND_DISPLAY)) return;
  const opener = platform === "darwin" ? "open" : platform === "win32" ? "explorer.exe" : "xdg-open";
  // Windows looks in the working directory first, so the opener is not started from inside the repository.
  const cwd = env.SystemRoot ?? "/";
  spawn(opener, [url], { cwd, stdio: "ignore", detached: true })
    .on("error", () => undefined)
    .unref();
}
