import type { Command } from "commander";
import type { SetupOptions } from "../../operations/setup/setup.ts";
import { answer, directoryOf, examples } from "../shared.ts";

export function addSetup(program: Command): void {
  program
    .command("setup <client>")
    .description("register the MCP server with claude, cursor, vscode, codex or gemini")
    .option("--note", "also add a short note to the agent's instruction file")
    .option("--remove", "take out what setup added")
    .option("--dry-run", "show the change and write nothing")
    .addHelpText("after", examples("rpgraph setup claude --note", "rpgraph setup cursor --dry-run"))
    .action(async (client: string, options: SetupOptions, command: Command) => {
      const { setupClient, describeSetup } = await import("../../operations/setup/setup.ts");
      const result = await setupClient(client, { ...options, directory: directoryOf(command) });
      await answer(command, result, () => describeSetup(result));
    });
}

export function addMcp(program: Command): void {
  program
    .command("mcp")
    .description("serve the graph to a coding agent, over MCP on standard input and output")
    .addHelpText("after", examples("rpgraph mcp -C path/to/project"))
    .action(async (_: unknown, command: Command) => (await import("../../mcp/server.ts")).serve(directoryOf(command)));
}
