// Serves one client on standard input and output, and works out which repository that client means.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  inputRequired,
  inputResponse,
  type McpServer,
  type Root,
} from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { messageOf, RpgraphError } from "../graph/errors.ts";
import { loadTools } from "../operations/table.ts";
import { findRoot } from "../workspace/root.ts";
import { type RunnerOptions, ToolRunner } from "./runner.ts";
import { createServer } from "./server.ts";

const PARENT_CHECK_MS = 1000;
/** As much as the command reads. A longer message ends the connection. */
const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;

/** The first of some folders that lies in a project. The home folder and `/` do not. */
function firstRoot(folders: string[]): string | undefined {
  for (const folder of folders) {
    try {
      return findRoot(folder, false);
    } catch (error) {
      if (!(error instanceof RpgraphError)) throw error;
    }
  }
  return undefined;
}

function foldersOf(roots: Root[]): string[] {
  return roots.filter(({ uri }) => uri.startsWith("file:///")).map(({ uri }) => fileURLToPath(uri));
}

/** The project that has the running rpgraph as a dependency. A global install and npx's cache belong to none. */
function installedIn(): string[] {
  const [, project] = /^(.+?)[\\/]node_modules[\\/]/.exec(process.argv[1] ?? "") ?? [];
  return project && existsSync(`${project}/package.json`) && !dirname(project).endsWith("_npx") ? [project] : [];
}

/** Serves until the client goes. The root is `directory`, or else the working directory's, or else the client's. */
export async function serveOnStdio(directory: string | undefined, options: RunnerOptions): Promise<void> {
  let runner: ToolRunner | undefined;
  const open = (root: string | undefined): void => {
    if (root === undefined || root === runner?.root) return;
    void runner?.close();
    runner = new ToolRunner(root, options);
  };
  // A client that does not know an editor's variable passes it on as it is.
  const named = directory === undefined || /^\$\{\w+\}$/.test(directory) ? undefined : directory;
  const ownRoot = (): string => (named === undefined ? findRoot(".", false) : findRoot(named, true));
  if (named === undefined) open(firstRoot(["."]));
  else if (firstRoot([named])) open(ownRoot());
  const asksClient = !runner && named === undefined;
  const tools = await loadTools();

  const connect = (): McpServer => {
    const server = createServer(tools, async (call, { mcpReq }) => {
      if (!runner && asksClient) {
        const envelope: Record<string, unknown> | undefined = mcpReq.envelope;
        const declared = envelope?.[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities | undefined;
        const reply = inputResponse(mcpReq.inputResponses, "roots");
        if (!mcpReq.inputResponses && (declared ?? server.server.getClientCapabilities())?.roots) {
          return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
        }
        open(firstRoot([...foldersOf(reply.kind === "roots" ? reply.roots : []), ...installedIn()]));
      }
      runner ??= new ToolRunner(ownRoot(), options);
      return runner.run(call);
    });
    // Before the protocol of 2026, a server can ask without waiting for a call, and so index sooner.
    const followClient = async (): Promise<void> => {
      const { roots } = server.server.getClientCapabilities()?.roots ? await server.server.listRoots() : { roots: [] };
      open(firstRoot([...foldersOf(roots), ...installedIn()]));
    };
    if (asksClient) {
      server.server.oninitialized = () => void followClient().catch(onerror);
      server.server.setNotificationHandler("notifications/roots/list_changed", followClient);
    }
    return server;
  };
  const onerror = (error: unknown): void => options.warn(`rpgraph: ${messageOf(error)}`);
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES });
  serveStdio(connect, { transport, onerror });

  // An update that is cut short is rolled back, so leaving at once is safe.
  process.stdin.once("end", () => process.stdout.write("", () => process.exit(0)));
  const parent = process.ppid;
  setInterval(() => process.ppid !== parent && process.exit(0), PARENT_CHECK_MS).unref();
}
