// Offers tools to one MCP client. It knows neither the transport nor where the repositories come from.
import { type InputRequiredResult, McpServer, type ServerContext } from "@modelcontextprotocol/server";
import { messageOf } from "../graph/errors.ts";
import type { Progress } from "../indexer/context.ts";
import { printable } from "../operations/shared/format.ts";
import type { Tool } from "../operations/shared/tool.ts";
import { ownVersion } from "../workspace/home.ts";
import { progressSender } from "./progress.ts";

const INSTRUCTIONS =
  "A graph of this repository's code, always current with the files on disk. Use locate for a bug report, " +
  "search_node to find code by purpose, fetch_node to read it, explore_rpg for callers and callees or the chain " +
  "from one node to another, and impact after edits.";

export interface ToolCall {
  tool: Tool;
  /** Checked against the tool's schema. */
  input: unknown;
  /** Aborts when the client cancels the call, or goes. */
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/** Answers a call with text, or asks the client for something first. The simplest is `tool.run(repository, input)`. */
export type RunTool = (call: ToolCall, context: ServerContext) => Promise<string | InputRequiredResult>;

export function createServer(tools: Tool[], run: RunTool, instructions: string = INSTRUCTIONS): McpServer {
  const server = new McpServer({ name: "rpgraph", version: ownVersion() }, { instructions });
  for (const tool of tools) {
    const { name, description, input: inputSchema, readOnly } = tool;
    const annotations = { readOnlyHint: readOnly, ...(!readOnly && { destructiveHint: false }), openWorldHint: false };
    server.registerTool(name, { description, inputSchema, annotations }, async (input: unknown, context) => {
      const { onProgress, stop } = progressSender(context);
      try {
        const answer = await run({ tool, input, signal: context.mcpReq.signal, onProgress }, context);
        return typeof answer === "string" ? { content: [{ type: "text" as const, text: printable(answer) }] } : answer;
      } catch (error) {
        return { content: [{ type: "text" as const, text: printable(messageOf(error)) }], isError: true };
      } finally {
        stop();
      }
    });
  }
  return server;
}
