import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { messageOf } from "../graph/errors.ts";
import { printable } from "../operations/shared/format.ts";
import { loadTools } from "../operations/table.ts";
import { openRepository, type Repository } from "../repository.ts";
import { ownVersion } from "../workspace/home.ts";

const PARENT_CHECK_MS = 1000;
/** As much as the command reads. A longer message ends the connection. */
const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;
const INSTRUCTIONS =
  "A graph of this repository's code, always current with the files on disk. Use locate for a bug report, " +
  "search_node to find code by purpose, fetch_node to read it, explore_rpg for callers and callees, and impact after edits.";

/** Serves MCP on standard input and output until the client goes. Nothing is indexed before the first tool call. */
export async function serve(directory: string | undefined): Promise<void> {
  const tools = await loadTools();
  let opened: Repository | undefined;
  const onWarning = (message: string): void => void process.stderr.write(`${printable(message)}\n`);

  const createServer = (): McpServer => {
    const server = new McpServer({ name: "rpgraph", version: ownVersion() }, { instructions: INSTRUCTIONS });
    for (const { name, description, input, readOnly, run } of tools) {
      const annotations = readOnly ? { readOnlyHint: true } : { readOnlyHint: false, destructiveHint: false };
      server.registerTool(name, { description, inputSchema: input, annotations }, async (args: unknown) => {
        try {
          opened ??= await openRepository(directory, { onWarning });
          return { content: [{ type: "text" as const, text: printable(await run(opened, args)) }] };
        } catch (error) {
          return { content: [{ type: "text" as const, text: printable(messageOf(error)) }], isError: true };
        }
      });
    }
    return server;
  };
  serveStdio(createServer, {
    transport: new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES }),
    onerror: (error) => onWarning(`rpgraph: ${messageOf(error)}`),
  });

  // An update that is cut short is rolled back, so leaving at once is safe.
  process.stdin.once("end", () => process.stdout.write("", () => process.exit(0)));
  const parent = process.ppid;
  setInterval(() => process.ppid !== parent && process.exit(0), PARENT_CHECK_MS).unref();
}
