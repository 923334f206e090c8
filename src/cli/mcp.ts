import type { Command } from "commander";
import { directoryOf, examples } from "../operations/shared/command.ts";

export function addMcp(program: Command): void {
  program
    .command("mcp")
    .description("serve the graph to a coding agent, over MCP on standard input and output")
    .addHelpText("after", examples("rpgraph mcp -C path/to/project"))
    .action(async (_: unknown, command: Command) => (await import("../mcp/server.ts")).serve(directoryOf(command)));
}
