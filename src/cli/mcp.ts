// The `mcp` command, and the flags and shutdown that it shares with `hub serve`.
import { once } from "node:events";
import { type Command, InvalidArgumentError } from "commander";
import { RpgraphError } from "../graph/errors.ts";
import type { HttpServer } from "../mcp/http.ts";
import type { AccessOptions } from "../mcp/http-access.ts";
import { answer, collect, directoryOf, examples, positive } from "../operations/shared/command.ts";
import { warn } from "../operations/shared/terminal.ts";
import { loadTools } from "../operations/table.ts";
import { findRoot } from "../workspace/root.ts";

/** Many clients give up on a call after 60 seconds. */
const DEFAULT_WAIT = 45;
const MAX_WAIT = 86_400;

export interface HttpFlags {
  http?: string;
  allowHost?: string[];
  rate?: number;
}

interface Flags extends HttpFlags {
  wait: number;
}

function seconds(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text) && Number(text) <= MAX_WAIT) return Number(text);
  throw new InvalidArgumentError(`Give a number of seconds, up to ${MAX_WAIT}.`);
}

/** The flags of every command that serves MCP over HTTP. */
export function addHttpOptions(command: Command): Command {
  return command
    .option("--http <[host:]port>", "serve over Streamable HTTP; off loopback, RPGRAPH_MCP_TOKEN must hold a token")
    .option("--allow-host <name>", "a name that clients reach the server by; can be repeated", collect)
    .option("--rate <n>", "the most requests in a minute from one address (default: 600)", positive);
}

/** Aborts when the process is told to stop. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => controller.abort());
  return controller.signal;
}

/** Prints the server's URL, and serves until the process is told to stop. */
export async function serveUntilStopped(
  command: Command,
  address: string,
  start: (access: AccessOptions) => Promise<HttpServer>,
): Promise<void> {
  const { allowHost: allowHosts, rate } = command.opts<HttpFlags>();
  const server = await start({ address, token: process.env.RPGRAPH_MCP_TOKEN, allowHosts, rate });
  const stopped = once(stopSignal(), "abort");
  await answer(command, { url: server.url }, () => `Serving MCP at ${server.url} until you press Ctrl-C.`);
  await stopped;
  await server.close();
}

async function serveTeam(command: Command, address: string, wait: number): Promise<void> {
  const directory = directoryOf(command);
  const root = findRoot(directory ?? ".", directory !== undefined);
  const [{ createServer }, { ToolRunner }, { serveOnHttp }] = await Promise.all([
    import("../mcp/server.ts"),
    import("../mcp/runner.ts"),
    import("../mcp/http.ts"),
  ]);
  const tools = await loadTools({ readOnly: true });
  const runner = new ToolRunner(root, { wait, warn });
  try {
    await serveUntilStopped(command, address, (access) =>
      serveOnHttp({
        ...access,
        warn,
        createServer: () => createServer(tools, (call) => runner.run(call)),
        health: () => ({ indexing: runner.indexing !== undefined }),
      }),
    );
  } finally {
    await runner.close();
  }
}

export function addMcp(program: Command): void {
  addHttpOptions(program.command("mcp"))
    .description("serve the graph over MCP: to a coding agent on standard input and output, or to a team")
    .option("--wait <seconds>", "how long a call waits for the index; 0 for no limit", seconds, DEFAULT_WAIT)
    .addHelpText("after", examples("rpgraph mcp -C path/to/project", "rpgraph mcp --http 8765"))
    .action(async ({ http, allowHost, rate, wait }: Flags, command: Command) => {
      if (http !== undefined) return serveTeam(command, http, wait);
      if (allowHost || rate) throw new RpgraphError("usage", "--allow-host and --rate go with --http. Add it.");
      return (await import("../mcp/stdio.ts")).serveOnStdio(directoryOf(command), { wait, warn });
    });
}
